// Joins nodes of one kernel into a stage with several outputs. See Kernel.join.
#include "schedule/scheduler.h"

bool may_join(const Node *first, const Node *next) {
  bool may =
      first->kernel->join && next->kernel == first->kernel && size_equals(next->size, first->size);
  for (int i = 0; i < next->input_count; i++)
    may &= next->inputs[i].node->index < first->index;
  return may;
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
