// The levels of a parallel reduction, as shaders/lib/reduce.glsl describes them. Only the last
// texel leaves the device.
#include "gl/internal.h"

#include "cpu/glsl.h"

#include "lib/reduce_params.glsl"

// How much smaller each level is, in shaders/reduce.glsl and reduce.comp.
enum { FRAGMENT_FOLD = 8, COMPUTE_FOLD = 128 };

// Returns the next level, and sets `size` to its size. NULL on failure.
static Texture *fold_level(Gl *gl, ShaderKind kind, const char *defines, TextureView level,
                           Size *size, Error *error) {
  const Reduce params = {(int)size->width, (int)size->height};
  const int fold = kind == SHADER_COMPUTE ? COMPUTE_FOLD : FRAGMENT_FOLD;
  *size = (Size){divide_up(size->width, fold), divide_up(size->height, fold)};
  Texture *next = gl_take_texture(gl, (TextureShape){TEXELS_VEC4, *size}, error);
  if (!next)
    return NULL;
  const Draw draw = {.shader = kind == SHADER_COMPUTE ? "reduce.comp" : "reduce.glsl",
                     .defines = defines,
                     .shader_kind = kind,
                     .groups = {(int)size->width, (int)size->height},
                     PARAMS_OF(params),
                     .sources = {level},
                     .targets = {next},
                     .size = *size};
  if (gl_draw(gl, &draw, error))
    return next;
  gl_give_back(next);
  return NULL;
}

static bool reduce_to_texel(Gl *gl, ShaderKind kind, TextureView source, Size size, bool moments,
                            float texel[4], Error *error) {
  const char *first = moments ? "#define MOMENTS\n#define FIRST_LEVEL\n" : "#define FIRST_LEVEL\n";
  const char *later = moments ? "#define MOMENTS\n" : NULL;
  Texture *level = fold_level(gl, kind, first, source, &size, error);
  while (level && size.width * size.height > 1) {
    Texture *next = fold_level(gl, kind, later, (TextureView){level}, &size, error);
    gl_give_back(level);
    level = next;
  }
  if (!level)
    return false;
  const bool downloaded = gl_download(gl, (TextureView){level}, size, texel, 1, error);
  gl_give_back(level);
  return downloaded;
}

bool gl_reduce(Gl *gl, ShaderKind kind, TextureView source, Size size, bool moments,
               Summary *summary, Error *error) {
  float range[4] = {0}, sums[4] = {0};
  if (!reduce_to_texel(gl, kind, source, size, false, range, error))
    return false;
  if (moments && !reduce_to_texel(gl, kind, source, size, true, sums, error))
    return false;
  summary_merge(summary, (Summary){range[0], range[1], .count = sums[0], .mean = sums[1],
                                   .squares = sums[2]});
  return true;
}
