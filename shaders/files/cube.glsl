// The faces of a cube map lie below one another, in the order +X, -X, +Y, -Y, +Z, -Z.
#include "lib/bilinear.glsl"
#include "lib/functions.glsl"

STRUCT(Cube) {
  int first_x, first_y; // The rectangle's first pixel.
  int side;
  int is_nearest;
  Copies across, down; // Of a panorama.
};

// From the cube's centre, in half pixels.
STRUCT(Offset) {
  int x, y, z;
};

FORMULA int face_of(Cube cube, int row) {
  return to_int(row >= cube.side) + to_int(row >= 2 * cube.side) + to_int(row >= 3 * cube.side) + to_int(row >= 4 * cube.side) + to_int(row >= 5 * cube.side);
}

// The place of a pixel, if its face lies `depth` from the centre.
FORMULA Offset offset_of(Cube cube, int column, int row, int depth) {
  int face = face_of(cube, row), sense = 1 - 2 * (face & 1);
  int right = 2 * column + 1 - cube.side, down = 2 * (row - face * cube.side) + 1 - cube.side;
  Offset offset;
  offset.x = face < 2 ? sense * depth : face < 4 ? right : sense * right;
  offset.y = face >> 1 == 1 ? sense * depth : -down;
  offset.z = face < 2 ? -sense * right : face < 4 ? sense * down : sense * depth;
  return offset;
}

FORMULA float rounded_if(int is_nearest, float at) {
  precise float nudged = at + 0.5f;
  return either(is_nearest != 0, round_down(nudged), at);
}

// The source is an equirectangular panorama, with +Z in its middle and +Y at its top.
KERNEL(cube_faces, Cube, 1) {
  Offset offset = offset_of(p, p.first_x + x, p.first_y + y, p.side);
  float level = square_root(to_float(offset.x * offset.x + offset.z * offset.z));
  precise float u = (0.5f + angle_of(to_float(offset.x), to_float(offset.z)) * 0.159154943f) * to_float(p.across.pixels) - 0.5f;
  precise float v = (0.5f - angle_of(to_float(offset.y), level) * 0.318309886f) * to_float(p.down.pixels) - 0.5f;
  return bilinear(source_numbered(0), between_copies(p.across, rounded_if(p.is_nearest, u)), between_copies(p.down, rounded_if(p.is_nearest, v)));
}

// Gives the pixels that meet at an edge or a corner their mean. With the faces moved half a pixel inwards, such
// pixels have the same place.
KERNEL(cube_edges, Cube, 1) {
  int last = p.side - 1;
  Offset offset = offset_of(p, p.first_x + x, p.first_y + y, last);
  precise float sum = 0.0f, count = 0.0f;
  UNROLLED for (int face = 0; face < 6; face++) {
    int sense = 1 - 2 * (face & 1), depth = sense * (face < 2 ? offset.x : face < 4 ? offset.y : offset.z);
    int right = face < 2 ? -sense * offset.z : face < 4 ? offset.x : sense * offset.x;
    int down = face >> 1 == 1 ? sense * offset.z : -offset.y;
    float value = source_far(0, (right + last) >> 1, face * p.side + ((down + last) >> 1));
    sum = flushed(sum + either(depth == last, flushed(value), 0.0f));
    count = count + either(depth == last, 1.0f, 0.0f);
  }
  precise float mean = sum * either(count == 3.0f, 0.333333343f, either(count == 6.0f, 0.166666672f, either(count == 2.0f, 0.5f, 1.0f)));
  return flushed(mean);
}
