#include "plan/image.h"

#include "device/cpu/glsl.h"

#include "engine/constant.glsl"
#include "engine/copy.glsl"
#include "engine/luma.glsl"

static const Kernel constant_kernel = {KERNEL_OF(constant), .kind = NODE_POINTWISE, .cost = 0.05};

const Node *constant_of_size(Graph *graph, double value, Size size) {
  const Constant params = {isnormal((float)value) ? (float)value : 0};
  return graph_add(graph, (Node){&constant_kernel, &params, .size = size, .bound = fabs(value),
                                 .lineage = {{EDGES_EITHER, EDGES_EITHER}}});
}

const Node *keep_whole(Graph *graph, const Node *node) {
  if (node->slices > 1 || graph->exhausted)
    return node;
  Node kept = *node;
  kept.is_kept_whole = true;
  kept.defines = *node->defines ? node->defines : NULL;
  return graph_add(graph, kept);
}

const Node *constant_node(Graph *graph, double value) {
  return constant_of_size(graph, value, graph->picture.size);
}

bool is_constant_node(const Node *node) {
  return node->kernel == &constant_kernel;
}

const Node *luma_node(Graph *graph, Image image) {
  static const Kernel kernel = {KERNEL_OF(luma), .kind = NODE_POINTWISE, .cost = 0.15};
  static const Luma rec_709 = {.red = 0.2126f, .blue = 0.0722f};
  if (image.channels == 1)
    return image.nodes[0];
  return graph_add(graph, (Node){&kernel, &rec_709, .input_count = 3,
                                 .inputs = {{image.nodes[0]}, {image.nodes[1]}, {image.nodes[2]}}});
}

const Node *alpha_node(Graph *graph, Image image) {
  return image.channels == 4 ? image.nodes[3] : constant_node(graph, 1);
}

bool has_transparency(Image image) {
  const Node *alpha = image.nodes[3];
  return image.channels == 4 &&
         !(is_constant_node(alpha) && ((const Constant *)alpha->params)->value == 1);
}

const Node *shape_node(Graph *graph, Image image) {
  return has_coverage(image) && has_transparency(image) ? image.nodes[3] : luma_node(graph, image);
}

bool is_grey(Image image) {
  const Node *red = image.nodes[0];
  return image.channels == 1 ||
         (image.is_from_grey_file && red == image.nodes[1] && red == image.nodes[2]);
}

Image channel_image(Graph *graph, Image image, int channel) {
  if (channel == 3)
    return grey_image(alpha_node(graph, image));
  return (Image){
      1, {colour_node(image, channel)}, .units = image.units, .tile_ids = image.tile_ids};
}

Image luma_image(Graph *graph, Image image) {
  return (Image){1, {luma_node(graph, image)}, .units = image.units};
}

Image place_image(Graph *graph, const Node *across, const Node *down) {
  return (Image){3, {across, down, constant_node(graph, 0)}};
}

static const ImageField *fields_without(Graph *graph, const ImageField *fields, const char *name) {
  if (!fields || strcmp(fields->name, name) == 0)
    return fields ? fields->next : NULL;
  ImageField first = *fields;
  first.next = fields_without(graph, fields->next, name);
  return first.next == fields->next ? fields : graph_copy(graph, &first, sizeof first);
}

void add_field(Graph *graph, Image *image, const char *name, Image field) {
  const ImageField added = {fields_without(graph, image->fields, name), name, field};
  image->fields = graph_copy(graph, &added, sizeof added);
}

void add_tile_field(Graph *graph, Image *image, const char *name, Image field, const Node *ids) {
  field.tile_ids = ids;
  add_field(graph, image, name, field);
}

void add_tile_fields(Graph *graph, Image *image, const Node *ids, const Node *across,
                     const Node *down) {
  add_tile_field(graph, image, "uv", place_image(graph, across, down), ids);
  add_tile_field(graph, image, "id", grey_image(ids), ids);
}

void forget_values(Image *image) {
  if (image->meaning.usage == USAGE_NORMAL)
    image->meaning = (Meaning){USAGE_DATA};
  image->units = UNITS_NOMINAL;
  image->tile_ids = NULL;
}

void map_colours(Graph *graph, Image *image, Node node) {
  forget_values(image);
  node.input_count = 1;
  for (int i = 0; i < colour_channels(*image); i++) {
    node.inputs[0].node = image->nodes[i];
    image->nodes[i] = graph_add(graph, node);
  }
}

Image split_channels(Graph *graph, const Node *rgba, int channels, const Node *measurement) {
  static const Kernel kernel = {KERNEL_OF(copy), .kind = NODE_POINTWISE, .cost = 0.05};
  Image image = {.channels = channels};
  for (int i = 0; i < channels; i++)
    image.nodes[i] =
        graph_add(graph, (Node){&kernel, &(Copy){0}, .input_count = 1,
                                .inputs = {{rgba, .channel = i}}, .measurement = measurement});
  return image;
}

const Node *add_reduction(Graph *graph, Node reduction, Image image) {
  for (int i = 0; i < image.channels; i++)
    add_input(&reduction, image.nodes[i]);
  return graph_add(graph, reduction);
}

void add_report(Graph *graph, ReportKind kind, Image image) {
  static const Kernel kernel = {.name = "statistics", .kind = NODE_REDUCE, .moments = true};
  graph_add_report(graph, kind, add_reduction(graph, (Node){&kernel}, image));
}

Summary merge_summaries(const Node *reduction, const Summary *summaries) {
  Summary all = EMPTY_SUMMARY;
  for (int i = 0; i < reduction->input_count; i++)
    summary_merge(&all, summaries[i]);
  return all;
}
