// Chooses the sizes of a sweep's tiles, bands and strips. Only speed and memory depend on the first
// two.
#include <inttypes.h>
#include <stdlib.h>

#include "job/sweep.h"

#define MEGABYTE (INT64_C(1) << 20)

enum {
  STRIP_PIXELS = 1 << 18,
  CPU_TILE_WIDTH = 512,
  CPU_TILE_PIXELS = 1 << 16,      // A few such planes fit a core's second-level cache.
  SOFTWARE_TILE_PIXELS = 1 << 20, // Enough to hide llvmpipe's cost for each draw.
  HARDWARE_TILE_PIXELS = 1 << 26,
  KEPT_PIXELS = 1 << 24, // The largest picture that is made one tile in order to keep it.
  SMALLEST_TILE = 16,
};

// What the passes of one tile add up to.
typedef struct {
  int64_t reach_x, reach_y;
  int planes;   // The most that are alive at once.
  int channels; // The most that a target has.
  bool costly, whole;
} Load;

static Load find_load(const Sweep *sweep) {
  const Graph *graph = sweep->run->graph;
  Load load = {.planes = 1, .channels = 1};
  int alive = 0;
  for (int plane = 0; plane < graph_pass_count(graph); plane++) {
    const Need *need = &sweep->needs[plane];
    const Pass *pass = graph_pass(graph, plane);
    if (!need->users || need->kept)
      continue;
    load.reach_x = larger(load.reach_x, need->reach_x);
    load.reach_y = larger(load.reach_y, need->reach_y);
    load.costly |= pass->kernel->costly;
    load.whole |= pass->whole;
    alive += pass->kernel->rgba ? MAX_CHANNELS : 1;
    load.planes = (int)larger(load.planes, alive);
    for (int i = 0; i < pass->input_count; i++)
      alive -= alive > 1 && sweep->needs[pass->inputs[i].plane].last_user == plane;
  }
  for (int i = 0; i < sweep->target_count; i++)
    load.channels = (int)larger(load.channels, sweep->targets[i].image.channels);
  return load;
}

// The bytes that planes may take on the device.
static int64_t memory_budget(const Device *device) {
  return device->gl && device->gl->memory ? device->gl->memory / 8 : 256 * MEGABYTE;
}

// The side at which a margin of `reach` is a small share of the work, while memory stays bearable.
static int64_t side_for_reach(int64_t reach) {
  return larger(smaller(8 * reach, 4096), 2 * reach);
}

// The size of equal pieces, each about `most` long, that make up `length`.
static int64_t even_piece(int64_t length, int64_t most, int64_t multiple) {
  return smaller(length, round_up(divide_up(length, divide_up(length, most)), multiple));
}

static bool is_one_tile_wide(const Sweep *sweep, int64_t tile_width) {
  return sweep->canvas.slices == 1 && tile_width == sweep->canvas.region.width;
}

static Size preferred_tile(const Sweep *sweep, const Load *load) {
  const Device *device = &sweep->run->device;
  const Rect region = sweep->canvas.region;
  if (device->work_tile != AUTO)
    return (Size){smaller(region.width, larger(device->work_tile, load->reach_x)),
                  smaller(region.height, larger(device->work_tile, load->reach_y))};

  int64_t width = CPU_TILE_WIDTH, pixels = CPU_TILE_PIXELS;
  if (device->gl) {
    width = device->gl->max_side / load->channels;
    pixels = device->gl->software
                 ? SOFTWARE_TILE_PIXELS
                 : smaller(HARDWARE_TILE_PIXELS, memory_budget(device) / 4 / load->planes);
  }
  width = even_piece(region.width, larger(width, side_for_reach(load->reach_x)), SMALLEST_TILE);
  int64_t height = divide_up(pixels, width), for_reach = side_for_reach(load->reach_y);
  // A shelf of several tiles waits in memory as one band.
  if (sweep->row_bytes && !(device->gl && is_one_tile_wide(sweep, width))) {
    height = smaller(height, divide_up(16 * MEGABYTE, (int64_t)sweep->row_bytes));
    for_reach = smaller(for_reach, 512 * MEGABYTE / (int64_t)sweep->row_bytes);
  }
  return (Size){width, even_piece(region.height, larger(height, for_reach), 1)};
}

