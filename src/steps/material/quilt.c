// Efros and Freeman, "Image quilting for texture synthesis and transfer" (2001), on a torus: the
// last patch of each row must also match the first, and so must the last row. Each patch depends on
// those before it, so this runs on the CPU.
//
// Rows of bricks can close round the torus only if it holds a whole number of them. So the quilt is
// made at such a size, and then fitted to the picture by repeating or dropping a few lines.
#include "steps/material/quilt.h"

#include "device/cpu/host.h"
#include "plan/algorithm.h"
#include "steps/material/rhythm.h"

#include "base/glsl.h"

#include "lib/period.glsl"

typedef struct {
  Random random;
  int patch;
  int channels; // Of the guide. Any further input marks the unwanted pixels.
} Quilting;

// The patches along one axis. Each covers its share of the picture, and a margin on both sides.
typedef struct {
  int pixels, count, margin;
} Course;

typedef struct {
  const Workspace *space;
  Course across, down;
  PatchSearch search;
  Guide canvas;
  uint8_t *known, *is_new; // Of one patch.
  int *costs;
  uint16_t (*places)[2]; // For each pixel of the canvas, its column and row in the source.
} Quilt;

// A third of a patch overlaps each of its neighbours.
static Course lay_course(int64_t pixels, int patch) {
  const int count = (int)larger(divide_up(pixels, patch - patch / 6 * 2), smaller(pixels, 2));
  return (Course){(int)pixels, count, (int)smaller(patch / 6, pixels / count / 2)};
}

static int patch_start(Course course, int index) {
  return (int)((int64_t)index * course.pixels / course.count);
}

// ---- The source ----

// Stretches each channel over the range of a byte. NaN becomes 0.
static void load_channel(HostPixels from, Guide to, int channel) {
  float least = INFINITY, most = -INFINITY;
  for (int y = 0; y < to.height; y++)
    for (const float *next = host_row(from, y); next < host_row(from, y) + to.width; next++) {
      least = *next < least && isfinite(*next) ? *next : least;
      most = *next > most && isfinite(*next) ? *next : most;
    }
  const double range = (double)most - least, scale = range > 1e-20 ? 255.99 / range : 0;
  for (int y = 0; y < to.height; y++)
    for (int x = 0; x < to.width; x++) {
      const float value = host_row(from, y)[x];
      guide_at(to, x, y)[channel] =
          isfinite(value) ? (uint8_t)(((double)value - least) * scale) : 0;
    }
}

static int spread_of(Guide grey) {
  const int64_t count = (int64_t)grey.width * grey.height;
  int64_t sum = 0, squares = 0;
  for (int64_t i = 0; i < count; i++) {
    sum += grey.bytes[i];
    squares += grey.bytes[i] * grey.bytes[i];
  }
  return (int)larger(2 * (squares - sum / count * sum) / count, 1);
}

static Guide new_guide(Workspace *space, Size size, int channels) {
  const size_t bytes = (size_t)(size.width * size.height * channels) + COARSE_ROW;
  return (Guide){workspace_memory(space, bytes, 1), (int)size.width, (int)size.height, channels};
}

static const int *sum_unwanted(Workspace *space, HostPixels marks, Size size) {
  const int64_t stride = size.width + 1;
  int *sums = workspace_memory(space, (size_t)(stride * (size.height + 1)), sizeof *sums);
  for (int64_t y = 0; sums && y < size.height; y++) {
    int in_row = 0;
    for (int64_t x = 0; x < size.width; x++) {
      in_row += host_row(marks, y)[x] > 0;
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + in_row;
    }
  }
  return sums;
}

static PatchSearch start_search(Workspace *space, const Quilting *params) {
  const Size size = space->node->inputs[0].node->size;
  const int factor = (int)divide_up(params->patch, COARSE_SIDE), side = params->patch / 4;
  PatchSearch search = {
      new_guide(space, size, params->channels),
      factor,
      new_guide(space, (Size){size.width / factor, size.height / factor}, 1),
      .use_side = side,
      .uses = workspace_memory(space, (size_t)((size.width / side + 1) * (size.height / side + 1)),
                               sizeof(int)),
      .random = params->random};
  if (space->failed)
    return search;
  for (int i = 0; i < search.source.channels; i++)
    load_channel(host_input(space, i, 0), search.source, i);
  if (space->node->input_count > params->channels)
    search.unwanted = sum_unwanted(space, host_input(space, params->channels, 0), size);
  shrink_guide(search.source, factor, search.coarse);
  search.spread = spread_of(search.coarse);
  return search;
}

// ---- The patches ----

static void copy_pixel(uint8_t *to, const uint8_t *from, int channels) {
  for (int i = 0; i < channels; i++)
    to[i] = from[i];
}

