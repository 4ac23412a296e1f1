// The tuned version of sites.glsl for warped 2D noise. A block of pixels lands on a small patch of each
// lattice, which is loaded into shared memory once, as in src/steps/noise/native/warped.h. If a patch is too
// large, each pixel looks up its own lattice points.
#ifndef STYLE
#define STYLE Style(KIND_SIMPLEX, FEATURE_F1, 0, 1, 0, 2, 2, 1, 1, 0, 0, 0)
#define LATTICES 2
#endif
#include "noise/sites.glsl"
#include "lib/store.glsl"

#define THREADS 256
#define LINES (PATCHED_COLUMNS + PATCHED_ROWS) // A block's columns, and then its rows.
#define MOST_PATCHES (8 * LATTICES)                // The patches of finer octaves would seldom fit.
#define POINTS 1024
#define FIELD_STEPS 65536.0

layout(local_size_x = THREADS) in;

shared ivec2 least_field, most_field; // The warp fields' range in this block, times FIELD_STEPS.

// By patch and line. The top 8 bits count cells from the block's first cell, and the low 24 are the fraction.
shared uint places[MOST_PATCHES * LINES];
shared int furthest[MOST_PATCHES * 2];

// By patch: xy is its size, or 0 if it did not fit; z is its first index in `points`; and w is the index
// where the window of the block's first cell starts.
shared ivec4 patches[MOST_PATCHES];
shared vec2 points[POINTS];

ivec2 corner() {
  return ivec2(gl_WorkGroupID.xy) * ivec2(PATCHED_COLUMNS, PATCHED_ROWS);
}

ivec2 block_pixel(int index) {
  return min(corner() + ivec2(index % PATCHED_COLUMNS, index / PATCHED_COLUMNS), extent - 1);
}

vec2 field_at(ivec2 pixel) {
  return vec2(source(0, pixel.x, pixel.y), source(1, pixel.x, pixel.y));
}

#define LATTICE(index) p.octaves[(index) / LATTICES].lattices[(index) % LATTICES]

Axis axis_of(int index, int axis) {
  return axis == 0 ? LATTICE(index).x : LATTICE(index).y;
}

Place line_place(Axis along, int axis, int line) {
  int pixel = min(corner()[axis] + line, extent[axis] - 1);
  return place_of(along, pixel_number(axis == 0 ? p.columns : p.rows, pixel));
}

// Returns the smallest and the largest offset, in cells, that the warp can give a pixel of this block.
ivec2 warp_reach(Axis along, int axis) {
  return ivec2(floor_to_int(warp_offset(along, 0.0, float(least_field[axis]) / FIELD_STEPS)),
               floor_to_int(warp_offset(along, 1.0, float(most_field[axis] + 1) / FIELD_STEPS)));
}

// ---- The patches ----

void measure_fields(int thread) {
  ivec2 least = ivec2(1 << 20), most = -least;
  for (int i = thread; i < PATCHED_COLUMNS * PATCHED_ROWS; i += THREADS) {
    ivec2 steps = ivec2(floor(field_at(block_pixel(i)) * FIELD_STEPS));
    least = min(least, steps);
    most = max(most, steps);
  }
  atomicMin(least_field.x, least.x);
  atomicMin(least_field.y, least.y);
  atomicMax(most_field.x, most.x);
  atomicMax(most_field.y, most.y);
}

void place_line(int index, int line) {
  int axis = line < PATCHED_COLUMNS ? 0 : 1;
  Axis along = axis_of(index, axis);
  Place place = line_place(along, axis, line - axis * PATCHED_COLUMNS);
  int cells = cells_between(along.period, line_place(along, axis, 0), place);
  places[index * LINES + line] = uint(cells) << 24 | uint(place.fraction * 16777216.0);
  atomicMax(furthest[2 * index + axis], cells);
}

