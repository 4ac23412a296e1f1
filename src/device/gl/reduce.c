// The levels of a parallel reduction, as shaders/engine/lib/reduce.glsl describes them. Only the
// last texel leaves the device.
#include "device/gl/internal.h"

#include "device/cpu/glsl.h"

#include "engine/lib/reduce_params.glsl"

// How much smaller each level is, in shaders/engine/reduce.glsl and reduce.comp.
enum { FRAGMENT_FOLD = 8, COMPUTE_FOLD = 128 };

#define FOR_RANGE 0.0f  // As a `scale`, it asks for the range and not the moments.
#define TEXEL_COST 0.25 // In the units of Node.cost.

static Draw level_draw(bool compute, bool first, bool moments, Texture *target) {
  static const char *const defines[2][2] = {
      {NULL, "#define MOMENTS\n"},
      {"#define FIRST_LEVEL\n", "#define MOMENTS\n#define FIRST_LEVEL\n"}};
  return (Draw){.shader = compute ? "engine/reduce.comp" : "engine/reduce.glsl",
                .defines = defines[first][moments],
                .compute = compute,
                .targets = {target}};
}

bool gl_add_reduce_programs(Gl *gl, bool compute, bool moments, Error *error) {
  Texture target = {.shape = {TEXELS_VEC4}};
  for (int i = 0; i < (moments ? 4 : 2); i++) {
    const Draw draw = level_draw(compute, i % 2 == 0, i >= 2, &target);
    if (!gl_kernel_program(gl, &draw, error))
      return false;
  }
  return true;
}

// Reduces the rectangle, level by level, to one texel, and reads that back.
static bool reduce_to_texel(const Device *device, View from, Size size, float scale, float texel[4],
                            Error *error) {
  Gl *gl = device->context;
  const int fold = device->computes ? COMPUTE_FOLD : FRAGMENT_FOLD;
  Texture *level = NULL;
  bool good = true;
  while (good && (!level || size.width * size.height > 1)) {
    const Reduce params = {(int)size.width, (int)size.height, scale};
    size = (Size){divide_up(size.width, fold), divide_up(size.height, fold)};
    Texture *next = gl_take_texture(gl, (TextureShape){TEXELS_VEC4, size}, error);
    Draw draw = level_draw(device->computes, !level, scale != FOR_RANGE, next);
    draw.groups[0] = (int)size.width;
    draw.groups[1] = (int)size.height;
    draw.params = &params;
    draw.params_size = sizeof params;
    draw.sources[0] = level ? (View){level} : from;
    draw.size = size;
    draw.cost = TEXEL_COST * fold * fold;
    good = next && gl_draw(gl, &draw, error);
    gl_give_back(level);
    level = next;
  }
  good = good && gl_download(device, (View){level}, texel, 1, size, error);
  gl_give_back(level);
  return good;
}

bool gl_reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
               Error *error) {
  float range[4] = {0}, sums[4] = {0};
  if (!reduce_to_texel(device, from, size, FOR_RANGE, range, error))
    return false;
  const double largest = fmax(fmaxf(fabsf(range[0]), fabsf(range[1])), 0x1p-120);
  const double scale = ldexp(1, -ilogb(fmin(largest, 0x1p120)));
  if (moments && !reduce_to_texel(device, from, size, (float)scale, sums, error))
    return false;
  summary_merge(summary, (Summary){range[0], range[1], .count = sums[0], .mean = sums[1] / scale,
                                   .squares = sums[2] / (scale * scale)});
  return true;
}