// Returns false if every patch that was tried has unwanted pixels.
static bool lay_patch(Quilt *quilt, int column, int row) {
  const Course across = quilt->across, down = quilt->down;
  const int left = patch_start(across, column) - across.margin;
  const int top = patch_start(down, row) - down.margin;
  const Guide known = {quilt->known, patch_start(across, column + 1) + across.margin - left,
                       patch_start(down, row + 1) + down.margin - top, quilt->canvas.channels};
  const Surroundings around = {
      known, 2 * across.margin * (column > 0), 2 * across.margin * (column == across.count - 1),
      2 * down.margin * (row > 0), 2 * down.margin * (row == down.count - 1)};
  for (int y = 0; y < known.height; y++)
    for (int x = 0; x < known.width; x++)
      copy_pixel(guide_at(known, x, y),
                 guide_at(quilt->canvas, wrap_once(left + x, across.pixels),
                          wrap_once(top + y, down.pixels)),
                 known.channels);
  const Origin from = find_patch(&quilt->search, &around);
  cut_patch(quilt->search.source, from, &around, quilt->is_new, quilt->costs);
  for (int y = 0; y < known.height; y++)
    for (int x = 0; x < known.width; x++) {
      if (!quilt->is_new[y * known.width + x])
        continue;
      const int i = wrap_once(left + x, across.pixels), j = wrap_once(top + y, down.pixels);
      copy_pixel(guide_at(quilt->canvas, i, j),
                 guide_at(quilt->search.source, from.x + x, from.y + y), known.channels);
      uint16_t *place = quilt->places[(int64_t)j * across.pixels + i];
      place[0] = (uint16_t)(from.x + x);
      place[1] = (uint16_t)(from.y + y);
    }
  return count_unwanted(&quilt->search, known, from) == 0;
}

// Every slice is cut as the first is, so a flipbook stays coherent.
static bool store_row(void *context, int64_t item, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Quilt *quilt = context;
  const Size size = quilt->space->size;
  const int64_t y = item % size.height, width = quilt->across.pixels;
  const int64_t first = y * quilt->down.pixels / size.height * width,
                step = (width << 32) / size.width;
  for (int axis = 0; axis < 2; axis++) {
    float *row = host_row(host_result(quilt->space, axis, item / size.height), y);
    for (int64_t x = 0; x < size.width; x++)
      row[x] = quilt->places[first + (x * step >> 32)][axis];
  }
  return true;
}

static void make_quilt(Workspace *space) {
  const Quilting *params = space->node->params;
  const int patch = params->patch, channels = params->channels;
  const PatchSearch search = start_search(space, params);
  double *profile = workspace_memory(
      space, (size_t)larger(search.source.width, search.source.height), sizeof *profile);
  if (!profile)
    return;
  const Size size = {length_in_rhythm(search.source, 0, space->size.width, profile),
                     length_in_rhythm(search.source, 1, space->size.height, profile)};
  const size_t area = (size_t)patch * (size_t)patch;
  Quilt quilt = {space,
                 lay_course(size.width, patch),
                 lay_course(size.height, patch),
                 search,
                 new_guide(space, size, channels),
                 workspace_memory(space, area, (size_t)channels),
                 workspace_memory(space, area, 1),
                 workspace_memory(space, area, sizeof(int)),
                 workspace_memory(space, (size_t)(size.width * size.height), sizeof *quilt.places)};
  const int64_t count = (int64_t)quilt.across.count * quilt.down.count;
  for (int64_t i = 0; i < count && !workspace_is_over(space); i++) {
    if (!lay_patch(&quilt, (int)(i % quilt.across.count), (int)(i / quilt.across.count)))
      workspace_fail(space,
                     "no patch of %d pixels fits between the masked or erased parts; lower patch=, "
                     "or tile-photo's shift=",
                     patch);
    workspace_count_step(space, i + 1, count);
  }
  host_run(space, store_row, &quilt, space->size.height * space->slices);
}

Image add_quilt(Graph *graph, Image guide, const Node *unwanted, int patch, Random random) {
  // The cost is understated, because this runs only on the CPU and must not make the engine start a
  // GPU.
  static const Kernel kernel = {.name = "quilt",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Quilting),
                                .cost = 5,
                                .outputs = 2,
                                .algorithm = make_quilt,
                                .needs = NEEDS_CPU};
  Node node = {&kernel, &(Quilting){random, patch, guide.channels}, .bound = MAX_MAP_SIDE,
               .lineage = {{EDGES_CONTINUE, EDGES_CONTINUE}}};
  for (int i = 0; i < guide.channels; i++)
    add_steering_input(&node, guide.nodes[i]);
  if (unwanted)
    add_steering_input(&node, unwanted);
  const double sources = size_area(guide.nodes[0]->size) / size_area(graph->picture.size);
  const Image places =
      add_algorithm(graph, node, (MapCounts){2.5 + (unwanted ? 3 : 2) * sources, .results = 2});
  return place_image(graph, places.nodes[0], places.nodes[1]);
}
