// The values that a command gives a shader, and those that its dialect promises.
#include <string.h>

#include "steps/shader/shader.h"

#define FRAME_RATE 60.0

// What is told about a frame, by the name that each dialect has for it.
enum {
  TIME,
  TIME_STEP,
  RATE,
  SAMPLE_RATE,
  STEP,
  SLICE,
  PASS,
  SEED,
  SIZE,
  ORIGIN,
  EXTENT,
  DATE,
  THREE,
  PICTURES,
  FACTS
};

static const struct {
  const char *name;
  int fact;
  int dialects; // A bit for each.
} built_ins[] = {
#define NATIVE (1 << DIALECT_NATIVE)
#define WEB (1 << DIALECT_SHADERTOY | 1 << DIALECT_VIEWER)
#define ISF (1 << DIALECT_ISF)
    {"gn_size", SIZE, ~0},
    {"gn_origin", ORIGIN, ~0},
    {"gn_extent", EXTENT, ~0},
    {"gn_three", THREE, ~0},
    {"STEP", STEP, NATIVE},
    {"SEED", SEED, NATIVE},
    {"SLICE", SLICE, NATIVE},
    {"TIME", TIME, NATIVE | ISF},
    {"iResolution", SIZE, WEB},
    {"iTime", TIME, WEB},
    {"iTimeDelta", TIME_STEP, WEB},
    {"iFrameRate", RATE, WEB},
    {"iFrame", STEP, WEB},
    {"iDate", DATE, WEB},
    {"iSampleRate", SAMPLE_RATE, WEB},
    {"iChannelResolution", PICTURES, WEB},
    {"u_resolution", SIZE, WEB},
    {"u_time", TIME, WEB},
    {"u_delta", TIME_STEP, WEB},
    {"u_frame", STEP, WEB},
    {"u_date", DATE, WEB},
    {"u_tex0Resolution", SIZE, WEB},
    {"u_tex1Resolution", SIZE, WEB},
    {"RENDERSIZE", SIZE, ISF},
    {"TIMEDELTA", TIME_STEP, ISF},
    {"FRAMEINDEX", STEP, ISF},
    {"PASSINDEX", PASS, ISF},
    {"DATE", DATE, ISF},
};

void shader_describe_frame(const ShaderUse *use, const Program *program, PassFrame frame) {
  enum { VALUES = 12 };
  const double width = (double)frame.size.width, height = (double)frame.size.height;
  const double start = use->time[0] + (use->time[1] - use->time[0]) * (double)frame.slice /
                                          (double)use->picture->slices;
  const double time = start + (double)frame.step / FRAME_RATE;
  const double facts[FACTS][VALUES] = {
      [TIME] = {time},
      [TIME_STEP] = {use->shader.dialect == DIALECT_ISF && frame.step == 0 ? 0 : 1 / FRAME_RATE},
      [RATE] = {FRAME_RATE},
      [SAMPLE_RATE] = {44100},
      [STEP] = {(double)frame.step},
      [SLICE] = {(double)frame.slice},
      [PASS] = {frame.pass},
      [SEED] = {(double)use->picture->seed},
      [SIZE] = {width, height, 1},
      [ORIGIN] = {(double)frame.piece.x, (double)frame.piece.y},
      [EXTENT] = {(double)frame.piece.width, (double)frame.piece.height},
      [DATE] = {2000, 1, 1, time},
      [THREE] = {3},
      [PICTURES] = {width, height, 1, width, height, 1, width, height, 1, width, height, 1},
  };
  for (int i = 0; i < COUNT(built_ins); i++) {
    const int fact = built_ins[i].fact;
    // Feedback with one pass a step changes only these, and its steps are short.
    const bool changed = frame.step == 0 || use->shader.dialect == DIALECT_ISF || fact == TIME ||
                         fact == STEP || fact == DATE;
    if (changed && built_ins[i].dialects >> use->shader.dialect & 1 &&
        !shader_is_assigned(use, built_ins[i].name))
      gl_set_uniform(program, gl_uniform_named(program, built_ins[i].name), facts[fact], VALUES);
  }
}

