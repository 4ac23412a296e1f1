// Adds a stamp to a pixel, for the shaders of --scatter. The host defines the members of Stamps that choose
// code or sources as macros too, because an array of samplers takes only constant indices.
#include "draw/lib/stamps.glsl"

#ifndef PILES // An example, for the linter.
#define MASKED 1
#define SIZED 1
#define TURNED 1
#define LEVELS 3
#define IMAGES 2
#define HAS_OVER 1
#define HAS_FIELD 1
#define HEIGHT_IMAGE 1
#define PILES PILE(0, PILE_OVER, 0, TIMES_FACTOR) PILE(1, PILE_ID, 0, TIMES_ONE)
#endif

struct Pixel {
  vec4 results;
  Top top;
};

const Pixel EMPTY_PIXEL = Pixel(vec4(0.0), Top(0.0, 0.0, 0.0));

bool takes_stamps(Pixel pixel) {
  return IS_OVER == 0 || is_open(pixel.top, HAS_OVER != 0, HAS_FIELD != 0);
}

#define IMAGE_AT(image, level) (image < IMAGES ? mix_four(FOUR_PIXELS(FIRST_IMAGE_SOURCE + min(image, IMAGES - 1) * LEVELS + level), x, y) : 0.0)
#define IMAGES_AT(level) vec4(IMAGE_AT(0, level), IMAGE_AT(1, level), IMAGE_AT(2, level), IMAGE_AT(3, level))

vec4 sample_images(int level, Between x, Between y) {
#if LEVELS > 2
  if (level == 2)
    return IMAGES_AT(2);
#endif
#if LEVELS > 1
  if (level == 1)
    return IMAGES_AT(1);
#endif
  return IMAGES_AT(0);
}

Pixel add_stamp(Pixel pixel, Stamp stamp, ivec2 at) {
  Touch touch = touch_stamp(stamp, float(at.x), float(at.y));
  if (!(touch.cover > 0.0))
    return pixel;
  vec4 values = sample_images(stamp.level, between_inside(level_position(touch.u, stamp.width)), between_inside(level_row(touch.v, stamp)));
  values = vec4(covered_value(values.x, touch), covered_value(values.y, touch), covered_value(values.z, touch), covered_value(values.w, touch));
  float open = open_share(pixel.top, touch), height = stamp_height(stamp, touch, values[HEIGHT_IMAGE], IS_OVER != 0);
  bool is_top = is_new_top(pixel.top, stamp, height);
  pixel.top = replace_top(add_opacity(pixel.top, open, values[HEIGHT_IMAGE]), is_top, stamp, height);
#define PILE(index, kind, image, times) pixel.results[index] = add_to_pile(kind, times, pixel.results[index], values[image], stamp, touch, open, is_top);
  PILES
  return pixel;
}
