// The levels of a parallel reduction. Only the last texel leaves the device.
#include "gl/internal.h"

// How much smaller each level is, in shaders/reduce.glsl and reduce.comp.
enum { FRAGMENT_FOLD = 8, COMPUTE_FOLD = 128 };

bool gl_reduce(Gl *gl, Stage stage, TextureView plane, int width, int height, bool moments,
               float result[4], Error *error) {
  static const char *const defines[2][2] = {
      {"", "#define FIRST_LEVEL\n"},
      {"#define MOMENTS\n", "#define MOMENTS\n#define FIRST_LEVEL\n"}};
  const bool compute = stage == STAGE_COMPUTE;
  const int fold = compute ? COMPUTE_FOLD : FRAGMENT_FOLD;
  Texture *level = NULL;
  bool good = true;
  do {
    const int size[2] = {width, height};
    width = (int)divide_up(width, fold);
    height = (int)divide_up(height, fold);
    const Draw draw = {
        .shader = compute ? "reduce.comp" : "reduce.glsl",
        .groups = {width, height},
        .defines = defines[moments][!level],
        .stage = stage,
        .params = size,
        .params_size = sizeof size,
        .sources = {level ? (TextureView){.texture = level} : plane},
        .target = gl_take_texture(gl, TEXELS_VEC4, width, height, error),
        .width = width,
        .height = height,
    };
    good = draw.target && gl_draw(gl, &draw, error);
    gl_give_back(level);
    level = draw.target;
  } while (good && (width > 1 || height > 1));

  good = good && gl_download(gl, (TextureView){level}, (Rect){0, 0, 1, 1}, result, 1, error);
  gl_give_back(level);
  return good;
}
