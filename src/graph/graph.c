#include "graph/graph.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

void *graph_copy(Graph *graph, const void *data, size_t size) {
  void *copy = data ? arena_copy(&graph->arena, data, size) : arena_alloc(&graph->arena, 1, size);
  if (!copy)
    graph->exhausted = true;
  return copy;
}

static void inherit(Node *node) {
  Lineage *own = &node->lineage;
  Edges edges[2] = {0};
  node->needs_gpu = !node_runs_on_cpu(node);
  for (const Input *input = node->inputs; input < node->inputs + node->input_count; input++) {
    const Lineage *other = &input->node->lineage;
    node->needs_gpu |= input->node->needs_gpu;
    if (!own->cut_by)
      own->cut_by = other->cut_by;
    if (input->steers)
      continue;
    for (int axis = 0; axis < 2; axis++)
      edges[axis] = (Edges)larger(edges[axis], other->edges[axis]);
    if (!node->kernel->makes_new_values)
      own->file_bits = (int)larger(own->file_bits, other->file_bits);
    own->layerings |= other->layerings;
    own->holes = (Holes)larger(own->holes, other->holes);
  }
  for (int axis = 0; axis < 2; axis++)
    if (own->edges[axis] == EDGES_INHERITED)
      own->edges[axis] = edges[axis] ? edges[axis] : EDGES_CONTINUE;
}

// With --no-seamless, a gather or global node has no pixels beyond the picture's edges.
static void crop_to_picture(const Graph *graph, Node *node) {
  Lineage *lineage = &node->lineage;
  const Edges edges = (Edges)larger(lineage->edges[0], lineage->edges[1]);
  if (edges == EDGES_EITHER) {
    lineage->cut_by = NULL;
  } else if (edges == EDGES_CONTINUE || node_kind(node) == NODE_GLOBAL) {
    lineage->cut_by = graph->step;
    lineage->edges[0] = lineage->edges[1] = EDGES_END;
  }
}

static void set_defaults(const Graph *graph, Node *node) {
  inherit(node);
  if (!graph->picture.seamless && node_is_whole(node))
    crop_to_picture(graph, node);
  if (node->size.width == 0)
    node->size = node->input_count > 0 && node_kind(node) <= NODE_LOCAL
                     ? node->inputs[node->input_count - 1].node->size
                     : graph->picture.size;
  if (node->channels == 0)
    node->channels = 1;
  if (node->slices == 0) {
    node->slices = graph->picture.slices;
    for (int i = 0; i < node->input_count; i++)
      node->slices = smaller(node->slices, node->inputs[i].node->slices);
  }
  if (node->reads.count == 0)
    node->reads.count = node->slices;
  if (node->cost == 0)
    node->cost = node->kernel->cost;
  if (!node->defines)
    node->defines = "";
  if (node->bound != 0)
    return;
  node->bound = 1;
  for (int i = 0; i < node->input_count; i++)
    node->bound = fmax(node->bound, node->inputs[i].node->bound);
}

static size_t table_bytes(const Node *node) {
  return (size_t)node->table_entries * 4 * sizeof(float);
}

static uint64_t hash_node(const Picture *picture, const Node *node) {
  const int64_t numbers[] = {picture->size.width, picture->size.height,   picture->slices,
                             picture->seamless,   node->size.width,       node->size.height,
                             node->channels,      node->result,           node->reads.first,
                             node->reads.count,   node->lineage.edges[0], node->lineage.edges[1]};
  uint64_t hash = hash_number(node->data_hash, (uintptr_t)node->kernel);
  hash = hash_bytes(hash_text(hash, node->defines), numbers, sizeof numbers);
  hash = hash_bytes(hash, node->params, node->params ? node->kernel->params_size : 0);
  hash = hash_bytes(hash, node->table, node->table ? table_bytes(node) : 0);
  for (const Input *input = node->inputs; input < node->inputs + node->input_count; input++) {
    const int how[] = {input->reach_x, input->reach_y, input->channel, input->finer_slice};
    hash = hash_bytes(hash_number(hash, input->node->hash), how, sizeof how);
  }
  return hash_number(hash, node->measurement ? node->measurement->hash : 0);
}

