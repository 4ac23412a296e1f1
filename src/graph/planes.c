#include "graph/planes.h"

#include "cpu/load.h"

enum { FARTHEST = 1 << 29 };

static void place_load(const Pass *pass, Rect rect, int64_t slice, void *params) {
  const Raster *raster = pass->data;
  Load *load = params;
  const size_t slice_bytes = raster->slices > 1 ? raster_bytes(raster) / (size_t)raster->slices : 0;
  load->samples = (const char *)raster->samples + slice_bytes * (size_t)slice +
                  load->channel * raster->depth / 8;
  load->x = rect.x;
  load->y = rect.y;
}

Pass load_pass(Graph *graph, const Raster *raster, int channel, bool flip) {
  static const Kernel kernel = {
      .cpu = CPU_LEVELS(load), .params_size = sizeof(Load), .place = place_load};
  const Load load = {.width = raster->width,
                     .height = raster->height,
                     .pixel_samples = raster->channels,
                     .channel = channel,
                     .depth = raster->depth,
                     .wraps = graph->picture.seamless,
                     .flip = flip};
  return (Pass){.kernel = &kernel, .params = graph_keep(graph, &load, sizeof load), .data = raster};
}

// As in shaders/extract.glsl.
typedef struct {
  int channel, width, height, first_x, first_y, wraps, cell_x, cell_y;
} Extract;

static int first_pixel(int64_t at, int side, bool wraps) {
  return side == 0 ? 0 : (int)(wraps ? modulo(at, side) : larger(-FARTHEST, smaller(at, FARTHEST)));
}

// The pass's data is the picture, if it reads an atlas.
static void place_extract(const Pass *pass, Rect rect, int64_t slice, void *params) {
  Extract *extract = params;
  const Rect cell = pass->data ? atlas_cell(pass->data, slice) : (Rect){0};
  extract->cell_x = (int)cell.x;
  extract->cell_y = (int)cell.y;
  extract->first_x = first_pixel(rect.x, extract->width, extract->wraps);
  extract->first_y = first_pixel(rect.y, extract->height, extract->wraps);
}

Pass extract_pass(Graph *graph, int plane, bool whole, int channel) {
  static const Kernel kernel = {
      .shader = "extract.glsl", .params_size = sizeof(Extract), .place = place_extract};
  const Size held = whole ? graph->picture.size : (Size){0};
  const Extract params = {channel, (int)held.width, (int)held.height,
                          .wraps = graph->picture.seamless};
  return (Pass){.kernel = &kernel,
                .params = graph_keep(graph, &params, sizeof params),
                .input_count = 1,
                .inputs = {{.plane = plane, .whole = whole}}};
}

Image add_drawn_image(Graph *graph, Pass pass, int channels) {
  const int drawn = graph_add(graph, pass);
  Image image = {.channels = channels};
  for (int i = 0; i < channels; i++) {
    Pass extract = extract_pass(graph, drawn, pass.whole, i);
    extract.data = pass.every_slice ? &graph->picture : NULL;
    image.planes[i] = graph_add(graph, extract);
  }
  graph->needs_gl = true;
  return image;
}

static void place_last(const Pass *pass, Rect rect, int64_t slice, void *params) {
  (void)slice;
  place_extract(pass, rect, ((const Picture *)pass->data)->slices - 1, params);
}

Image last_slice(Graph *graph, Image drawn) {
  static const Kernel kernel = {
      .shader = "extract.glsl", .params_size = sizeof(Extract), .place = place_last};
  for (int i = 0; i < drawn.channels && !graph->exhausted; i++) {
    Pass pass = *graph_pass(graph, drawn.planes[i]);
    pass.kernel = &kernel;
    drawn.planes[i] = graph_add(graph, pass);
  }
  return drawn;
}