// A measured picture that is one tile is not computed again for the steps after it.
static bool may_keep(const Sweep *sweep, const Load *load) {
  const Rect region = sweep->canvas.region;
  const Run *run = sweep->run;
  return sweep->measurement && !sweep->measurement->gathered && !sweep->measurement->simulates &&
         sweep->canvas.slices == 1 && (sweep->measurement->next || run->graph->outputs) &&
         region.width * region.height <=
             (memory_budget(&run->device) - run->kept_bytes) / 4 / load->channels;
}

// The longest sides of any plane that the tile needs.
static Size largest_plane(const Sweep *sweep, const Load *load, Size tile, Plane *planes) {
  const Graph *graph = sweep->run->graph;
  find_rects(sweep, (Rect){0, 0, tile.width, tile.height}, 0, planes);
  Size largest = {tile.width * (sweep->measurement ? 1 : load->channels), tile.height};
  for (int plane = 0; plane < graph_pass_count(graph); plane++) {
    const Pass *pass = graph_pass(graph, plane);
    for (int i = 0;
         !rect_is_empty(planes[plane].rect) && !planes[plane].borrowed && i < pass->input_count;
         i++) {
      const Rect read = input_rect(&graph->picture, &pass->inputs[i], planes[plane].rect);
      largest = (Size){larger(largest.width, read.width), larger(largest.height, read.height)};
    }
  }
  return largest;
}

// Halves the tile until every plane fits the device, and gives the largest.
static bool fit_tile(const Sweep *sweep, const Load *load, Size *tile, Size *largest,
                     Error *error) {
  const GlInfo *gl = sweep->run->device.gl;
  const int64_t limit = gl ? gl->max_side : MAX_PLANE_SIDE;
  const Size picture = sweep->run->graph->picture.size;
  if (load->whole && larger(picture.width, picture.height) > limit)
    return refuse(error,
                  "--preview, and a shader that reads images, need the whole picture at once, and "
                  "the device's images end at %" PRId64 " a side",
                  limit);
  Plane *planes = new_planes(sweep->run->graph);
  if (!planes)
    return fail_memory(error);
  for (;;) {
    *largest = largest_plane(sweep, load, *tile, planes);
    int64_t *side = largest->width > limit    ? &tile->width
                    : largest->height > limit ? &tile->height
                                              : NULL;
    if (!side || *side <= SMALLEST_TILE)
      break;
    *side = divide_up(*side, 2);
  }
  free(planes);
  return larger(largest->width, largest->height) <= limit ||
         refuse(error,
                "the filters together read %" PRId64 " pixels around each one, and the device's "
                "images end at %" PRId64 " a side; lower them%s",
                larger(load->reach_x, load->reach_y), limit, gl ? ", or try --backend cpu" : "");
}

static int64_t strip_rows(int64_t width) {
  int64_t rows = 1;
  while (2 * rows * width <= STRIP_PIXELS)
    rows *= 2;
  return rows;
}

// Each band costs a wait, and pixel buffers are slow to allocate. So a small picture gets small
// ones, and the largest come only once a long batch has earned them.
static int64_t readback_rows(const Sweep *sweep) {
  const int64_t row = (int64_t)sweep->row_bytes, strip = sweep->tiling.strip_rows;
  const int64_t picture = row * canvas_height(&sweep->canvas);
  const int64_t bytes = sweep->engine->bytes_read > 4096 * MEGABYTE
                            ? smaller(picture / 4, 16 * MEGABYTE)
                            : smaller(picture / 16, 4 * MEGABYTE);
  return divide_up(larger(bytes, MEGABYTE), row * strip) * strip;
}

