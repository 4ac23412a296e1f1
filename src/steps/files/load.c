#include "steps/files/load.h"

#include "steps/files/native/load.h"

#include "device/cpu/glsl.h"

#include "files/unpack_byte.glsl"

static void place_load(const Node *node, const Placement *at, void *params) {
  const Raster *raster = node->data;
  Load *load = params;
  const size_t slice_bytes = raster->slices > 1 ? raster_bytes(raster) / (size_t)raster->slices : 0;
  load->samples = (const char *)raster->samples + slice_bytes * (size_t)at->slice +
                  load->first * raster->depth / 8;
  load->x = at->rect.x;
  load->y = at->rect.y;
}

// The largest centred part of the file that has the picture's aspect ratio, to the nearest pixel.
static Rect covering_part(Size file, Size picture) {
  const int64_t width = (2 * file.height * picture.width + picture.height) / (2 * picture.height);
  const int64_t height = (2 * file.width * picture.height + picture.width) / (2 * picture.width);
  const Size part = {clamp(width, 1, file.width), clamp(height, 1, file.height)};
  return (Rect){(file.width - part.width) / 2, (file.height - part.height) / 2, part.width,
                part.height};
}

// A file does not tile along an axis on which it is cropped.
static Edges find_edges(const Picture *picture, const Raster *raster, int fit, Rect part,
                        int axis) {
  const bool is_whole = axis == 0 ? part.width == raster->width : part.height == raster->height;
  const bool tiles =
      fit != FIT_PLACE && (picture->says_seamless || (raster->tiles[axis] && is_whole));
  return fit == FIT_REPEAT || (picture->seamless && tiles) ? EDGES_CONTINUE : EDGES_END;
}

// `node` has all but its parameters, and `load` describes the first channel.
static const Node *load_channel(Graph *graph, Node node, Load load, int channel) {
  static const Kernel unpack = {KERNEL_OF(unpack_byte), .kind = NODE_POINTWISE, .cost = 0.15};
  const Raster *raster = node.data;
  const int largest = raster->depth == 32 ? 0 : (1 << raster->depth) - 1;
  load.packs = raster->depth == 8 && raster->channels >= 3 && channel < 3;
  node.params = &load;
  if (load.packs)
    return graph_add(graph, (Node){&unpack, &(UnpackByte){8 * channel}, .input_count = 1,
                                   .inputs = {{graph_add(graph, node)}}, .sample_steps = largest});
  load.first += channel;
  node.sample_steps = largest;
  return graph_add(graph, node);
}

Image load_channels(Graph *graph, const Raster *raster, const InputOptions *options) {
  static const Kernel kernel = {KERNEL_OF(load), .kind = NODE_LOCAL, .params_size = sizeof(Load),
                                .cost = 0.5, .place = place_load};
  const Picture *picture = &graph->picture;
  const Size file = {raster->width, raster->height};
  const Rect part =
      options->fit == FIT_COVER ? covering_part(file, picture->size) : size_rect(file);
  const bool repeats = options->fit == FIT_REPEAT;
  const int64_t top = options->flip ? file.height - 1 - part.y : part.y;
  const Load load = {.row_samples = (options->flip ? -file.width : file.width) * raster->channels,
                     .size = rect_size(part),
                     .period = repeats && picture->seamless ? picture->size : rect_size(part),
                     .first = (top * file.width + part.x) * raster->channels,
                     .pixel_samples = raster->channels,
                     .depth = raster->depth,
                     .wraps = picture->seamless || repeats};
  const Size size = repeats ? picture->size : load.size;
  const Lineage lineage = {{find_edges(picture, raster, options->fit, part, 0),
                            find_edges(picture, raster, options->fit, part, 1)},
                           raster->bits,
                           !raster->has_nan      ? HOLES_NONE
                           : raster->is_measured ? HOLES_IN_MEASUREMENTS
                                                 : HOLES_NAN,
                           raster->slices > 1 ? BIT(raster->layering) : 0};
  const Node *stored[MAX_CHANNELS] = {0};
  const Node node = {&kernel,      .data = raster,         .data_hash = raster->hash,
                     .size = size, .bound = raster->bound, .lineage = lineage};
  for (int i = 0; i < raster->channels; i++)
    stored[i] = load_channel(graph, node, load, i);

  Image image = {raster_has_alpha(raster) ? 4
                 : raster->channels == 1  ? 1
                                          : 3,
                 .meaning = raster->meaning, .is_from_grey_file = raster->is_grey};
  for (int i = 0; i < colour_channels(image); i++)
    image.nodes[i] = raster->is_grey ? stored[0]
                     : stored[i]     ? stored[i]
                                     : constant_of_size(graph, 0, size);
  if (image.channels == 4)
    image.nodes[3] =
        raster->is_opaque ? constant_of_size(graph, 1, size) : stored[raster->channels - 1];
  if (raster->exceeds_unit_range)
    image.units = raster->is_measured ? UNITS_MEASURED : UNITS_UNKNOWN;
  return image;
}
