#include "steps/shader/images.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BUFFER_PIXELS 0x1p28

// A binding's own texture, which is created when a program first uses its sampler.
typedef struct BoundImage {
  SizedTexture image;
  bool has_mipmaps;
} BoundImage;

static TextureShape shape_of(const ShaderImages *images, Texels texels, Size size) {
  return (TextureShape){texels, size, picture_sampling(images->use->picture)};
}

// ---- Files ----

static void fill_row(const Binding *binding, int64_t y, float *texels) {
  // The stored channel for each of R, G, B and A. For -1 the value is 0, or 1 in alpha.
  static const int layouts[][4] = {
      {0, 0, 0, 1}, {0, 0, 0, -1}, {0, 1, -1, -1}, {0, 1, 2, -1}, {0, 1, 2, 3}};
  const Raster *raster = binding->raster;
  const int *layout =
      layouts[raster->channels == 2 && raster->grey_and_alpha ? 0 : raster->channels];
  for (int64_t x = 0; x < raster->width; x++)
    for (int i = 0; i < 4; i++) {
      const int64_t first = (y * raster->width + x) * raster->channels;
      *texels++ = layout[i] < 0 ? (float)(i == 3) : raster_sample(raster, first + layout[i]);
    }
}

static SizedTexture upload_file(const ShaderImages *images, const Binding *binding) {
  const Size size = {binding->raster->width, binding->raster->height};
  Workspace *space = images->space;
  const SizedTexture image = workspace_texture(space, shape_of(images, TEXELS_VEC4, size));
  if (space->failed) {
    error_prefix(space->error, "%s", binding->path);
    return image;
  }
  float *texels = calloc((size_t)(size.width * size.height), 4 * sizeof(float));
  if (!texels) {
    workspace_fail(space, "out of memory");
    return image;
  }
  const bool flips = shader_starts_at_bottom(&images->use->shader) != binding->upside_down;
  for (int64_t y = 0; y < size.height; y++)
    fill_row(binding, flips ? size.height - 1 - y : y, texels + 4 * y * size.width);
  workspace_write(space, image, texels);
  free(texels);
  return image;
}

// ---- Buffers ----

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

static bool find_buffer_size(const ShaderBuffer *buffer, const ShaderUse *use, int limit,
                             Size *size, Error *error) {
  double width = 0, height = 0;
  if (!expression_evaluate(buffer->width, look_up, use, &width, error) ||
      !expression_evaluate(buffer->height, look_up, use, &height, error))
    return false;
  if (!(width >= 0 && width <= limit && height >= 0 && height <= limit &&
        width * height <= MAX_BUFFER_PIXELS))
    return fail(error, "it would be %gx%g, and the limit is %d a side and 2^28 pixels", width,
                height, limit);
  *size = (Size){larger(llround(width), 1), larger(llround(height), 1)};
  return true;
}

void images_create(ShaderImages *images) {
  Workspace *space = images->space;
  const Pipeline *pipeline = &images->use->shader.pipeline;
  size_t bindings = 0;
  for (const Binding *binding = pipeline->bindings; binding; binding = binding->next)
    bindings++;
  images->bound = workspace_memory(space, bindings, sizeof(BoundImage));
  for (int i = 0; i < pipeline->buffer_count && !space->failed; i++) {
    const ShaderBuffer *buffer = &pipeline->buffers[i];
    TextureShape shape = shape_of(images, buffer->floats ? TEXELS_VEC4 : TEXELS_BYTES, (Size){0});
    space->failed = !find_buffer_size(buffer, images->use, space->device->info->max_side,
                                      &shape.size, space->error);
    images->largest = size_union(images->largest, shape.size);
    images->buffers[i].front = workspace_image(space, shape);
    images->buffers[i].back = workspace_image(space, shape);
    if (space->failed)
      error_prefix(space->error, "%s: the buffer %s", images->use->shader.path, buffer->name);
  }
}

void images_begin_step(ShaderImages *images) {
  const Pipeline *pipeline = &images->use->shader.pipeline;
  for (int i = 0; i < pipeline->buffer_count; i++)
    if (!pipeline->buffers[i].persistent)
      gl_clear_texture(images->buffers[i].front.texture);
}

void images_swap(ShaderImages *images, int buffer) {
  ping_pong_swap(&images->buffers[buffer]);
  images->has_mipmaps[buffer] = false;
}

// ---- Bindings ----

static SizedTexture make_image(const ShaderImages *images, const Binding *binding) {
  Workspace *space = images->space;
  if (binding->input == NO_INPUT && binding->raster)
    return upload_file(images, binding);
  if (binding->input == NO_INPUT)
    return binding->black.width
               ? workspace_image(space, shape_of(images, TEXELS_BYTES, binding->black))
               : (SizedTexture){0};
  const SizedTexture input = images->inputs[binding->input];
  if (!binding->upside_down)
    return input;
  const SizedTexture flipped = workspace_texture(space, shape_of(images, TEXELS_VEC4, input.size));
  if (flipped.texture)
    gl_copy(workspace_gl(space), input.texture, size_rect(input.size), flipped.texture,
            size_rect(input.size), true);
  return flipped;
}

static bool binding_is_for(const Binding *binding, int pass) {
  return binding->pass == pass || binding->pass == EVERY_PASS;
}

static bool is_overruled(const Binding *binding, int pass) {
  for (const Binding *later = binding->next; later; later = later->next)
    if (binding_is_for(later, pass) && strcmp(later->sampler, binding->sampler) == 0)
      return true;
  return false;
}

// The size is known even if no texture has been created.
static Size image_size(const ShaderImages *images, const Binding *binding) {
  if (binding->buffer != NO_BUFFER)
    return images->buffers[binding->buffer].front.size;
  if (binding->black.width)
    return binding->black;
  if (binding->raster)
    return (Size){binding->raster->width, binding->raster->height};
  return images->use->picture->size;
}

static void bind_image(ShaderImages *images, const Binding *binding, BoundImage *own,
                       const GlProgram *program) {
  const Uniform *uniform = gl_uniform_named(program, binding->sampler);
  const bool is_buffer = binding->buffer != NO_BUFFER;
  if (uniform && !is_buffer && !own->image.texture)
    own->image = make_image(images, binding);
  const SizedTexture image = is_buffer ? images->buffers[binding->buffer].front : own->image;
  bool *has_mipmaps = is_buffer ? &images->has_mipmaps[binding->buffer] : &own->has_mipmaps;
  if (uniform && image.texture && binding->filtering.filter == FILTER_MIPMAP && !*has_mipmaps) {
    gl_update_mipmaps(image.texture);
    *has_mipmaps = true;
  }
  gl_set_sampler(uniform, image.texture);
  gl_set_filtering(workspace_gl(images->space), uniform, binding->filtering);
  shader_describe_image(images->use, program, binding->sampler, image_size(images, binding));
}

void images_bind(ShaderImages *images, int pass, const GlProgram *program) {
  BoundImage *own = images->bound;
  gl_clear_samplers(program);
  for (const Binding *binding = images->use->shader.pipeline.bindings;
       binding && !images->space->failed; binding = binding->next, own++)
    if (binding_is_for(binding, pass) && !is_overruled(binding, pass))
      bind_image(images, binding, own, program);
}
