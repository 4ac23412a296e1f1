#include "steps/files/lay_out.h"

#include "base/hash.h"
#include "device/workspace.h"

#include "device/cpu/glsl.h"

#include "files/crop.glsl"
#include "files/pad.glsl"

// ---- Cells ----

// The source's pixels that `count` pixels from `first` are copies of. Where cells overlap, the ends
// need not be the extremes.
static void find_sources(Padding padding, int64_t *first, int64_t *count) {
  const int start = (int)*first, last = (int)(*first + *count - 1);
  const int second_cell = (start / padding.padded_side + 1) * padding.padded_side;
  const int last_cell = last / padding.padded_side * padding.padded_side;
  *first = smaller(unpadded(padding, start), unpadded(padding, (int)smaller(second_cell, last)));
  *count = larger(unpadded(padding, last), unpadded(padding, (int)larger(last_cell - 1, start))) +
           1 - *first;
}

static Rect padding_footprint(const Node *node, Rect rect) {
  const Pad *pad = node->params;
  find_sources(pad->across, &rect.x, &rect.width);
  find_sources(pad->down, &rect.y, &rect.height);
  return rect;
}

static void place_padding(const Node *node, const Placement *at, void *params) {
  const Rect read = padding_footprint(node, at->rect);
  Pad *pad = params;
  pad->first_x = (int)at->rect.x;
  pad->first_y = (int)at->rect.y;
  pad->source_x = (int)read.x;
  pad->source_y = (int)read.y;
}

static const Node *pad_node(Graph *graph, const Node *input, const Pad *params, Size size) {
  static const Kernel kernel = {KERNEL_OF(pad), .kind = NODE_LOCAL, .cost = 2,
                                .place = place_padding, .footprint = padding_footprint};
  return graph_add(graph,
                   (Node){&kernel, params, .input_count = 1, .inputs = {{input}}, .size = size});
}

Image pad_to_blocks(Graph *graph, Image image, const Layout *layout) {
  const Size cell = layout_slice_size(layout), plane = image.nodes[0]->size;
  const int side = codec_side(layout->codec);
  const Size padded = {round_up(cell.width, side), round_up(cell.height, side)};
  const Pad params = {.across = {(int)cell.width, (int)padded.width, 0, (int)cell.width},
                      {(int)cell.height, (int)padded.height,
                       layout->flipped ? (int)(padded.height - cell.height) : 0, (int)cell.height}};
  const Size size = {plane.width / cell.width * padded.width,
                     plane.height / cell.height * padded.height};
  for (int i = 0; i < image.channels && !size_equals(cell, padded); i++)
    image.nodes[i] = pad_node(graph, image.nodes[i], &params, size);
  return image;
}

// ---- Sections ----

static Rect crop_footprint(const Node *node, Rect rect) {
  const Rect *region = node->data;
  return (Rect){region->x + rect.x, region->y + rect.y, rect.width, rect.height};
}

static const Node *crop_node(Graph *graph, const Node *input, const Rect *region, Size plane) {
  static const Kernel kernel = {KERNEL_OF(crop), .kind = NODE_LOCAL, .cost = 0.2,
                                .footprint = crop_footprint};
  const Node *cropped =
      graph_add(graph, (Node){&kernel, &(Crop){0}, .data = region,
                              .data_hash = hash_bytes(0, region, sizeof *region), .input_count = 1,
                              .inputs = {{input}}, .size = rect_size(*region),
                              .lineage = {{EDGES_END, EDGES_END}}});
  if (size_equals(plane, rect_size(*region)))
    return cropped;
  const Rect first = section_rect(&graph->picture, *region, 0);
  const int width = (int)first.width, height = (int)first.height,
            overlap = (int)graph->picture.overlap;
  return pad_node(
      graph, cropped,
      &(Pad){.across = {width, width, 0, width - overlap}, {height, height, 0, height - overlap}},
      plane);
}

Size plane_of(const Graph *graph, Size file) {
  const Size sections = graph->picture.sections;
  return (Size){file.width * sections.width, file.height * sections.height};
}

Image lay_out_sections(Graph *graph, Image image, Rect region) {
  const Size section = rect_size(section_rect(&graph->picture, region, 0)),
             plane = plane_of(graph, section);
  // No crop is needed if the region is the whole image. But a level of one pixel is not resampled,
  // so without a crop the node that it carries would be the output's own, which other outputs may
  // read.
  if (rect_equals(region, size_rect(plane)) && size_equals(image.nodes[0]->size, plane) &&
      size_area(section) > 1)
    return image;
  const Rect *kept = graph_copy(graph, &region, sizeof region);
  for (int i = 0; i < image.channels; i++)
    image.nodes[i] = crop_node(graph, image.nodes[i], kept, plane);
  if (image.tile_ids)
    image.tile_ids = crop_node(graph, image.tile_ids, kept, plane);
  return image;
}

// ---- Slices ----

// Spare cells are 0.
static void copy_slices(Workspace *space) {
  const Size cell = space->node->inputs[0].node->size;
  const int64_t columns = space->size.width / cell.width, slices = space->node->reads.count;
  const int64_t cells = columns * (space->size.height / cell.height);
  Map spare = cells > slices ? map_of_value(space, cell, 0) : NULL;
  for (int64_t i = 0; i < cells && !workspace_is_over(space); i++) {
    const View from = spare && i >= slices ? (View){spare->buffer} : workspace_input(space, 0, i);
    const View to = {launch_result(space->launch, 0), i % columns * cell.width,
                     i / columns * cell.height};
    if (to.buffer)
      space->device->functions->copy(space->device, from, to, cell);
  }
}

static const Node *flat_node(Graph *graph, const Node *input, int64_t columns) {
  static const Kernel kernel = {
      .name = "lay out", .kind = NODE_GLOBAL, .cost = 0.5, .outputs = 1, .algorithm = copy_slices};
  const Size size = {input->size.width * columns,
                     input->size.height * divide_up(input->slices, columns)};
  return graph_add(graph, (Node){&kernel, .input_count = 1, .inputs = {{input}}, .size = size,
                                 .slices = 1, .reads = {0, input->slices}});
}

Image lay_out_slices(Graph *graph, Image image, int64_t columns) {
  for (int i = 0; i < image.channels; i++)
    image.nodes[i] = flat_node(graph, image.nodes[i], columns);
  if (image.tile_ids)
    image.tile_ids = flat_node(graph, image.tile_ids, columns);
  return image;
}
