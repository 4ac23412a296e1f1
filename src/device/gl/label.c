// Labels regions in compute shaders. shaders/filter/lib/runs.glsl has the method.
#include "device/gl/internal.h"

#include "device/cpu/glsl.h"

#include "filter/lib/label_params.glsl"
#include "filter/lib/labels.glsl"

typedef enum { MARK, JOIN, MEASURE, PAINT, LABEL_STEPS } LabelStep;

static Draw step_draw(LabelStep step, Texture *target) {
  static const char *const shaders[] = {"filter/label_mark.comp", "filter/label_join.comp",
                                        "filter/label_measure.comp", "filter/label_paint.comp"};
  return (Draw){
      .shader = shaders[step], .compute = true, .targets = {step == PAINT ? target : NULL}};
}

bool gl_add_label_programs(Gl *gl, Error *error) {
  Texture target = {.shape = {TEXELS_FLOAT}};
  for (LabelStep step = MARK; step < LABEL_STEPS; step++) {
    const Draw draw = step_draw(step, &target);
    if (!gl_kernel_program(gl, &draw, error))
      return false;
  }
  return true;
}

static bool run(Gl *gl, const LabelRequest *request, LabelStep step, int result, Error *error) {
  const Size size = request->size;
  const LabelPass params = {(int)size.width, (int)size.height, request->wraps, request->key,
                            result};
  Draw draw = step_draw(step, request->results[result].buffer);
  draw.params = &params;
  draw.params_size = sizeof params;
  draw.groups[0] = (int)divide_up(size.width, LABEL_THREADS);
  draw.groups[1] = (int)divide_up(size.height, STRIP_ROWS);
  draw.size = size;
  draw.sources[0] = request->marks;
  return gl_draw(gl, &draw, error);
}

bool gl_label(const Device *device, const LabelRequest *request, Error *error) {
  Gl *gl = device->context;
  const int64_t strips = request->size.width * divide_up(request->size.height, STRIP_ROWS);
  for (int i = 0; i < STORAGE_BUFFERS; i++) // The first holds the marks.
    if (!gl_bind_storage(gl, i, i == 0 ? strips : strips * STRIP_RUNS, error))
      return false;
  for (LabelStep step = MARK; step < PAINT; step++)
    if (!run(gl, request, step, 0, error))
      return false;
  for (int i = 0; i < LABEL_RESULTS; i++)
    if (request->results[i].buffer && !run(gl, request, PAINT, i, error))
      return false;
  return true;
}
