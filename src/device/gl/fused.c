// The shader of a fused stage: its nodes' formulas, and shaders/engine/fused.glsl with the stage's
// instructions filled in. Parameters stay uniforms, so stages of one shape share a program.
#include "base/hash.h"
#include "device/gl/internal.h"
#include "device/gl/source.h"

static int specialized_value(const Node *node) {
  int value = 0;
  if (node && node->kernel->specialized.name)
    memcpy(&value, (const char *)node->params + node->kernel->specialized.offset, sizeof value);
  return value;
}

uint64_t gl_fused_key(const Draw *draw) {
  const Stage *stage = draw->fused;
  uint64_t key = hash_text(draw->compute, draw->shader);
  for (int i = 0; i < stage->input_count; i++)
    key = hash_number(key, (uint64_t)stage->inputs[i].input.channel);
  for (int i = 0; i < stage->output_count; i++)
    key = hash_number(key, draw->targets[i]->shape.texels);
  for (int i = 0; i < stage->instruction_count; i++) {
    const Instruction *instruction = &stage->instructions[i];
    key = hash_text(key, instruction->node ? instruction->node->kernel->name : NULL);
    key = hash_number(key, (uint64_t)specialized_value(instruction->node));
    key =
        hash_bytes(key, instruction->arguments, (size_t)instruction->argument_count * sizeof(int));
    key =
        hash_number(hash_number(key, (uint64_t)instruction->result), (uint64_t)instruction->output);
  }
  return key;
}

static const char *texels_name(const Draw *draw, int output) {
  return gl_texel_formats[draw->targets[output]->shape.texels].name;
}

static void define_parameters(Text *text, const Stage *stage) {
  if (stage->params_size == 0)
    return;
  text_add(text, "#define PARAMETERS");
  for (int i = 0; i < stage->instruction_count; i++)
    if (stage->instructions[i].node)
      text_add(text, " %s p%d;", stage->instructions[i].node->kernel->params_type, i);
  text_add(text, "\n");
}

static void define_targets(Text *text, const Stage *stage, const Draw *draw) {
  text_add(text, "#define TARGETS");
  for (int i = 0; i < stage->output_count; i++)
    text_add(text, " TARGET_%s(t%d, %d)", texels_name(draw, i), i, i);
  text_add(text, "\n");
}

static void add_call(Text *text, const Instruction *instruction, int index) {
  const Kernel *kernel = instruction->node->kernel;
  if (kernel->specialized.name)
    text_add(text, " %s q%d = p%d; q%d.%s = %d;", kernel->params_type, index, index, index,
             kernel->specialized.name, specialized_value(instruction->node));
  text_add(text, " r[%d] = %s(%c%d", instruction->result, kernel->name,
           kernel->specialized.name ? 'q' : 'p', index);
  for (int i = 0; i < instruction->argument_count; i++)
    text_add(text, ", r[%d]", instruction->arguments[i]);
  text_add(text, ");");
  if (instruction->output != NONE)
    text_add(text, " OUTPUT(t%d, r[%d])", instruction->output, instruction->result);
}

static void add_samples(Text *text, const Instruction *instruction, const Draw *draw) {
  for (int channel = 0; channel < instruction->argument_count; channel++)
    text_add(text, " SAMPLE(t%d, TEXEL_%s(r[%d]), %d, %d)", instruction->output,
             texels_name(draw, instruction->output), instruction->arguments[channel], channel,
             instruction->argument_count);
}

static void define_instructions(Text *text, const Stage *stage, const Draw *draw) {
  text_add(text, "#define INSTRUCTIONS");
  for (int i = 0; i < stage->input_count; i++)
    text_add(text, " INPUT(%d, %d)", i, stage->inputs[i].input.channel);
  for (int i = 0; i < stage->instruction_count; i++)
    if (stage->instructions[i].node)
      add_call(text, &stage->instructions[i], i);
    else
      add_samples(text, &stage->instructions[i], draw);
  text_add(text, "\n");
}

// Adds each operation's file once.
static void add_formulas(Text *text, const Stage *stage) {
  const char *added[MAX_INSTRUCTIONS] = {0};
  for (int i = 0; i < stage->instruction_count; i++) {
    const Node *node = stage->instructions[i].node;
    if (!node)
      continue;
    int place = 0;
    while (added[place] && strcmp(added[place], node->kernel->shader) != 0)
      place++;
    if (!added[place])
      shader_add_file(text, node->kernel->shader);
    added[place] = node->kernel->shader;
  }
}

// A fragment pass that writes colour samples has one fragment for each sample, and no other output.
int gl_texels_per_pixel(const Draw *draw) {
  const Target *target = draw->fused->outputs[0].target;
  return !draw->compute && target ? target->samples.channels : 1;
}

void gl_add_fused_source(Text *text, const Draw *draw) {
  const Stage *stage = draw->fused;
  define_parameters(text, stage);
  define_targets(text, stage, draw);
  define_instructions(text, stage, draw);
  text_add(text, "#define REGISTERS %d\n", MAX_REGISTERS);
  text_add(text, "#define TEXELS_PER_PIXEL %d\n", gl_texels_per_pixel(draw));
  add_formulas(text, stage);
}
