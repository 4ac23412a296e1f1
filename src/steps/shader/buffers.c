#include "steps/shader/buffers.h"

#include <stdlib.h>

#include "steps/shader/expression.h"

#define MAX_BUFFER_PIXELS 0x1p28

static float stored_sample(const Raster *raster, int64_t index) {
  return raster->depth == 8    ? (float)((const uint8_t *)raster->samples)[index] / 255
         : raster->depth == 16 ? (float)((const uint16_t *)raster->samples)[index] / 65535
                               : ((const float *)raster->samples)[index];
}

static Field upload_import(Workspace *space, const Raster *raster) {
  // Which stored channel each of RGBA is; a negative one is 0, or 1 for alpha.
  static const int layouts[][4] = {
      {0, 0, 0, 1}, {0, 0, 0, -1}, {0, 1, -1, -1}, {0, 1, 2, -1}, {0, 1, 2, 3}};
  const int *layout =
      layouts[raster->channels == 2 && raster->grey_and_alpha ? 0 : raster->channels];
  const Field image = workspace_texture(
      space, (TextureShape){TEXELS_VEC4, {raster->width, raster->height}, SAMPLING_CLAMPED});
  float *texels = calloc((size_t)(raster->width * raster->height), 4 * sizeof(float)),
        *next = texels;
  if (!texels) {
    workspace_fail(space, "out of memory");
    return image;
  }
  for (int64_t y = raster->height - 1; y >= 0; y--)
    for (int64_t x = 0; x < raster->width; x++)
      for (int i = 0; i < 4; i++)
        *next++ =
            layout[i] < 0
                ? (float)(i == 3)
                : stored_sample(raster, (y * raster->width + x) * raster->channels + layout[i]);
  workspace_write(space, image, texels);
  free(texels);
  return image;
}

static bool look_up(const void *context, Token name, double *value) {
  const ShaderUse *use = context;
  const Isf *isf = &use->shader.isf;
  bool found = token_is(name, "WIDTH") || token_is(name, "HEIGHT");
  *value = (double)(token_is(name, "WIDTH") ? use->picture->size.width : use->picture->size.height);
  for (int i = 0; i < isf->input_count; i++)
    if (token_is(name, isf->inputs[i].name) && (found = isf->inputs[i].count == 1))
      *value = isf->inputs[i].values[0];
  for (int i = 0; i < use->assignment_count; i++)
    if (token_is(name, use->assignments[i].name) && use->assignments[i].count == 1)
      *value = use->assignments[i].values[0];
  return found;
}

static bool find_target_size(const IsfPass *pass, const ShaderUse *use, int limit, Size *size,
                             Error *error) {
  double width = 0, height = 0;
  if (!evaluate(pass->width, look_up, use, &width, error) ||
      !evaluate(pass->height, look_up, use, &height, error))
    return false;
  if (!(width >= 0 && width <= limit && height >= 0 && height <= limit &&
        width * height <= MAX_BUFFER_PIXELS))
    return fail(error, "it would be %gx%g, and the limit is %d a side and 2^28 pixels", width,
                height, limit);
  *size = (Size){larger(llround(width), 1), larger(llround(height), 1)};
  return true;
}

static void create_target(Workspace *space, IsfBuffers *buffers, const IsfPass *pass,
                          const ShaderUse *use) {
  TextureShape shape = {pass->floats ? TEXELS_VEC4 : TEXELS_BYTES,
                        .sampling = picture_sampling(use->picture)};
  space->failed =
      !find_target_size(pass, use, gl_info(space->gl)->max_side, &shape.size, space->error);
  buffers->largest = size_union(buffers->largest, shape.size);
  buffers->targets[pass->buffer].front = workspace_image(space, shape);
  buffers->targets[pass->buffer].back = workspace_image(space, shape);
}

void isf_buffers_create(Workspace *space, IsfBuffers *buffers, const ShaderUse *use,
                        const Program *program) {
  const Isf *isf = &use->shader.isf;
  for (const IsfInput *input = isf->inputs;
       input < isf->inputs + isf->input_count && !space->failed; input++) {
    if (!input->raster)
      continue;
    gl_set_sampler(gl_uniform_named(program, input->name),
                   upload_import(space, input->raster).texture);
    if (space->failed)
      error_prefix(space->error, "%s", input->path);
  }
  for (int i = 0; i < isf->pass_count && !space->failed; i++) {
    if (!isf->passes[i].target || isf->passes[i].buffer != i)
      continue;
    create_target(space, buffers, &isf->passes[i], use);
    if (space->failed)
      error_prefix(space->error, "%s: the buffer %s", use->shader.path, isf->passes[i].target);
  }
}

void isf_buffers_begin_frame(IsfBuffers *buffers, const Isf *isf, const Program *program) {
  for (int i = 0; i < isf->pass_count; i++) {
    if (!buffers->targets[i].front.texture)
      continue;
    if (!isf->passes[i].persistent)
      gl_clear_texture(buffers->targets[i].front.texture);
    gl_set_sampler(gl_uniform_named(program, isf->passes[i].target),
                   buffers->targets[i].front.texture);
  }
}

void isf_buffers_swap(IsfBuffers *buffers, const IsfPass *pass, const Program *program) {
  PingPong *target = &buffers->targets[pass->buffer];
  ping_pong_swap(target);
  gl_set_sampler(gl_uniform_named(program, pass->target), target->front.texture);
}