static bool is_repeatable(const Graph *graph, const Node *node) {
  // A reduction's data serves only its messages.
  const bool data_is_known = !node->data || node->data_hash || node->data == &graph->picture ||
                             node_kind(node) == NODE_REDUCE;
  bool repeatable =
      data_is_known && !node->needs_gpu && (!node->measurement || node->measurement->is_repeatable);
  for (int i = 0; i < node->input_count; i++)
    repeatable &= node->inputs[i].node->is_repeatable;
  return repeatable;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
  return a == b || size == 0 || (a && b && memcmp(a, b, size) == 0);
}

static bool same_input(const Input *a, const Input *b) {
  return a->node == b->node && a->reach_x == b->reach_x && a->reach_y == b->reach_y &&
         a->channel == b->channel && a->finer_slice == b->finer_slice && a->steers == b->steers;
}

static bool same_node(const Node *a, const Node *b) {
  if (a->hash != b->hash || a->kernel != b->kernel || a->data != b->data ||
      a->measurement != b->measurement || a->input_count != b->input_count ||
      a->table_entries != b->table_entries || a->channels != b->channels ||
      !same_bytes(a->lineage.edges, b->lineage.edges, sizeof a->lineage.edges) ||
      a->result != b->result || a->is_kept_whole != b->is_kept_whole ||
      !size_equals(a->size, b->size) || a->reads.first != b->reads.first ||
      a->reads.count != b->reads.count)
    return false;
  for (int i = 0; i < a->input_count; i++)
    if (!same_input(&a->inputs[i], &b->inputs[i]))
      return false;
  return strcmp(a->defines, b->defines) == 0 &&
         same_bytes(a->params, b->params, a->kernel->params_size) &&
         same_bytes(a->table, b->table, table_bytes(a));
}

// One allocation holds the node, its parameters and its defines. Returns NULL when out of memory.
static Node *copy_node(Graph *graph, const Node *node) {
  const size_t params_size = node->kernel->params_size, defines_size = strlen(node->defines) + 1;
  Node *copy = graph_copy(graph, NULL, sizeof(Node) + params_size + defines_size);
  if (!copy)
    return NULL;
  *copy = *node;
  char *params = (char *)(copy + 1);
  if (node->params)
    memcpy(params, node->params, params_size);
  copy->params = params;
  copy->defines = memcpy(params + params_size, node->defines, defines_size);
  return copy;
}

// Checks what the devices assume about a node.
static void assert_well_formed(const Node *node) {
  const Kernel *kernel = node->kernel;
  assert(node->input_count <= MAX_INPUTS);
  assert(kernel->params_size <= MAX_PARAMS_BYTES);
  // The inputs of a kernel are never read back from a GPU, so a CPU-only kernel can have none.
  assert(node_runs_on_gpu(node) || node->input_count == 0 || kernel->algorithm);
  // A fused stage has no tables or defines, and each of its registers holds one channel.
  assert(kernel->kind != NODE_POINTWISE || (!node->table && !node->defines && node->channels <= 1 &&
                                            node->input_count <= MAX_CHANNELS));
}

// Whether the node would wrap around an input that does not tile. A step must add such a filter
// through steps/filter/edges.h.
static bool mixes_opposite_edges(const Graph *graph, const Node *node) {
  bool mixes = false;
  for (const Input *input = node->inputs; input < node->inputs + node->input_count; input++)
    mixes |= (input->reach_x > 0 && node_ends(input->node, 0)) ||
             (input->reach_y > 0 && node_ends(input->node, 1));
  return mixes && graph->picture.seamless && !node->kernel->handles_edges;
}

// Returns the slot that has an equal node, or else the empty one where the node belongs.
static const Node **find_slot(const Graph *graph, const Node *node) {
  size_t index = node->hash & (graph->slot_count - 1);
  while (graph->slots[index] && !same_node(graph->slots[index], node))
    index = (index + 1) & (graph->slot_count - 1);
  return &graph->slots[index];
}

