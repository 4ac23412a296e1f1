// Builds a texture's mipmaps. Each level is an area average of the one before. The values that pass
// from level to level stay in linear light and weighted by alpha, and normals stay unnormalised.
// Each level converts only its own copy for storage.
#include <assert.h>

#include "base/hash.h"
#include "io/texture_format.h"
#include "steps/files/texture.h"
#include "steps/filter/alpha.h"
#include "steps/filter/resample.h"

#include "device/cpu/glsl.h"

#include "files/crop.glsl"
#include "files/merge_slices.glsl"

// ---- The first level ----

typedef struct {
  Rect first;      // The first section.
  int64_t overlap; // The pixels that neighbouring sections share.
} Sections;

static Rect crop_footprint(const Node *node, Rect rect) {
  const Sections *sections = node->data;
  const Rect first = sections->first;
  rect.x += first.x - divide_down(rect.x, first.width) * sections->overlap;
  rect.y += first.y - divide_down(rect.y, first.height) * sections->overlap;
  return rect;
}

static const Node *crop_node(Graph *graph, const Node *input, const Sections *sections,
                             Size plane) {
  static const Kernel kernel = {KERNEL_OF(crop), .kind = NODE_LOCAL, .cost = 0.2,
                                .footprint = crop_footprint};
  return graph_add(graph, (Node){&kernel, &(Crop){0}, .data = sections,
                                 .data_hash = hash_bytes(0, sections, sizeof *sections),
                                 .input_count = 1, .inputs = {{input}}, .size = plane});
}

static Size plane_of(const Graph *graph, Size file) {
  const Size sections = graph->picture.sections;
  return (Size){file.width * sections.width, file.height * sections.height};
}

// Crops the output's region, and places the sections of --tiles side by side without overlap.
static Image lay_out_sections(Graph *graph, const Output *output) {
  const Sections sections = {section_rect(&graph->picture, output->region, 0),
                             graph->picture.overlap};
  const Size plane = plane_of(graph, rect_size(sections.first));
  Image image = output->image;
  // No crop is needed if the region is the whole image, unless a section is a single pixel. One
  // pixel is never resampled, so the next level would carry the output's own node, which other
  // outputs may share.
  if (rect_equals(output->region, size_rect(plane)) && size_equals(image.nodes[0]->size, plane) &&
      size_area(rect_size(sections.first)) > 1)
    return image;
  const Sections *kept = graph_copy(graph, &sections, sizeof sections);
  for (int i = 0; i < image.channels; i++)
    image.nodes[i] = crop_node(graph, image.nodes[i], kept, plane);
  if (image.tile_ids)
    image.tile_ids = crop_node(graph, image.tile_ids, kept, plane);
  return image;
}

// ---- The smaller levels ----

// If the depth is odd, each new slice covers a little more than two of the old ones.
static void place_merge(const Node *node, const Placement *at, void *params) {
  (void)node;
  MergeSlices *merge = params;
  const double depth = merge->depth;
  const bool is_odd = merge->depth % 2 != 0;
  merge->second_weight = (float)(floor(depth / 2) / depth);
  merge->third_weight = is_odd ? (float)((double)(at->slice + 1) / depth) : 0;
}

static const Node *merge_node(Graph *graph, const Node *input, int64_t depth) {
  static const Kernel kernel = {KERNEL_OF(merge_slices), .kind = NODE_LOCAL, .cost = 0.4,
                                .place = place_merge};
  return graph_add(graph, (Node){&kernel, &(MergeSlices){.depth = (int)depth}, .input_count = 3,
                                 .inputs = {{input, .finer_slice = 1},
                                            {input, .finer_slice = 2},
                                            {input, .finer_slice = 2 + (int)(depth % 2)}},
                                 .size = input->size, .bound = 3 * input->bound});
}

typedef struct {
  const Layout *layout;
  OutputLevel *levels;
  int level; // The level to compute.
} MipChain;

// A Filter that shrinks one channel from the first level to `level`, and records the node that is
// carried to that level. The graph merges equal nodes, so the levels between are computed only
// once.
static const Node *shrink_to_level(Graph *graph, const Node *node, const Filter *filter) {
  const MipChain *chain = filter->context;
  OutputLevel *last = &chain->levels[chain->level];
  const Node *carried = NULL;
  for (int level = 1; level <= chain->level; level++) {
    const Layout before = layout_of_level(chain->layout, level - 1);
    const Layout own = layout_of_level(chain->layout, level);
    carried =
        resample_node(graph, node, plane_of(graph, layout_slice_size(&own)), filter->interpolation);
    node = before.slices > 1 ? merge_node(graph, carried, before.slices) : carried;
  }
  bool is_new = true;
  for (int i = 0; i < last->carried_count; i++)
    is_new &= last->carried[i] != carried;
  if (is_new) {
    assert(last->carried_count < MAX_CARRIED);
    last->carried[last->carried_count++] = carried;
  }
  return node;
}

// Drops or adds channels. Grey is copied to each colour channel, and a missing alpha is 1.
static Image with_channels(Graph *graph, Image image, int channels) {
  Image result = {channels, {colour_node(image, 0)}};
  for (int i = 1; i < smaller(channels, 3); i++)
    result.nodes[i] = colour_node(image, i);
  if (channels == 4)
    result.nodes[3] =
        image.channels == 4 ? image.nodes[3] : constant_of_size(graph, 1, image.nodes[0]->size);
  return result;
}

void add_mipmaps(Graph *graph, Output *output, Layout layout) {
  OutputLevel *levels = graph_copy(graph, NULL, (size_t)layout.levels * sizeof(OutputLevel));
  if (!levels)
    return;
  output->texture = layout;
  output->levels = levels;
  output->level_count = layout.levels;
  const Image first = lay_out_sections(graph, output);
  for (int index = 0; index < layout.levels; index++) {
    Image image = first;
    if (index > 0)
      average_image(graph, &image, (Filter){shrink_to_level, &(MipChain){&layout, levels, index}});
    else
      repair_normals(graph, &image);
    if (output->premultiplied && image.meaning.usage != USAGE_DATA)
      premultiply(graph, &image);
    image = with_channels(graph, image, layout.channels);
    const Layout own = layout_of_level(&layout, index);
    if (index == 0 && layout.codec != CODEC_NONE)
      output->faults = grey_image(block_faults_node(graph, image, &own));
    OutputLevel *level = &levels[index];
    level->image = layout.codec == CODEC_NONE ? image : grey_image(block_node(graph, image, &own));
    level->region = size_rect(level->image.nodes[0]->size);
    level->slices = own.slices;
  }
}