void lay_out_patches(int count) {
  for (int index = 0, used = 0; index < count; index++) {
    ivec2 across = warp_reach(axis_of(index, 0), 0), down = warp_reach(axis_of(index, 1), 1);
    ivec2 size = ivec2(furthest[2 * index] + across.y - across.x + style.columns,
                       furthest[2 * index + 1] + down.y - down.x + style.rows);
    if (max(size.x, size.y) > PATCH_SIDE || used + size.x * size.y > POINTS)
      size = ivec2(0);
    patches[index] = ivec4(size, used, used - down.x * size.x - across.x);
    used += size.x * size.y;
  }
}

void fill_point(int count, int at) {
  int index = 0;
  while (index + 1 < count && patches[index + 1].z <= at)
    index++;
  ivec4 area = patches[index];
  ivec2 lines = ivec2((at - area.z) % area.x, (at - area.z) / area.x);
  uint hash = 0u;
  for (int axis = 0; axis < 2; axis++) {
    Axis along = axis_of(index, axis);
    int cells = warp_reach(along, axis).x + lines[axis];
    hash ^= line_hash(along, shift_place(along, line_place(along, axis, 0), cells));
  }
  vec4 point = lattice_point(table, hash);
  points[at] = style.kind == KIND_VALUE ? point.ww : point.xy;
}

// ---- The pixels ----

Fold visit_patch(Fold fold, int index, ivec2 lines, vec2 field) {
  ivec4 area = patches[index];
  int first = area.w;
  vec2 fractions;
  for (int axis = 0; axis < 2; axis++) {
    uint place = places[index * LINES + axis * PATCHED_COLUMNS + lines[axis]];
    float offset = warp_offset(axis_of(index, axis), float(place & 0xFFFFFFu) / 16777216.0, field[axis]);
    int cells = floor_to_int(offset);
    fractions[axis] = offset_in_cell(offset, cells);
    first += (int(place >> 24) + cells) * (axis == 0 ? 1 : area.x);
  }
  for (int j = 0; j < style.rows; j++)
    for (int i = 0; i < style.columns; i++) {
      Site site = site_of(style, points[first + j * area.x + i].xyxx, line_offset(fractions.x, i, style.columns), 0.0);
      fold = visit_site(style, fold, site, line_offset(fractions.y, j, style.rows));
    }
  return fold;
}

void draw_pixel(ivec2 pixel) {
  vec2 field = field_at(pixel);
  uvec3 number = uvec3(pixel_number(p.columns, pixel.x), pixel_number(p.rows, pixel.y), 0u);
  float sum = first_sum(p.fold);
  for (int k = 0; k < p.octave_count; k++) {
    Fold fold = start_fold(style);
    for (int index = k * LATTICES; index < (k + 1) * LATTICES; index++)
      if (index < MOST_PATCHES && patches[index].x > 0)
        fold = visit_patch(fold, index, pixel - corner(), field);
      else
        fold = visit_lattice(fold, LATTICE(index), number, vec3(field, 0.5));
    sum = add_shaped(sum, end_fold(style, fold, p.octaves[k].scale, p.octaves[k].offset), p.fold);
  }
  store(pixel, sum);
}

void main() {
  int thread = int(gl_LocalInvocationID.x), count = min(p.octave_count * LATTICES, MOST_PATCHES);
  if (thread < 2 * MOST_PATCHES)
    furthest[thread] = 0;
  if (thread == 0) {
    least_field = ivec2(1 << 20);
    most_field = -least_field;
  }
  barrier();
  measure_fields(thread);
  for (int i = thread; i < count * LINES; i += THREADS)
    place_line(i / LINES, i % LINES);
  barrier();
  if (thread == 0)
    lay_out_patches(count);
  barrier();
  ivec4 last = patches[count - 1];
  for (int at = thread; at < last.z + last.x * last.y; at += THREADS)
    fill_point(count, at);
  barrier();
  // Threads beyond the rectangle's edge redraw the edge's pixels, which is harmless.
  for (int i = thread; i < PATCHED_COLUMNS * PATCHED_ROWS; i += THREADS)
    draw_pixel(block_pixel(i));
}