void shader_describe_image(const ShaderUse *use, const Program *program, const char *sampler,
                           Size size) {
  static const char channel[] = "iChannel";
  const double values[3] = {(double)size.width, (double)size.height, 1};
  if (!(WEB >> use->shader.dialect & 1))
    return;
  Line name = {0};
  line_add(&name, "%sResolution", sampler);
  if (!shader_is_assigned(use, name.text))
    gl_set_uniform(program, gl_uniform_named(program, name.text), values, COUNT(values));
  if (strlen(sampler) == sizeof channel && strncmp(sampler, channel, sizeof channel - 1) == 0 &&
      !shader_is_assigned(use, "iChannelResolution"))
    gl_set_element(program, "iChannelResolution", sampler[sizeof channel - 1] - '0', values);
}

static bool refuse_unknown(const Program *program, const char *name, Error *error) {
  Line known = {0};
  const Uniform *uniform = NULL;
  for (int i = 0; (uniform = gl_uniform_at(program, i)); i++)
    if (strncmp(uniform->name, "gn_", 3) != 0)
      line_add_item(&known, ", ", uniform->name);
  return refuse(error, "there is no uniform or key %s; %s%s", name,
                known.text[0] ? "the uniforms are " : "the shader has no uniforms", known.text);
}

static bool check_values(const Uniform *uniform, const Assignment *assignment, Error *error) {
  const char *name = assignment->name;
  if (!uniform->kind)
    return refuse(error, "%s has a type that a command cannot set", name);
  if ((uniform->kind == 's') != (assignment->count == 0))
    return refuse(error,
                  uniform->kind == 's' ? "%s takes the name of an image, or a file"
                                       : "%s takes numbers, not an image",
                  name);
  // The linker may shorten an array, so one that is given too much is not at fault.
  if (assignment->count % uniform->components != 0 ||
      (!uniform->array && assignment->count > uniform->components))
    return refuse(error, "%s takes %d number%s, not %d", name, uniform->components,
                  uniform->components > 1 ? "s" : "", assignment->count);
  const double least = uniform->kind == 'i' ? INT32_MIN : 0;
  const double most = uniform->kind == 'i' ? INT32_MAX : uniform->kind == 'u' ? UINT32_MAX : 1;
  for (int i = 0; strchr("iub", uniform->kind) && i < assignment->count; i++) {
    const double value = assignment->values[i];
    if (value != floor(value) || value < least || value > most)
      return refuse(error, "%s takes whole numbers from %.0f to %.0f, not %g", name, least, most,
                    value);
  }
  return true;
}

// The linker drops a uniform that the shader does not use.
static bool check_assignment(const ShaderUse *use, const Program *program,
                             const Assignment *assignment, Error *error) {
  const Uniform *uniform = gl_uniform_named(program, assignment->name);
  if (uniform)
    return check_values(uniform, assignment, error);
  if (!shader_declares(&use->shader, assignment->name))
    return refuse_unknown(program, assignment->name, error);
  return true;
}

bool shader_assign(const ShaderUse *use, const Program *program, Error *error) {
  const Isf *isf = &use->shader.isf;
  for (int i = 0; i < isf->input_count; i++)
    gl_set_uniform(program, gl_uniform_named(program, isf->inputs[i].name), isf->inputs[i].values,
                   isf->inputs[i].count);
  for (int i = 0; i < use->assignment_count; i++) {
    const Assignment *assignment = &use->assignments[i];
    const Uniform *uniform = gl_uniform_named(program, assignment->name);
    if (!check_assignment(use, program, assignment, error))
      return blame(error, "%s", use->shader.path);
    gl_set_uniform(program, uniform, assignment->values, assignment->count);
  }
  return true;
}