// Keeps the table at most half full.
static void make_room(Graph *graph) {
  enum { FIRST_SLOTS = 64, GROWTH = 4 };
  const int count = graph_node_count(graph);
  if (2 * (size_t)count < graph->slot_count)
    return;
  graph->slot_count = graph->slot_count ? GROWTH * graph->slot_count : FIRST_SLOTS;
  graph->slots = graph_copy(graph, NULL, graph->slot_count * sizeof(const Node *));
  for (int i = 0; graph->slots && i < count; i++)
    *find_slot(graph, graph_node(graph, i)) = graph_node(graph, i);
}

const Node *graph_add(Graph *graph, Node node) {
  // Returned when out of memory, so that steps need not check each call.
  static const Node placeholder = {.size = {1, 1}, .slices = 1, .bound = 1};
  assert_well_formed(&node);
  make_room(graph);
  if (graph->exhausted)
    return &placeholder;
  assert(!mixes_opposite_edges(graph, &node));
  set_defaults(graph, &node);
  node.hash = hash_node(&graph->picture, &node);
  node.is_repeatable = is_repeatable(graph, &node);
  const Node **slot = find_slot(graph, &node);
  if (*slot)
    return *slot;

  node.index = graph_node_count(graph);
  node.step = graph->step;
  const Node *added = copy_node(graph, &node);
  if (!added || !buffer_append(&graph->nodes, &added, sizeof added, &(Error){0})) {
    graph->exhausted = true;
    return &placeholder;
  }
  *slot = added;
  return added;
}

bool graph_depends_on(Graph *graph, const Node *node, const Node *source) {
  bool *reached = calloc((size_t)graph_node_count(graph) + 1, sizeof(bool));
  graph->exhausted |= !reached;
  bool found = false;
  if (!graph->exhausted) {
    reached[node->index] = true;
    for (int index = node->index; index > source->index; index--) {
      const Node *next = graph_node(graph, index);
      for (int i = 0; reached[index] && i < next->input_count; i++)
        reached[next->inputs[i].node->index] = true;
    }
    found = reached[source->index];
  }
  free(reached);
  return found;
}

int graph_results_end(const Graph *graph, const Node *maker) {
  int end = maker->index + 1;
  while (end < graph_node_count(graph) && node_is_result_of(graph_node(graph, end), maker))
    end++;
  return end;
}

void graph_add_output(Graph *graph, Output output) {
  output.index = graph->output_count++;
  output.step = graph->step;
  if (!output.levels) {
    const OutputLevel level = {output.image, output.region, graph->picture.overlap,
                               output.arrangement == SLICES_APART ? 1 : graph->picture.slices};
    output.levels = graph_copy(graph, &level, sizeof level);
    output.level_count = 1;
  }
  Output **end = &graph->outputs;
  while (*end)
    end = &(*end)->next;
  *end = graph_copy(graph, &output, sizeof output);
}

void graph_add_report(Graph *graph, ReportKind kind, const Node *reduction) {
  Report **end = &graph->reports;
  while (*end)
    end = &(*end)->next;
  *end = graph_copy(graph, &(Report){NULL, kind, reduction}, sizeof(Report));
}

static void need_image(bool *needed, const Image *image) {
  for (int i = 0; i < image->channels; i++)
    needed[image->nodes[i]->index] = true;
}

void graph_finish(Graph *graph) {
  bool *needed = graph->needed = graph_copy(graph, NULL, (size_t)graph_node_count(graph));
  if (graph->exhausted)
    return;
  for (const Report *report = graph->reports; report; report = report->next)
    needed[report->reduction->index] = true;
  for (const Output *output = graph->outputs; output; output = output->next) {
    need_image(needed, &output->image);
    need_image(needed, &output->faults);
    for (int level = 0; level < output->level_count; level++)
      need_image(needed, &output->levels[level].image);
  }
  for (int index = graph_node_count(graph) - 1; index >= 0; index--) {
    const Node *node = graph_node(graph, index);
    if (!needed[index])
      continue;
    for (int i = 0; i < node->input_count; i++)
      needed[node->inputs[i].node->index] = true;
    if (node->measurement)
      needed[node->measurement->index] = true;
    if (!node_runs_on_cpu(node))
      graph->gpu_only = node;
  }
}

void graph_free(Graph *graph) {
  arena_free(&graph->arena);
  buffer_free(&graph->nodes);
}
