// Finds what later sweeps read of each node. The nodes after a sweep's owner have no sweeps yet, so
// what they read is the same for every sweep, and one backward walk over the graph finds it. Each
// sweep then passes those reads on only among the earlier nodes that they reach. So the time for a
// sweep does not grow with the length of the job.
#include <limits.h>
#include <string.h>

#include "schedule/scheduler.h"

#define OUTPUT_SWEEP (UINT64_C(1) << 63)

// All that one reader and the readers after it read of a node.
typedef struct Tail {
  int reader; // Its index, or INT_MAX for an output.
  Reads reads;
  const struct Tail *next; // For the next reader.
} Tail;

typedef struct ReadNode {
  const Tail *tail; // From the first reader after the owner; may be NULL.
  Reads reads;      // Valid if the node is in the set `reached`.
} ReadNode;

// ---- Sets of nodes ----

enum { WORD_BITS = 64 };

static size_t set_words(const Scheduler *scheduler) {
  return (size_t)graph_node_count(scheduler->graph) / WORD_BITS + 1;
}

static uint64_t bit_of(int index) {
  return UINT64_C(1) << index % WORD_BITS;
}

// Returns the highest member below `index`, or NONE.
static int member_below(const uint64_t *set, int index) {
  int word = index / WORD_BITS;
  uint64_t members = set[word] & (bit_of(index) - 1);
  while (!members && word > 0)
    members = set[--word];
  return members ? (word + 1) * WORD_BITS - 1 - __builtin_clzll(members) : NONE;
}

// ---- Once for the whole graph ----

static Reads united(Reads a, Reads b) {
  return (Reads){rect_union(a.rect, b.rect), a.sweeps | b.sweeps};
}

static Reads reads_of_input(const Node *node, const Input *input, Reads of_node) {
  return (Reads){node_footprint(node, input, of_node.rect), of_node.sweeps};
}

static Reads reads_of_tail(const Tail *tail) {
  return tail ? tail->reads : (Reads){0};
}

static bool add_reader(LaterReads *later, int reader, const Node *node, Reads reads) {
  const Tail **first = &later->nodes[node->index].tail;
  const Tail tail = {reader, united(reads_of_tail(*first), reads), *first};
  *first = arena_copy(&later->arena, &tail, sizeof tail);
  return *first != NULL;
}

static bool add_readers(Scheduler *scheduler) {
  LaterReads *later = &scheduler->later;
  bool good = true;
  for (const Output *output = later->unwritten; output; output = output->next)
    for (int i = 0; i < output->image.channels; i++)
      good = good && add_reader(later, INT_MAX, output->image.nodes[i],
                                (Reads){output->region, OUTPUT_SWEEP});
  for (int index = graph_node_count(scheduler->graph) - 1; good && index >= 0; index--) {
    const Node *node = graph_node(scheduler->graph, index);
    const Reads reads = has_own_sweep(scheduler, node)
                            ? (Reads){size_rect(node->size), UINT64_C(1) << index % 63}
                            : reads_of_tail(later->nodes[index].tail);
    if (rect_is_empty(reads.rect) || scheduler->states[index].kept != NONE)
      continue;
    for (const Input *input = node->inputs; input < node->inputs + node->input_count; input++)
      good = good && add_reader(later, index, input->node, reads_of_input(node, input, reads));
  }
  return good;
}

static bool prepare(Scheduler *scheduler) {
  LaterReads *later = &scheduler->later;
  later->nodes =
      arena_alloc(&later->arena, (size_t)graph_node_count(scheduler->graph), sizeof(ReadNode));
  later->awaited = arena_alloc(&later->arena, set_words(scheduler), sizeof(uint64_t));
  later->reached = arena_alloc(&later->arena, set_words(scheduler), sizeof(uint64_t));
  later->owner = NONE;
  return (later->nodes && later->awaited && later->reached && add_readers(scheduler)) ||
         fail_memory(scheduler->error);
}

void later_reads_restart(Scheduler *scheduler, const Output *unwritten) {
  arena_free(&scheduler->later.arena);
  scheduler->later = (LaterReads){unwritten};
}

// ---- For each sweep ----

static void reach(LaterReads *later, int index, Reads reads) {
  uint64_t *word = &later->reached[index / WORD_BITS];
  ReadNode *node = &later->nodes[index];
  node->reads = *word & bit_of(index) ? united(node->reads, reads) : reads;
  *word |= bit_of(index);
}

bool later_reads_begin(Scheduler *scheduler, const Node *owner) {
  LaterReads *later = &scheduler->later;
  if (!later->nodes && !prepare(scheduler))
    return false;
  for (; later->owner < owner->index; later->owner++)
    later->awaited[(later->owner + 1) / WORD_BITS] |= bit_of(later->owner + 1);
  memset(later->reached, 0, set_words(scheduler) * sizeof(uint64_t));
  for (int index = owner->index + 1; (index = member_below(later->awaited, index)) != NONE;) {
    const Tail **tail = &later->nodes[index].tail;
    while (*tail && (*tail)->reader <= owner->index)
      *tail = (*tail)->next;
    if (*tail)
      reach(later, index, (*tail)->reads);
    else
      later->awaited[index / WORD_BITS] &= ~bit_of(index);
  }
  for (int index = scheduler->lowest; index <= smaller(scheduler->highest, owner->index); index++)
    if (is_computed(&scheduler->states[index]))
      reach(later, index, (Reads){0});
  return true;
}

int later_reads_next(const Scheduler *scheduler, int index) {
  return member_below(scheduler->later.reached, index);
}

Reads later_reads(const Scheduler *scheduler, const Node *node) {
  const LaterReads *later = &scheduler->later;
  const ReadNode *read = &later->nodes[node->index];
  return later->reached[node->index / WORD_BITS] & bit_of(node->index) ? read->reads
                                                                       : reads_of_tail(read->tail);
}

void later_reads_pass_on(Scheduler *scheduler, const Node *node) {
  const Reads reads = later_reads(scheduler, node);
  if (has_own_sweep(scheduler, node) || rect_is_empty(reads.rect) ||
      state_of(scheduler, node)->kept != NONE)
    return;
  for (const Input *input = node->inputs; input < node->inputs + node->input_count; input++)
    reach(&scheduler->later, input->node->index, reads_of_input(node, input, reads));
}
