// Turns the nodes of a sweep into stages, in the graph's order. Pointwise nodes that cover the same
// rectangle collect in a group. A group becomes a fused stage when it is full, or when a node
// outside the group reads one of its nodes.
#include <assert.h>

#include "schedule/scheduler.h"

enum { MAX_GROUPS = 4, PARAMS_ALIGNMENT = 16 };

typedef struct {
  Rect rect; // The rectangle that the group's nodes cover for PROBE_TILE.
  Stage stage;
  Instruction instructions[MAX_INSTRUCTIONS];
  const Node *registers[MAX_REGISTERS]; // From MAX_INPUTS on: the nodes that are still to be read.
} Group;

typedef struct {
  Scheduler *scheduler;
  const Sweep *sweep;
  Group groups[MAX_GROUPS];
} Fuser;

bool append_stage(Scheduler *scheduler, const Stage *stage) {
  for (int i = 0; i < stage->output_count; i++) {
    if (!stage->outputs[i].node)
      continue;
    NodeState *state = state_of(scheduler, stage->outputs[i].node);
    state->stage = (int)(scheduler->stages.size / sizeof(Stage));
    state->output = i;
    state->group = NONE;
  }
  return buffer_append(&scheduler->stages, stage, sizeof *stage, scheduler->error);
}

StageInput stage_input(const Scheduler *scheduler, Input input) {
  const NodeState *state = state_of(scheduler, input.node);
  assert(state->stage != NONE || state->kept != NONE);
  return (StageInput){input, state->stage == NONE ? state->kept : NONE, state->stage,
                      state->output};
}

// ---- Groups ----

static bool is_empty(const Group *group) {
  return group->stage.instruction_count == 0;
}

// Turns the group into a fused stage, whose outputs are the nodes that are still to be read.
static bool finish_group(Fuser *fuser, Group *group) {
  if (is_empty(group))
    return true;
  Scheduler *scheduler = fuser->scheduler;
  Stage *stage = &group->stage;
  for (int i = 0; i < stage->instruction_count; i++) {
    Instruction *instruction = &group->instructions[i];
    if (instruction->node && state_of(scheduler, instruction->node)->uses > 0) {
      instruction->output = stage->output_count++;
      stage->outputs[instruction->output].node = instruction->node;
    }
  }
  assert(stage->output_count > 0 && stage->output_count <= MAX_OUTPUTS);
  stage->kind = STAGE_FUSED;
  stage->processor = fuser->sweep->processor;
  stage->instructions = arena_copy(&scheduler->schedule->arena, group->instructions,
                                   (size_t)stage->instruction_count * sizeof(Instruction));
  if (!stage->instructions)
    return fail_memory(scheduler->error);
  if (!append_stage(scheduler, stage))
    return false;
  *group = (Group){0};
  return true;
}

// Finishes the groups that hold any of the inputs, apart from `own`.
static bool finish_input_groups(Fuser *fuser, const Input *inputs, int count, const Group *own) {
  for (int i = 0; i < count; i++) {
    const int index = state_of(fuser->scheduler, inputs[i].node)->group;
    if (index != NONE && &fuser->groups[index] != own &&
        !finish_group(fuser, &fuser->groups[index]))
      return false;
  }
  return true;
}

// The register that holds an input, or NONE.
static int find_register(const Fuser *fuser, const Group *group, const Input *input) {
  const NodeState *state = state_of(fuser->scheduler, input->node);
  if (state->group == group - fuser->groups)
    return state->register_index;
  for (int i = 0; i < group->stage.input_count; i++) {
    const Input *known = &group->stage.inputs[i].input;
    if (known->node == input->node && known->channel == input->channel)
      return i;
  }
  return NONE;
}

static bool has_room(const Fuser *fuser, const Group *group, const Input *inputs, int count,
                     size_t params_size) {
  const Stage *stage = &group->stage;
  int input_count = stage->input_count, output_count = stage->output_count + 1;
  for (int i = 0; i < count; i++)
    input_count += find_register(fuser, group, &inputs[i]) == NONE;
  for (int i = MAX_INPUTS; i < MAX_REGISTERS; i++)
    output_count += group->registers[i] != NULL;
  return input_count <= MAX_INPUTS && output_count <= MAX_OUTPUTS &&
         stage->instruction_count < MAX_INSTRUCTIONS &&
         stage->params_size + params_size <= fuser->scheduler->limits->fused_params_bytes;
}

