#include "device/launch.h"

#include <string.h>

static void place_params(const Launch *launch, const Node *node, Rect rect, uint8_t *params) {
  const Kernel *kernel = node->kernel;
  memcpy(params, node->params, kernel->params_size);
  if (!kernel->place)
    return;
  Placement at = {rect, launch->slice};
  if (node->measurement)
    at.measured = launch->results[node->measurement->index].summaries;
  kernel->place(node, &at, params);
}

void launch_params(const Launch *launch, Rect rect, Params *params) {
  const Stage *stage = launch->stage;
  if (stage->kind == STAGE_KERNEL) {
    place_params(launch, stage->node, rect, params->bytes);
    return;
  }
  memset(params->bytes, 0, stage->params_size); // So that equal parameters have equal padding.
  for (int i = 0; i < stage->instruction_count; i++) {
    const Instruction *instruction = &stage->instructions[i];
    if (instruction->node)
      place_params(launch, instruction->node, rect, params->bytes + instruction->params_offset);
  }
}

void *launch_result(const Launch *launch, int result) {
  for (int i = 0; i < launch->stage->output_count; i++)
    if (launch->stage->outputs[i].node->result == result)
      return launch->outputs[i];
  return NULL;
}
