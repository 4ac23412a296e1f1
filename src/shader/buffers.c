#include "shader/buffers.h"

#include <stdlib.h>

#include "shader/expression.h"

#define MAX_BUFFER_PIXELS 0x1p28

static float stored_sample(const Raster *raster, int64_t index) {
  return raster->depth == 8    ? (float)((const uint8_t *)raster->samples)[index] / 255
         : raster->depth == 16 ? (float)((const uint16_t *)raster->samples)[index] / 65535
                               : ((const float *)raster->samples)[index];
}

static bool upload_import(const Raster *raster, Texture *surface, Error *error) {
  // Which stored channel each of RGBA is; a negative one is 0, or 1 for alpha.
  static const int layouts[][4] = {
      {0, 0, 0, 1}, {0, 0, 0, -1}, {0, 1, -1, -1}, {0, 1, 2, -1}, {0, 1, 2, 3}};
  const int *layout =
      layouts[raster->channels == 2 && raster->grey_and_alpha ? 0 : raster->channels];
  float *texels = calloc((size_t)(raster->width * raster->height), 4 * sizeof(float)),
        *next = texels;
  if (!texels)
    return fail_memory(error);
  for (int64_t y = raster->height - 1; y >= 0; y--)
    for (int64_t x = 0; x < raster->width; x++)
      for (int i = 0; i < 4; i++)
        *next++ =
            layout[i] < 0
                ? (float)(i == 3)
                : stored_sample(raster, (y * raster->width + x) * raster->channels + layout[i]);
  gl_upload(surface, raster->width, raster->height, texels);
  free(texels);
  return true;
}

static bool look_up(const void *context, Token name, double *value) {
  const ShaderRun *run = context;
  const Isf *isf = &run->shader.isf;
  bool found = token_is(name, "WIDTH") || token_is(name, "HEIGHT");
  *value = (double)(token_is(name, "WIDTH") ? run->picture->size.width : run->picture->size.height);
  for (int i = 0; i < isf->input_count; i++)
    if (token_is(name, isf->inputs[i].name) && (found = isf->inputs[i].count == 1))
      *value = isf->inputs[i].values[0];
  for (int i = 0; i < run->assignment_count; i++)
    if (token_is(name, run->assignments[i].name) && run->assignments[i].count == 1)
      *value = run->assignments[i].values[0];
  return found;
}

static bool create_target(IsfBuffers *buffers, const IsfPass *pass, const ShaderRun *run, Gl *gl,
                          Error *error) {
  double width = 0, height = 0;
  if (!evaluate(pass->width, look_up, run, &width, error) ||
      !evaluate(pass->height, look_up, run, &height, error))
    return false;
  const int limit = gl_info(gl)->max_side;
  if (!(width >= 0 && width <= limit && height >= 0 && height <= limit &&
        width * height <= MAX_BUFFER_PIXELS))
    return fail(error, "it would be %gx%g, and the limit is %d a side and 2^28 pixels", width,
                height, limit);
  const SurfaceShape shape = {pass->floats ? TEXELS_VEC4 : TEXELS_BYTES, larger(llround(width), 1),
                              larger(llround(height), 1), .repeats = run->picture->seamless};
  buffers->largest = (Size){larger(buffers->largest.width, shape.width),
                            larger(buffers->largest.height, shape.height)};
  Texture **pair = buffers->targets[pass->buffer];
  return (pair[0] = gl_new_surface(gl, shape, error)) &&
         (pair[1] = gl_new_surface(gl, shape, error));
}

bool isf_buffers_create(IsfBuffers *buffers, const ShaderRun *run, Gl *gl,
                        const CustomProgram *program, Error *error) {
  const Isf *isf = &run->shader.isf;
  for (int i = 0; i < isf->input_count; i++) {
    const Raster *raster = isf->inputs[i].raster;
    if (!raster)
      continue;
    buffers->imports[i] =
        gl_new_surface(gl, (SurfaceShape){TEXELS_VEC4, raster->width, raster->height}, error);
    if (!buffers->imports[i] || !upload_import(raster, buffers->imports[i], error))
      return blame(error, "%s", isf->inputs[i].path);
    gl_set_sampler(gl_uniform_named(program, isf->inputs[i].name), buffers->imports[i]);
  }
  for (int i = 0; i < isf->pass_count; i++)
    if (isf->passes[i].target && isf->passes[i].buffer == i &&
        !create_target(buffers, &isf->passes[i], run, gl, error))
      return blame(error, "%s: the buffer %s", run->shader.path, isf->passes[i].target);
  return true;
}

void isf_buffers_begin_frame(IsfBuffers *buffers, const Isf *isf, const CustomProgram *program) {
  for (int i = 0; i < isf->pass_count; i++) {
    if (!buffers->targets[i][0])
      continue;
    if (!isf->passes[i].persistent)
      gl_clear_surface(buffers->targets[i][0]);
    gl_set_sampler(gl_uniform_named(program, isf->passes[i].target), buffers->targets[i][0]);
  }
}

void isf_buffers_swap(IsfBuffers *buffers, const IsfPass *pass, const CustomProgram *program) {
  Texture **pair = buffers->targets[pass->buffer], *drawn = pair[1];
  pair[1] = pair[0];
  pair[0] = drawn;
  gl_set_sampler(gl_uniform_named(program, pass->target), drawn);
}

void isf_buffers_free(IsfBuffers *buffers, Gl *gl) {
  for (int i = 0; i < MAX_ISF_INPUTS; i++)
    gl_free_surface(gl, buffers->imports[i]);
  for (int i = 0; i < 2 * MAX_ISF_PASSES; i++)
    gl_free_surface(gl, buffers->targets[i / 2][i % 2]);
}