// Reading a texture cannot overlap the kernels. --bench still does so, to time the two apart.
static bool may_stream(const Sweep *sweep) {
  const Run *run = sweep->run;
  const int plane = sweep->targets[0].image.planes[0];
  return run->device.gl->streams && run->device.stage == STAGE_COMPUTE && run->mode != RUN_STAGES &&
         sweep->target_count == 1 && sweep->needs[plane].depth == 8 &&
         graph_pass(run->graph, plane)->streams && sweep->canvas.region.width % 4 == 0;
}

// Samples that go to their files as they are need no strips, and take fewer writes without.
static bool is_encoded(const Sweep *sweep) {
  for (const Target *target = sweep->targets; target < sweep->targets + sweep->target_count;
       target++)
    if (sweep->measurement || target->writer.format->encode ||
        target->writer.layout.depth != target->layout.depth)
      return true;
  return false;
}

static void choose_ring(Sweep *sweep, const Load *load, Size largest) {
  Tiling *tiling = &sweep->tiling;
  const Device *device = &sweep->run->device;
  const int64_t strips =
      divide_up(smaller(tiling->band_rows, canvas_height(&sweep->canvas)), tiling->strip_rows);
  const int64_t samples =
      (int64_t)sweep->row_bytes * smaller(tiling->band_rows, canvas_height(&sweep->canvas));
  if (device->gl) {
    // One band is being read, one appended, and the rest keep the encoders busy.
    const int64_t wanted = 3 + (is_encoded(sweep) ? divide_up(device->threads, strips) : 0);
    tiling->ring_depth = (int)larger(2, smaller(wanted, 128 * MEGABYTE / larger(samples, 1)));
    return;
  }
  const int64_t band_bytes = 2 * samples + largest.width * largest.height * 4 * load->planes;
  tiling->ring_depth =
      (int)larger(1, smaller(2 * device->threads, 128 * MEGABYTE / larger(band_bytes, 1)));
  const int64_t bands = divide_up(canvas_height(&sweep->canvas), tiling->band_rows);
  tiling->split = smaller(bands, tiling->ring_depth) < 2 * (int64_t)device->threads;
}

bool choose_tiling(Sweep *sweep, Error *error) {
  const Load load = find_load(sweep);
  const Rect region = sweep->canvas.region;
  const Device *device = &sweep->run->device;
  Tiling *tiling = &sweep->tiling;
  tiling->strip_rows = sweep->measurement ? 1 : strip_rows(canvas_width(&sweep->canvas));

  Size tile = preferred_tile(sweep, &load), largest;
  if (may_keep(sweep, &load) && load.costly && device->work_tile == AUTO &&
      region.width * region.height <= KEPT_PIXELS)
    tile = (Size){region.width, region.height};
  if (tile.height > tiling->strip_rows)
    tile.height = smaller(region.height, round_up(tile.height, tiling->strip_rows));
  if (!fit_tile(sweep, &load, &tile, &largest, error))
    return false;
  sweep->keep =
      may_keep(sweep, &load) && tile.width == region.width && tile.height == region.height;

  tiling->tile_width = tile.width;
  tiling->tile_height = tile.height;
  tiling->shelf_rows = tiling->band_rows = round_up(tile.height, tiling->strip_rows);
  if (device->gl && !sweep->measurement && is_one_tile_wide(sweep, tile.width) &&
      tile.height >= smaller(tiling->shelf_rows, region.height)) {
    tiling->band_rows = smaller(tiling->shelf_rows, readback_rows(sweep));
    tiling->streams = may_stream(sweep);
  }
  if (tiling->streams)
    tiling->tile_height = tiling->shelf_rows = tiling->band_rows;
  if (!is_encoded(sweep))
    tiling->strip_rows = tiling->band_rows;
  choose_ring(sweep, &load, largest);
  return true;
}