// Returns the group for `rect`, with room for one more instruction, or NULL on failure. A new group
// takes an empty slot, or else finishes the first group and takes its slot.
static Group *open_group(Fuser *fuser, Rect rect, const Node *node, const Input *inputs,
                         int count) {
  Group *group = &fuser->groups[0];
  bool joins = false;
  for (Group *other = fuser->groups; other < fuser->groups + MAX_GROUPS; other++) {
    if (is_empty(other)) {
      group = other;
    } else if (rect_equals(other->rect, rect) && size_equals(other->stage.node->size, node->size)) {
      group = other;
      joins = has_room(fuser, group, inputs, count, node->kernel->params_size);
      break;
    }
  }
  if (!joins && !finish_group(fuser, group))
    return NULL;
  if (!finish_input_groups(fuser, inputs, count, group))
    return NULL;
  group->rect = rect;
  group->stage.node = node;
  return group;
}

static Instruction *add_instruction(Fuser *fuser, Group *group, const Input *inputs, int count) {
  Stage *stage = &group->stage;
  Instruction *instruction = &group->instructions[stage->instruction_count++];
  *instruction = (Instruction){.argument_count = count, .result = NONE, .output = NONE};
  for (int i = 0; i < count; i++) {
    instruction->arguments[i] = find_register(fuser, group, &inputs[i]);
    if (instruction->arguments[i] != NONE)
      continue;
    instruction->arguments[i] = stage->input_count;
    stage->inputs[stage->input_count++] = stage_input(fuser->scheduler, inputs[i]);
  }
  return instruction;
}

// Frees the registers of the nodes that nothing else reads.
static void use_arguments(Fuser *fuser, Group *group, const Instruction *instruction) {
  for (int i = 0; i < instruction->argument_count; i++) {
    const int index = instruction->arguments[i];
    if (index >= MAX_INPUTS && --state_of(fuser->scheduler, group->registers[index])->uses == 0)
      group->registers[index] = NULL;
  }
}

static bool add_pointwise(Fuser *fuser, const Node *node) {
  NodeState *state = state_of(fuser->scheduler, node);
  Group *group = open_group(fuser, state->rect, node, node->inputs, node->input_count);
  if (!group)
    return false;
  Instruction *instruction = add_instruction(fuser, group, node->inputs, node->input_count);
  instruction->node = node;
  instruction->params_offset = group->stage.params_size;
  group->stage.params_size +=
      (size_t)round_up((int64_t)node->kernel->params_size, PARAMS_ALIGNMENT);
  instruction->result = MAX_INPUTS;
  while (group->registers[instruction->result])
    instruction->result++;
  group->registers[instruction->result] = node;
  state->group = (int)(group - fuser->groups);
  state->register_index = instruction->result;
  use_arguments(fuser, group, instruction);
  return true;
}

// ---- Other nodes ----

Stage kernel_stage(const Node *node, Processor processor) {
  return (Stage){.kind = STAGE_KERNEL,
                 .processor = processor,
                 .node = node,
                 .params_size = node->kernel->params_size,
                 .input_count = node->input_count,
                 .output_count = 1,
                 .outputs = {{node}}};
}

// Adds a stage for a node and for any nodes that join it. If `target` is not NULL, the stage writes
// that target's samples.
static bool add_kernel(Fuser *fuser, const Node *node, Processor processor, const Target *target) {
  Stage stage = kernel_stage(node, processor);
  if (!join_following(fuser->scheduler, &stage))
    return false;
  node = stage.node;
  if (!finish_input_groups(fuser, node->inputs, node->input_count, NULL))
    return false;
  if (target)
    stage.outputs[0] = (StageOutput){.target = target};
  for (int i = 0; i < node->input_count; i++)
    stage.inputs[i] = stage_input(fuser->scheduler, node->inputs[i]);
  return append_stage(fuser->scheduler, &stage);
}

