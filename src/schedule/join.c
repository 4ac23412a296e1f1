// Joins nodes of one kernel into a stage with several outputs. See Kernel.join.
#include "schedule/scheduler.h"

// Whether all that `next` reads is ready before the earlier node `first` is computed.
static bool is_ready_with(const Node *first, const Node *next) {
  bool is_ready = size_equals(next->size, first->size);
  for (int i = 0; i < next->input_count; i++)
    is_ready &= next->inputs[i].node->index < first->index;
  return is_ready;
}

static bool may_join(const Node *first, const Node *next) {
  return first->kernel->join && next->kernel == first->kernel && is_ready_with(first, next);
}

bool gathers_alike(const Node *first, const Node *next) {
  return node_kind(next) == NODE_GATHER &&
         (may_join(first, next) ||
          (next->inputs[0].node == first->inputs[0].node && is_ready_with(first, next)));
}

bool join_following(Scheduler *scheduler, Stage *stage) {
  const Node *first = stage->node;
  if (!first->kernel->join)
    return true;
  Arena *arena = &scheduler->schedule->arena;
  Joint *joint = arena_alloc(arena, 1, sizeof *joint);
  void *params = arena_copy(arena, first->params, first->kernel->params_size);
  if (!joint || !params)
    return fail_memory(scheduler->error);
  *joint = (Joint){*first, params};
  line_add(&joint->defines, "%s", first->defines);
  joint->node.params = params;
  joint->node.defines = joint->defines.text;

  for (int index = first->index + 1; index <= scheduler->highest; index++) {
    const Node *next = graph_node(scheduler->graph, index);
    if (!is_computed(state_of(scheduler, next)))
      continue;
    if (stage->output_count == MAX_CHANNELS || !may_join(first, next) ||
        !first->kernel->join(joint, next))
      break;
    stage->outputs[stage->output_count++].node = next;
    stage->node = &joint->node;
  }
  stage->input_count = stage->node->input_count;
  return true;
}
