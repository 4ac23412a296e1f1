// Sets a shader's uniforms: those that the command assigns, and those built into its dialect.
#include <string.h>

#include "steps/shader/shader.h"

#define FRAME_RATE 60.0

// Sets of dialects.
enum {
  NATIVE = 1 << DIALECT_NATIVE,
  WEB = 1 << DIALECT_SHADERTOY | 1 << DIALECT_VIEWER,
  ISF = 1 << DIALECT_ISF,
  ALL = NATIVE | WEB | ISF,
};

void shader_describe_frame(const ShaderUse *use, const GlProgram *program, PassFrame frame) {
  const int dialect = 1 << use->shader.dialect;
  const double width = (double)frame.size.width, height = (double)frame.size.height;
  const double start = use->time[0] + (use->time[1] - use->time[0]) * (double)frame.slice /
                                          (double)use->picture->slices;
  const double step = (double)frame.step, time = start + step / FRAME_RATE;
  const struct {
    const char *name;
    int dialects;
    double values[12];
    bool varies; // It changes from step to step.
  } uniforms[] = {
      {"gn_size", ALL, {width, height, 1}},
      {"gn_origin", ALL, {(double)frame.piece.x, (double)frame.piece.y}},
      {"gn_extent", ALL, {(double)frame.piece.width, (double)frame.piece.height}},
      {"gn_three", ALL, {3}},
      {"STEP", NATIVE, {step}, .varies = true},
      {"SEED", NATIVE, {(double)use->seed}},
      {"SLICE", NATIVE, {(double)frame.slice}},
      {"TIME", NATIVE | ISF, {time}, .varies = true},
      {"iResolution", WEB, {width, height, 1}},
      {"iTime", WEB, {time}, .varies = true},
      {"iTimeDelta", WEB, {1 / FRAME_RATE}},
      {"iFrameRate", WEB, {FRAME_RATE}},
      {"iFrame", WEB, {step}, .varies = true},
      {"iDate", WEB, {2000, 1, 1, time}, .varies = true},
      {"iSampleRate", WEB, {44100}},
      {"iChannelResolution",
       WEB,
       {width, height, 1, width, height, 1, width, height, 1, width, height, 1}},
      {"u_resolution", WEB, {width, height, 1}},
      {"u_time", WEB, {time}, .varies = true},
      {"u_delta", WEB, {1 / FRAME_RATE}},
      {"u_frame", WEB, {step}, .varies = true},
      {"u_date", WEB, {2000, 1, 1, time}, .varies = true},
      {"u_tex0Resolution", WEB, {width, height, 1}},
      {"u_tex1Resolution", WEB, {width, height, 1}},
      {"RENDERSIZE", ISF, {width, height, 1}},
      {"TIMEDELTA", ISF, {frame.step == 0 ? 0 : 1 / FRAME_RATE}, .varies = true},
      {"FRAMEINDEX", ISF, {step}, .varies = true},
      {"PASSINDEX", ISF, {frame.pass}},
      {"DATE", ISF, {2000, 1, 1, time}, .varies = true},
  };
  // Steps of feedback are short, so later ones set only what varies. ISF's passes share a program,
  // so each of those passes sets everything.
  const bool sets_all = frame.step == 0 || dialect == ISF;
  for (int i = 0; i < COUNT(uniforms); i++)
    if ((sets_all || uniforms[i].varies) && (uniforms[i].dialects & dialect) &&
        !shader_is_assigned(use, uniforms[i].name))
      gl_set_uniform(program, gl_uniform_named(program, uniforms[i].name), uniforms[i].values,
                     COUNT(uniforms[i].values));
}

void shader_describe_image(const ShaderUse *use, const GlProgram *program, const char *sampler,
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

static bool refuse_unknown(const GlProgram *program, const char *name, Error *error) {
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
  // The linker may shorten an array, so too many values for an array are not an error.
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

bool shader_assign(const ShaderUse *use, const GlProgram *program, Error *error) {
  const Isf *isf = &use->shader.isf;
  for (int i = 0; i < isf->input_count; i++)
    gl_set_uniform(program, gl_uniform_named(program, isf->inputs[i].name), isf->inputs[i].values,
                   isf->inputs[i].count);
  for (int i = 0; i < use->assignment_count; i++) {
    const Assignment *assignment = &use->assignments[i];
    const Uniform *uniform = gl_uniform_named(program, assignment->name);
    // The linker drops a uniform that the shader declares but does not use.
    if (!uniform && shader_declares(&use->shader, assignment->name))
      continue;
    if (!(uniform ? check_values(uniform, assignment, error)
                  : refuse_unknown(program, assignment->name, error)))
      return blame(error, "%s", use->shader.path);
    gl_set_uniform(program, uniform, assignment->values, assignment->count);
  }
  return true;
}