static bool add_node(Fuser *fuser, const Node *node) {
  Scheduler *scheduler = fuser->scheduler;
  const int kept = state_of(scheduler, node)->kept;
  if (node->kernel->sample_bits) // add_target adds a stage for each of its targets.
    return true;
  if (state_of(scheduler, node)->stage != NONE) // It has joined an earlier node.
    return true;
  if (kept == NONE && node_kind(node) == NODE_POINTWISE)
    return add_pointwise(fuser, node);
  Processor holder = processor_for(fuser->sweep, node);
  if (kept != NONE)
    holder = scheduler->schedule->kept[kept].processor;
  else if (!add_kernel(fuser, node, holder, NULL))
    return false;
  if (holder == fuser->sweep->processor)
    return true;
  assert(holder == ON_CPU);
  return append_stage(scheduler, &(Stage){.kind = STAGE_UPLOAD,
                                          .processor = ON_CPU,
                                          .node = node,
                                          .input_count = 1,
                                          .inputs = {stage_input(scheduler, (Input){node})},
                                          .output_count = 1,
                                          .outputs = {{node}}});
}

// ---- Targets ----

// Returns the stage that can write the image's samples directly, or NULL. On a GPU any local kernel
// can quantise as it stores, which saves a pass over a grey picture. The stage must then cover
// exactly the tile. A kernel cannot cover much more than one period, so a larger region rules this
// out.
static Stage *shader_that_can_quantize(const Fuser *fuser, const Image *image) {
  const Scheduler *scheduler = fuser->scheduler;
  const Node *node = image->nodes[0];
  const NodeState *state = state_of(scheduler, node);
  const Rect region = fuser->sweep->canvas.region;
  if (image->channels > 1 || state->uses > 1 || state->stage == NONE)
    return NULL;
  if (scheduler->graph->picture.seamless &&
      (region.width > node->size.width || region.height > node->size.height))
    return NULL;
  Stage *stage = (Stage *)scheduler->stages.data + state->stage;
  const bool suits = stage->kind == STAGE_KERNEL && stage->output_count == 1 &&
                     scheduler->limits->processor == ON_GPU && node_kind(node) == NODE_LOCAL &&
                     node->kernel->shader;
  return suits ? stage : NULL;
}

static bool add_target(Fuser *fuser, const Target *target) {
  const Image *image = target->image;
  if (image->nodes[0]->kernel->sample_bits)
    return add_kernel(fuser, image->nodes[0], fuser->sweep->processor, target);
  Stage *shader = shader_that_can_quantize(fuser, image);
  if (shader) {
    shader->outputs[0] = (StageOutput){.target = target};
    return true;
  }
  Input inputs[MAX_CHANNELS] = {0};
  for (int i = 0; i < image->channels; i++)
    inputs[i].node = image->nodes[i];
  // A fragment shader writes one sample, so a colour target's pass runs once per channel. The pass
  // gets a stage to itself, because any node fused into it would also be computed once per channel.
  const Limits *limits = fuser->scheduler->limits;
  const bool alone = limits->processor == ON_GPU && !limits->compute && image->channels > 1;
  const Rect rect = alone ? (Rect){0} : PROBE_TILE;
  Group *group = open_group(fuser, rect, image->nodes[0], inputs, image->channels);
  if (!group)
    return false;
  Instruction *instruction = add_instruction(fuser, group, inputs, image->channels);
  instruction->output = group->stage.output_count++;
  group->stage.outputs[instruction->output].target = target;
  use_arguments(fuser, group, instruction);
  return alone ? finish_group(fuser, group) : true;
}

static int last_node_of(const Image *image) {
  int last = 0;
  for (int i = 0; i < image->channels; i++)
    last = (int)larger(last, image->nodes[i]->index);
  return last;
}

bool fuse_stages(Scheduler *scheduler, const Sweep *sweep) {
  Fuser fuser = {.scheduler = scheduler, .sweep = sweep};
  for (int index = scheduler->lowest; index <= scheduler->highest; index++) {
    if (scheduler->states[index].uses == 0)
      continue;
    if (!add_node(&fuser, graph_node(scheduler->graph, index)))
      return false;
    for (int i = 0; i < sweep->target_count; i++)
      if (last_node_of(sweep->targets[i].image) == index && !add_target(&fuser, &sweep->targets[i]))
        return false;
  }
  for (int i = 0; i < MAX_GROUPS; i++)
    if (!finish_group(&fuser, &fuser.groups[i]))
      return false;
  return true;
}
