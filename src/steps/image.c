#include "steps/image.h"

#include "cpu/glsl.h"

#include "constant.glsl"
#include "copy.glsl"
#include "luma.glsl"

static const Operation constant_operation = {FORMULA_OPERATION(constant, Constant),
                                             .kind = NODE_POINTWISE, .cost = 0.05};

const Node *constant_of_size(Graph *graph, double value, Size size) {
  const Constant params = {isnormal((float)value) ? (float)value : 0};
  return graph_add(graph, (Node){&constant_operation, &params, .size = size, .bound = fabs(value)});
}

const Node *constant_node(Graph *graph, double value) {
  return constant_of_size(graph, value, graph->picture.size);
}

bool is_constant_node(const Node *node) {
  return node->operation == &constant_operation;
}

const Node *luma_node(Graph *graph, Image image) {
  static const Operation operation = {FORMULA_OPERATION(luma, Luma), .kind = NODE_POINTWISE,
                                      .cost = 0.15};
  static const Luma rec_709 = {.red = 0.2126f, .blue = 0.0722f};
  if (image.channels == 1)
    return image.nodes[0];
  return graph_add(graph, (Node){&operation, &rec_709, .input_count = 3,
                                 .inputs = {{image.nodes[0]}, {image.nodes[1]}, {image.nodes[2]}}});
}

const Node *alpha_node(Graph *graph, Image image) {
  return image.channels == 4 ? image.nodes[3] : constant_node(graph, 1);
}

Image channel_image(Graph *graph, Image image, int channel) {
  Image grey = grey_image(channel < 3 ? colour_node(image, channel) : alpha_node(graph, image));
  grey.file = (FileTraits){image.file.is_deep, image.file.strays && channel < 3};
  return grey;
}

Image place_image(Graph *graph, const Node *across, const Node *down) {
  return (Image){3, {across, down, constant_node(graph, 0)}};
}

void add_field(Graph *graph, Image *image, const char *name, Image field) {
  image->fields = graph_copy(graph, &(ImageField){image->fields, name, field}, sizeof(ImageField));
}

void move_fields(Graph *graph, Image *image, Filter filter) {
  const ImageField *field = image->fields;
  for (image->fields = NULL; field; field = field->next) {
    Image moved = field->image;
    for (int i = 0; i < moved.channels; i++)
      moved.nodes[i] = filter.apply(graph, moved.nodes[i], filter.context);
    add_field(graph, image, field->name, moved);
  }
}

void map_colours(Graph *graph, Image *image, Node node) {
  image->file.strays = false;
  node.input_count = 1;
  for (int i = 0; i < colour_channels(*image); i++) {
    node.inputs[0].node = image->nodes[i];
    image->nodes[i] = graph_add(graph, node);
  }
}

Image split_channels(Graph *graph, const Node *rgba, int channels, const Node *measurement) {
  static const Operation operation = {FORMULA_OPERATION(copy, Copy), .kind = NODE_POINTWISE,
                                      .cost = 0.05};
  Image image = {.channels = channels};
  for (int i = 0; i < channels; i++)
    image.nodes[i] =
        graph_add(graph, (Node){&operation, &(Copy){0}, .input_count = 1,
                                .inputs = {{rgba, .channel = i}}, .measurement = measurement});
  return image;
}

const Node *add_reduction(Graph *graph, Node reduction, Image image) {
  for (int i = 0; i < image.channels; i++)
    add_input(&reduction, image.nodes[i]);
  return graph_add(graph, reduction);
}

Summary merge_summaries(const Node *reduction, const Summary *summaries) {
  Summary all = EMPTY_SUMMARY;
  for (int i = 0; i < reduction->input_count; i++)
    summary_merge(&all, summaries[i]);
  return all;
}
