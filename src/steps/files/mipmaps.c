// Builds a texture's mipmaps. Each level is an area average of the one before. The values that pass
// from level to level stay in linear light and weighted by alpha, and normals stay unnormalised.
// Each level converts only its own copy for storage.
#include <assert.h>

#include "io/texture_format.h"
#include "steps/files/coverage.h"
#include "steps/files/cube.h"
#include "steps/files/lay_out.h"
#include "steps/files/texture.h"
#include "steps/filter/alpha.h"
#include "steps/filter/resample.h"

#include "device/cpu/glsl.h"

#include "files/merge_slices.glsl"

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
  // Each level is kept whole, rather than carried from one sweep of the output to the next. Nodes
  // that have sweeps of their own can then read it.
  bool is_kept;
} MipChain;

// The size of a level's nodes. A cube's faces lie below one another.
static Size level_plane(const Graph *graph, const Layout *layout, int level) {
  const Layout own = layout_of_level(layout, level);
  return plane_of(graph, own.layering == LAYERS_CUBE ? (Size){own.width, own.height}
                                                     : layout_slice_size(&own));
}

static void add_carried(OutputLevel *level, const Node *node) {
  for (int i = 0; i < level->carried_count; i++)
    if (level->carried[i] == node)
      return;
  assert(level->carried_count < MAX_CARRIED);
  level->carried[level->carried_count++] = node;
}

// A Filter that shrinks one channel from the first level to `level`, and records the node that is
// carried to that level. The graph merges equal nodes, so the levels between are computed only
// once.
static const Node *shrink_to_level(Graph *graph, const Node *node, const Filter *filter) {
  const MipChain *chain = filter->context;
  const Layout *layout = chain->layout;
  for (int level = 1; level <= chain->level; level++) {
    const int64_t depth =
        layout->layering == LAYERS_VOLUME ? layout_of_level(layout, level - 1).slices : 1;
    node = resample_node(graph, node, level_plane(graph, layout, level), filter->interpolation);
    if (chain->is_kept)
      node = keep_whole(graph, node);
    else if (level == chain->level)
      add_carried(&chain->levels[level], node);
    if (depth > 1)
      node = merge_node(graph, node, depth);
  }
  const bool has_seams =
      layout->layering == LAYERS_CUBE && filter->interpolation != INTERPOLATION_NEAREST;
  return has_seams ? join_cube_edges(graph, node) : node;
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

static Image shrink_image(Graph *graph, Image first, MipChain chain, Coverage coverage) {
  Image image = first;
  average_image(graph, &image, (Filter){shrink_to_level, &chain});
  if (coverage.shares) {
    chain.is_kept = true;
    const Node *alpha = shrink_to_level(graph, first.nodes[3], &(Filter){.context = &chain});
    image.nodes[3] = keep_coverage(graph, alpha, coverage);
  }
  return image;
}

// `layout` describes one level.
static Image encode_level(Graph *graph, Image image, Layout layout, Image *faults) {
  image = with_channels(graph, image, layout.channels);
  if (layout.codec == CODEC_NONE && layout.is_oldest_dds && layout.depth == 8)
    return (Image){4, {image.nodes[2], image.nodes[1], image.nodes[0], image.nodes[3]}};
  if (layout.layering == LAYERS_CUBE || codec_is_astc(layout.codec))
    image = pad_to_blocks(graph, image, &layout);
  if (!codec_has_kernel(layout.codec))
    return image;
  if (layout.layering == LAYERS_CUBE)
    layout =
        (Layout){image.nodes[0]->size.width, image.nodes[0]->size.height, 1, .codec = layout.codec};
  if (faults)
    *faults = grey_image(block_faults_node(graph, image, &layout));
  return grey_image(block_node(graph, image, &layout));
}

void add_mipmaps(Graph *graph, Image first, Coverage coverage, Output *output) {
  const Layout *layout = &output->texture;
  OutputLevel *levels = graph_copy(graph, NULL, (size_t)layout->levels * sizeof(OutputLevel));
  if (!levels)
    return;
  output->levels = levels;
  output->level_count = layout->levels;
  const bool is_cube = layout->layering == LAYERS_CUBE;
  for (int index = 0; index < layout->levels; index++) {
    Image image = first;
    if (index > 0) {
      image = shrink_image(graph, first, (MipChain){layout, levels, index, is_cube}, coverage);
    } else {
      repair_normals(graph, &image);
      image.nodes[3] = keep_coverage(graph, image.nodes[3], coverage);
    }
    if (output->premultiplied && image.meaning.usage != USAGE_DATA)
      premultiply(graph, &image);
    const Layout own = layout_of_level(layout, index);
    OutputLevel *level = &levels[index];
    level->image = encode_level(graph, image, own, index == 0 ? &output->faults : NULL);
    assert(level->image.nodes[0]);
    level->region = size_rect(level->image.nodes[0]->size);
    level->slices = is_cube ? 1 : own.slices;
  }
}
