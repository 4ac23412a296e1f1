#include "steps/simulation/sprites.h"

#include "device/cpu/sort.h"
#include "device/gl/drawing.h"
#include "graph/atlas.h"

#include "device/cpu/glsl.h"

#include "simulation/lib/bodies.glsl"
#include "tone/lib/order.glsl"

enum { SPRITE_FLOATS = 8, MOST_COPIES = 4 };
// In pixels. A smaller sprite would flicker as it moves, so it is drawn at this size and dimmed.
#define SMALLEST_RADIUS 1.3

static void sort_by_depth(Workspace *space, Sprites *sprites, Bodies bodies) {
  for (int64_t i = 0; i < bodies.count; i++) {
    sprites->keys[i] = float_key(bodies.bodies[i].position[2]);
    sprites->order[i] = (uint32_t)i;
  }
  const SortArrays arrays = {{sprites->keys, sprites->keys + bodies.count},
                             {sprites->order, sprites->order + bodies.count},
                             bodies.count};
  space->failed = !radix_sort(space->device->pool, space->device->worker, arrays, space->error);
}

// Finds where a disc appears along one axis, and returns the count: 0, 1, or 2 if it wraps over an
// edge.
static int find_copies(double centre, double radius, double side, bool wraps, double copies[2]) {
  copies[0] = wraps ? centre - side * floor(centre / side) : centre;
  copies[1] = copies[0] + (copies[0] < side / 2 ? side : -side);
  int count = 0;
  while (count <= wraps && copies[count] > -radius && copies[count] < side + radius)
    count++;
  return count;
}

static float *add_sprite(float *next, const Body *body, Look look, double radius, Camera camera,
                         SizedTexture picture) {
  const double side = (double)smaller(picture.size.width, picture.size.height),
               scale = side / camera.view;
  const double wanted = radius * look.size * side,
               drawn = fmin(fmax(wanted, SMALLEST_RADIUS), side / 2);
  const float opacity = look.opacity * (float)fmin(wanted * wanted / (drawn * drawn), 1);
  double across[2], down[2];
  const int columns = find_copies((double)picture.size.width / 2 + body->position[0] * scale, drawn,
                                  (double)picture.size.width, camera.wraps, across);
  const int rows = find_copies((double)picture.size.height / 2 - body->position[1] * scale, drawn,
                               (double)picture.size.height, camera.wraps, down);
  for (int i = 0; i < columns * rows; i++, next += SPRITE_FLOATS)
    memcpy(next,
           (const float[SPRITE_FLOATS]){(float)across[i % columns], (float)down[i / columns],
                                        (float)drawn, 0, look.colour[0], look.colour[1],
                                        look.colour[2], opacity},
           SPRITE_FLOATS * sizeof(float));
  return next;
}

void draw_bodies(Workspace *space, Sprites *sprites, Bodies bodies, Camera camera, int64_t slice) {
  const SizedTexture target = workspace_target(space);
  if (!sprites->keys) {
    const int64_t rows = divide_up(MOST_COPIES * bodies.count, BODY_ROW);
    sprites->keys = workspace_memory(space, 2 * (size_t)bodies.count, sizeof(uint32_t));
    sprites->order = workspace_memory(space, 2 * (size_t)bodies.count, sizeof(uint32_t));
    sprites->texels =
        workspace_memory(space, (size_t)rows * BODY_ROW, SPRITE_FLOATS * sizeof(float));
    sprites->table = workspace_data_texture(space, TEXELS_VEC4, (Size){2 * BODY_ROW, rows}).texture;
    sprites->picture = space->slices > 1
                           ? workspace_data_texture(space, TEXELS_VEC4, target.size).texture
                           : target.texture;
  }
  const SizedTexture picture = {sprites->picture, target.size};
  if (!space->failed)
    sort_by_depth(space, sprites, bodies);
  if (space->failed)
    return;
  // As a share of the picture's shorter side. With more bodies the sprites are smaller, so the
  // total brightness stays the same.
  const double radius = fmin(0.75 / sqrt((double)bodies.count), 0.025);
  float *end = sprites->texels;
  for (int64_t i = 0; i < bodies.count; i++)
    end = add_sprite(end, &bodies.bodies[sprites->order[i]], bodies.looks[sprites->order[i]],
                     radius, camera, picture);
  const int count = (int)((end - sprites->texels) / SPRITE_FLOATS);
  workspace_write(space, (SizedTexture){sprites->table, {2 * BODY_ROW, divide_up(count, BODY_ROW)}},
                  sprites->texels);
  workspace_draw(space, picture,
                 (Draw){.shader = "simulation/sprite.frag",
                        .vertex = "simulation/sprite.vert",
                        .sprites = count,
                        .sources = {{sprites->table}}});
  if (space->slices > 1 && !space->failed)
    gl_copy(workspace_gl(space), picture.texture, size_rect(picture.size), target.texture,
            atlas_cell(picture.size, space->slices, slice), false);
}
