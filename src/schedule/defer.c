// Finds outputs that may be better off in a sweep of their own. A wide filter, such as a material's
// --ao, makes every tile compute its input with a wide margin. If an earlier output needs that
// input anyway, its sweep can keep the input, and then both sweeps get small tiles.
#include <stdlib.h>

#include "schedule/scheduler.h"

// A narrower margin adds less than a quarter to the work on a tile of 512 x 512.
enum { WIDE_MARGIN = 32 };

// Whether the output is one file of the whole picture, so that a sweep for it can keep pictures.
static bool covers_picture(const Picture *picture, const Output *output) {
  return sink_takes_pixels(output->sink) && output->level_count == 1 &&
         !output->image.nodes[0]->kernel->sample_bits &&
         size_equals(output->image.nodes[0]->size, picture->size) &&
         rect_equals(output->region, size_rect(picture->size));
}

static bool may_defer(const Graph *graph) {
  const Picture *picture = &graph->picture;
  bool may = graph->output_count > 1 && graph->output_count <= MAX_TARGETS && picture->seamless &&
             picture->slices == 1 && section_count(picture) == 1;
  for (const Output *output = graph->outputs; may && output; output = output->next)
    may = covers_picture(picture, output) && can_share_sweep(graph->outputs, output);
  return may;
}

// Sets, for each node, how far around a pixel its chain of local nodes reads.
static void find_margins(const Graph *graph, int64_t *margins) {
  for (int index = 0; index < graph_node_count(graph); index++) {
    const Node *node = graph_node(graph, index);
    for (int i = 0; node_kind(node) <= NODE_LOCAL && i < node->input_count; i++) {
      const Input *input = &node->inputs[i];
      margins[index] = larger(margins[index],
                              margins[input->node->index] + larger(input->reach_x, input->reach_y));
    }
  }
}

static bool has_wide_margin(const Output *output, const int64_t *margins) {
  for (int i = 0; i < output->image.channels; i++)
    if (margins[output->image.nodes[i]->index] >= WIDE_MARGIN)
      return true;
  return false;
}

bool find_deferrable(const Graph *graph, const Output **first, Error *error) {
  *first = NULL;
  if (!may_defer(graph))
    return true;
  int64_t *margins = calloc((size_t)graph_node_count(graph), sizeof *margins);
  if (!margins)
    return fail_memory(error);
  find_margins(graph, margins);
  const Output *output = graph->outputs;
  while (output && !has_wide_margin(output, margins))
    output = output->next;
  free(margins);
  if (output != graph->outputs)
    *first = output;
  return true;
}
