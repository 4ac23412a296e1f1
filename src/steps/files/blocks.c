// The nodes that compress an image in blocks of 4x4 pixels.
#include "steps/files/texture.h"

#include "device/cpu/glsl.h"

#include "files/lib/params.glsl"

// The pixels that a run of blocks covers, along one axis of a section.
typedef struct {
  int64_t first, count; // The first pixel, and the number of pixels.
  int64_t before;       // How many pixels before `first` the first block starts.
} Span;

// `side` is a section's length in pixels. If that is not a multiple of 4, the partial blocks are at
// the end, or in a flipped file at the top.
static Span span_of(int64_t first_block, int64_t blocks, int64_t side, bool flip) {
  const int64_t per_section = divide_up(side, BLOCK_SIDE);
  const int64_t section = divide_down(first_block, per_section);
  const int64_t spare = flip ? BLOCK_SIDE * per_section - side : 0;
  const int64_t start = BLOCK_SIDE * (first_block - section * per_section) - spare;
  const int64_t first = larger(start, 0), end = smaller(start + BLOCK_SIDE * blocks, side);
  return (Span){section * side + first, end - first, first - start};
}

static Span span_across(const Blocks *blocks, Rect rect) {
  return span_of(rect.x, rect.width, blocks->width, false);
}

static Span span_down(const Blocks *blocks, Rect rect) {
  return span_of(rect.y, rect.height, blocks->height, blocks->flip);
}

static Rect blocks_footprint(const Node *node, Rect rect) {
  const Span across = span_across(node->params, rect), down = span_down(node->params, rect);
  return (Rect){across.first, down.first, across.count, down.count};
}

static void place_blocks(const Node *node, const Placement *at, void *params) {
  (void)node;
  Blocks *blocks = params;
  const Span down = span_down(blocks, at->rect);
  blocks->last_x = (int)span_across(blocks, at->rect).count - 1;
  blocks->last_y = (int)down.count - 1;
  blocks->rows_above = (int)down.before;
}

#define BLOCK_KERNEL_OF(function, file)                                                            \
  KERNEL_OF(function), .kind = NODE_LOCAL, .params_size = sizeof(Blocks), .place = place_blocks,   \
                       .footprint = blocks_footprint, .shader = "files/" #file ".glsl"

static const Node *add_blocks(Graph *graph, const Kernel *kernel, Image image,
                              const Layout *layout) {
  const Size file = layout_slice_size(layout), sections = graph->picture.sections;
  const Blocks params = {image.channels, (int)file.width, (int)file.height, layout->flipped};
  Line defines = {0};
  line_add(&defines, "#define CHANNELS %d\n", image.channels);
  Node node = {kernel, &params, defines.text, .bound = 1,
               .size = {divide_up(file.width, BLOCK_SIDE) * sections.width,
                        divide_up(file.height, BLOCK_SIDE) * sections.height}};
  for (int i = 0; i < image.channels; i++)
    add_input(&node, image.nodes[i]);
  return graph_add(graph, node);
}

const Node *block_node(Graph *graph, Image image, const Layout *layout) {
  static const Kernel kernels[] = {
      [CODEC_BC1] = {BLOCK_KERNEL_OF(bc1, bc1), .sample_bits = 64, .cost = 80},
      [CODEC_BC3] = {BLOCK_KERNEL_OF(bc3, bc3), .sample_bits = 128, .cost = 130},
      [CODEC_BC4] = {BLOCK_KERNEL_OF(bc4, bc4), .sample_bits = 64, .cost = 50},
      [CODEC_BC5] = {BLOCK_KERNEL_OF(bc5, bc4), .sample_bits = 128, .cost = 100},
      [CODEC_BC6H] = {BLOCK_KERNEL_OF(bc6h, bc6h), .sample_bits = 128, .cost = 400},
      [CODEC_BC7] = {BLOCK_KERNEL_OF(bc7, bc7), .sample_bits = 128, .cost = 650}};
  return add_blocks(graph, &kernels[layout->codec], image, layout);
}

const Node *block_faults_node(Graph *graph, Image image, const Layout *layout) {
  static const Kernel kernel = {BLOCK_KERNEL_OF(faults, faults), .sample_bits = 8, .cost = 6};
  return add_blocks(graph, &kernel, image, layout);
}
