// --transform
#include "base/exact.h"
#include "plan/material.h"
#include "steps/filter/edges.h"
#include "steps/filter/gather.h"
#include "steps/filter/resample.h"
#include "steps/steps.h"
#include "steps/tone/formula/coordinate.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "filter/affine.glsl"
#include "filter/map_turn.glsl"
#include "filter/pick.glsl"
#include "filter/remap.glsl"

enum { MIRROR_X = 1, MIRROR_Y = 2 };
enum { MAP_FLAT, MAP_POLAR };
enum { MOST_COPIES = 1000000 }; // Enough for repeat= to shrink any usual picture into one pixel.

#define SEAM_TOLERANCE_PIXELS 0.05 // A smaller seam is only rounding, as with scale=0.333.

typedef struct {
  int mirror, map, weighting;
  int edge; // 0 for auto, or else EDGE_WRAP, EDGE_CLAMP or EDGE_ZERO plus 1.
  double scale[2], rotate, move[2];
  Size repeat;
  int64_t fold;
  const char *uv;
} Options;

// One input coordinate as an affine function of the result's x and y. All three run from 0 to 1.
typedef struct {
  double centre, per_x, per_y;
  double scale; // The size of one copy in the result, as a fraction of the picture.
  int64_t copies, pixels;
  int edge;
} InputAxis;

typedef struct {
  InputAxis x, y;
  bool is_affine, is_blank_around;
  const Node *positions[2]; // The coordinates that each pixel samples. One copy spans 0..1.
  const Node *uv;           // The red of uv=; may be NULL.
} Transform;

// Inverts the move, rotation, scale and mirror, in that order. The rotation is done in pixels, so
// it does not shear a picture that is not square.
static Transform invert_options(const Picture *picture, const Options *options) {
  const Turn turn = exact_turn(options->rotate);
  const double aspect = (double)picture->size.width / (double)picture->size.height;
  const double x = (options->mirror & MIRROR_X ? -1 : 1) / options->scale[0];
  const double y = (options->mirror & MIRROR_Y ? -1 : 1) / options->scale[1];
  const int edge = options->edge ? options->edge - 1 : picture->seamless ? EDGE_WRAP : EDGE_CLAMP;
  Transform transform = {{0, x * turn.cosine, x * turn.sine / aspect, options->scale[0],
                          options->repeat.width, picture->size.width,
                          options->map == MAP_POLAR ? EDGE_WRAP : edge},
                         {0, -y * turn.sine * aspect, y * turn.cosine, options->scale[1],
                          options->repeat.height, picture->size.height, edge}};
  InputAxis *axes[] = {&transform.x, &transform.y};
  for (int i = 0; i < 2; i++) {
    InputAxis *axis = axes[i];
    axis->centre = 0.5 - axis->per_x * options->move[0] - axis->per_y * options->move[1];
    if (axis->edge == EDGE_WRAP)
      axis->centre -= floor(axis->centre * (double)axis->copies) / (double)axis->copies;
    axis->scale /= (double)axis->copies;
  }
  return transform;
}

static Copies copies_of(const InputAxis *axis, int64_t pixels) {
  return (Copies){(int)pixels, (float)(1 / (double)pixels), (float)(pixels * axis->copies - 1),
                  axis->edge};
}

// ---- Whether it tiles ----

// Whether a distance in the input, in picture lengths, is a whole number of copies.
static bool is_whole_copies(const InputAxis *axis, double pictures) {
  const double copies = pictures * (double)axis->copies;
  const double slack = SEAM_TOLERANCE_PIXELS / fmin(axis->scale, 1) / (double)axis->pixels;
  return fabs(copies - floor(copies + 0.5)) <= fmin(slack, 0.005);
}

static bool axis_tiles(const InputAxis *axis) {
  const bool stays_inside =
      fabs(axis->centre - 0.5) + (fabs(axis->per_x) + fabs(axis->per_y)) / 2 <= 0.5 + 1e-9;
  return is_whole_copies(axis, axis->per_x) && is_whole_copies(axis, axis->per_y) &&
         (axis->edge == EDGE_WRAP || stays_inside);
}

// Whether all of the input lies within the result, so that the result's edges are blank.
static bool is_framed(const Picture *picture, const Options *options) {
  const Turn turn = exact_turn(options->rotate);
  const double aspect = (double)picture->size.width / (double)picture->size.height;
  const double cosine = fabs(turn.cosine), sine = fabs(turn.sine);
  const double width = options->scale[0] * cosine + options->scale[1] * sine / aspect;
  const double height = options->scale[0] * sine * aspect + options->scale[1] * cosine;
  return (options->map == MAP_POLAR || width + 2 * fabs(options->move[0]) <= 1) &&
         height + 2 * (options->map == MAP_POLAR ? options->move[1] : fabs(options->move[1])) <= 1;
}

static void warn_of_seams(Plan *plan, const Options *options, const Transform *transform,
                          Image image) {
  if (wrapping_axes(&plan->graph.picture, image.nodes[0]) != BOTH_AXES || options->uv ||
      transform->is_blank_around)
    return;
  const Size size = plan->graph.picture.size;
  const bool is_square_fold =
      options->fold <= 2 || (options->fold == 4 && size.width == size.height);
  if (!is_square_fold)
    plan_notice(plan, NOTICE_WARNING,
                "the result does not tile; fold=2 and fold=4 do, or add --no-seamless");
  else if (options->map == MAP_POLAR)
    plan_notice(plan, NOTICE_WARNING,
                "the result does not tile; add edge=zero for a disc on black, or --no-seamless");
  else if (options->fold < 2 && (!axis_tiles(&transform->x) || !axis_tiles(&transform->y)))
    plan_notice(plan, NOTICE_WARNING,
                "the result does not tile; mirror, move, repeat and quarter turns keep it tiling, "
                "and so does edge=zero with a scale that keeps it all inside");
}

// ---- Nodes ----

static int64_t shrunk_pixels(const InputAxis *axis) {
  return clamp((int64_t)ceil((double)axis->pixels * axis->scale - 1e-6), 1, axis->pixels);
}

// Whether the result's opposite edges along an axis come from one line inside the input, so that
// they match. An example is a photo moved by half its width, whose own seam is now in the middle.
static bool meets_inside(const InputAxis *input, double per_picture) {
  return input->edge == EDGE_WRAP && is_whole_copies(input, per_picture) &&
         !is_whole_copies(input, input->centre - per_picture / 2);
}

static Edges result_edges(const Transform *transform, const Node *input, int axis) {
  const InputAxis *axes[] = {&transform->x, &transform->y};
  const bool is_flat = transform->is_affine && transform->y.edge != EDGE_ZERO &&
                       shrunk_pixels(axes[0]) == 1 && shrunk_pixels(axes[1]) == 1;
  if (is_flat || transform->is_blank_around)
    return EDGES_EITHER;
  if (transform->uv && transform->uv->lineage.edges[axis] != EDGES_EITHER)
    return transform->uv->lineage.edges[axis];
  if (!node_ends_anywhere(input))
    return EDGES_INHERITED;
  for (int i = 0; i < 2; i++) {
    const double per_picture = axis == 0 ? axes[i]->per_x : axes[i]->per_y;
    if (!transform->is_affine ||
        (node_ends(input, i) && per_picture != 0 && !meets_inside(axes[i], per_picture)))
      return EDGES_END;
  }
  return EDGES_CONTINUE;
}

static const Node *add_gather(Graph *graph, Node node, const Transform *transform,
                              const Node *input) {
  for (int axis = 0; axis < 2; axis++)
    node.lineage.edges[axis] = result_edges(transform, input, axis);
  return graph_add(graph, node);
}

static vec4 affine_row(const InputAxis *axis, int64_t pixels, Size picture) {
  const double row = (double)(pixels * axis->copies);
  return (vec4){(float)(axis->centre * row - 0.5),
                (float)(axis->per_x * row / (double)picture.width),
                (float)(axis->per_y * row / (double)picture.height)};
}

static Affine affine_params(const Transform *transform, Size size) {
  const Size shrunk = {shrunk_pixels(&transform->x), shrunk_pixels(&transform->y)};
  return (Affine){.centre_x = (float)(size.width - 1) / 2,
                  .centre_y = (float)(size.height - 1) / 2,
                  .across = copies_of(&transform->x, shrunk.width),
                  .down = copies_of(&transform->y, shrunk.height),
                  .x = affine_row(&transform->x, shrunk.width, size),
                  .y = affine_row(&transform->y, shrunk.height, size)};
}

// Whether each result pixel is an exact copy of an input pixel, so that nothing is averaged.
static bool is_lossless(const Transform *transform, Size size) {
  const Affine params = affine_params(transform, size);
  const vec4 rows[] = {params.x, params.y};
  bool is_whole_pixels = transform->is_affine && params.across.pixels == size.width &&
                         params.down.pixels == size.height;
  for (int i = 0; i < 2; i++) {
    const float first = rows[i].x - rows[i].y * params.centre_x - rows[i].z * params.centre_y;
    is_whole_pixels &=
        first == floorf(first) && rows[i].y == floorf(rows[i].y) && rows[i].z == floorf(rows[i].z);
  }
  return is_whole_pixels;
}

static const Node *affine_node(Graph *graph, const Node *input, const Transform *transform) {
  static const Kernel kernel = {KERNEL_OF(affine), .kind = NODE_GATHER, .cost = 3,
                                .place = gather_place};
  const Affine params = affine_params(transform, graph->picture.size);
  const Size shrunk = {params.across.pixels, params.down.pixels};
  Node node = {&kernel, &params};
  add_input(&node, resample_node(graph, input, shrunk, INTERPOLATION_LINEAR));
  return add_gather(graph, node, transform, input);
}

static const Node *add_mapping(Graph *graph, Node node, const Transform *transform) {
  add_steering_input(&node, transform->positions[0]);
  add_steering_input(&node, transform->positions[1]);
  return add_gather(graph, node, transform, node.inputs[0].node);
}

static const Node *remap_node(Graph *graph, const Node *input, const Transform *transform) {
  static const Kernel kernel = {KERNEL_OF(remap), .kind = NODE_GATHER, .cost = 12,
                                .place = gather_place};
  Remap params = {.width = (int)input->size.width, .height = (int)input->size.height};
  Node node = {&kernel, &params, .bound = 2 * fmax(input->bound, 1)};
  gather_add_levels(graph, &node, input, input->size, REMAP_LEVELS);
  for (int i = 0; i < REMAP_LEVELS; i++) {
    params.across[i] = copies_of(&transform->x, node.inputs[i].node->size.width);
    params.down[i] = copies_of(&transform->y, node.inputs[i].node->size.height);
  }
  return add_mapping(graph, node, transform);
}

static const Node *pick_node(Graph *graph, const Node *input, const Transform *transform) {
  static const Kernel kernel = {KERNEL_OF(pick), .kind = NODE_GATHER, .cost = 3,
                                .place = gather_place};
  const Pick params = {.across = copies_of(&transform->x, input->size.width),
                       .down = copies_of(&transform->y, input->size.height)};
  Node node = {&kernel, &params, .input_count = 1, .inputs = {{input}},
               .bound = fmax(input->bound, 1)};
  return add_mapping(graph, node, transform);
}

static const Node *transform_channel(Graph *graph, const Node *input, const Filter *filter) {
  const Transform *transform = filter->context;
  if (filter->interpolation == INTERPOLATION_NEAREST)
    return pick_node(graph, input, transform);
  return (transform->is_affine ? affine_node : remap_node)(graph, input, transform);
}

static Turning find_turning(Graph *graph, const Options *options, const Transform *transform) {
  static const Kernel kernel = {KERNEL_OF(map_turn), .kind = NODE_GATHER, .cost = 6,
                                .place = gather_place};
  if (transform->is_affine) {
    const Turn turn = exact_turn(options->rotate);
    const double x = options->mirror & MIRROR_X ? -1 : 1, y = options->mirror & MIRROR_Y ? -1 : 1;
    return (Turning){{.number = x * turn.cosine}, {.number = x * turn.sine}, {.number = x * y}};
  }
  // Positions are measured in copies of the input, and each copy has as many pixels as the picture.
  Term parts[3];
  MapTurn params = {.width = (int)graph->picture.size.width,
                    .height = (int)graph->picture.size.height};
  for (; params.field < COUNT(parts); params.field++) {
    Node node = {&kernel, &params, .bound = 2, .lineage = {{EDGES_EITHER, EDGES_EITHER}}};
    add_steering_input(&node, transform->positions[0]);
    add_steering_input(&node, transform->positions[1]);
    parts[params.field] = (Term){graph_add(graph, node)};
  }
  return (Turning){parts[TURN_COSINE], parts[TURN_SINE], parts[TURN_HANDEDNESS]};
}

static Term aspect_of(const Graph *graph) {
  return (Term){.number = (double)graph->picture.size.height / (double)graph->picture.size.width};
}

// Mirrors every direction from the centre into the wedge that runs clockwise from the top.
static void fold_places(Graph *graph, int64_t folds, Term place[2]) {
  const Term right = FORMULA_TERM(graph, "a - 0.5", place[0]);
  const Term up = FORMULA_TERM(graph, "(0.5 - a) * b", place[1], aspect_of(graph));
  const Term angle = FORMULA_TERM(graph, "abs(mod(atan2(a, b) + c, 2 * c) - c)", right, up,
                                  {.number = M_PI / (double)folds});
  const Term radius = FORMULA_TERM(graph, "hypot(a, b)", right, up);
  place[0] = FORMULA_TERM(graph, "0.5 + a * sin(b)", radius, angle);
  place[1] = FORMULA_TERM(graph, "0.5 - a * cos(b) / c", radius, angle, aspect_of(graph));
}

// Converts to polar coordinates: u runs clockwise from the top, and v is 0 at the centre and 1 at
// half the picture's width.
static void to_polar(Graph *graph, Term place[2]) {
  const Term right = FORMULA_TERM(graph, "a - 0.5", place[0]);
  const Term up = FORMULA_TERM(graph, "(0.5 - a) * b", place[1], aspect_of(graph));
  place[0] = FORMULA_TERM(graph, "fract(atan2(a, b) * c)", right, up, {.number = 0.5 / M_PI});
  place[1] = FORMULA_TERM(graph, "2 * hypot(a, b)", right, up);
}

static const Node *position_node(Graph *graph, const InputAxis *axis, const Term place[2]) {
  const double copies = (double)axis->copies;
  return FORMULA_NODE(graph, "a * c + b * d + e", place[0], place[1],
                      {.number = axis->per_x * copies}, {.number = axis->per_y * copies},
                      {.number = (axis->centre - (axis->per_x + axis->per_y) / 2) * copies});
}

static bool find_positions(Plan *plan, const Options *options, Transform *transform, Error *error) {
  Graph *graph = &plan->graph;
  Image uv = place_image(graph, coordinate_node(graph, AXIS_X), coordinate_node(graph, AXIS_Y));
  if (options->uv && !plan_take_image(plan, options->uv, &uv, error))
    return false;
  transform->uv = options->uv ? uv.nodes[0] : NULL;
  Term place[2] = {{colour_node(uv, 0)}, {colour_node(uv, 1)}};
  if (options->fold)
    fold_places(graph, options->fold, place);
  if (options->map == MAP_POLAR)
    to_polar(graph, place);
  transform->positions[0] = position_node(graph, &transform->x, place);
  transform->positions[1] = position_node(graph, &transform->y, place);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  if (!gather_check_size(&graph->picture, error))
    return false;
  Transform transform = invert_options(&graph->picture, options);
  const bool fades = transform.y.edge == EDGE_ZERO;
  transform.is_affine = !options->uv && options->map == MAP_FLAT && !options->fold;
  transform.is_blank_around = fades && !options->uv && is_framed(&graph->picture, options);
  if (!find_positions(plan, options, &transform, error))
    return false;
  warn_of_seams(plan, options, &transform, *image);
  const Turning turning = find_turning(graph, options, &transform);
  const Weighting weighting =
      is_lossless(&transform, graph->picture.size) ? WEIGHTING_INDEPENDENT : options->weighting;
  move_image(
      graph, image,
      (Filter){transform_channel, &transform, weighting, .fades = fades, .turning = &turning});
  scale_relief(graph, image, sqrt(transform.x.scale * transform.y.scale));
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_transform = {
    .name = "transform",
    .role = STEP_FILTER,
    .summary = "Repeat, mirror, scale, turn, move or wrap",
    .details =
        "It does those in that order, about the centre, and then applies map=, fold= and uv=. It "
        "is "
        "bilinear, and averages where it shrinks. Whole pixels and quarter turns lose "
        "nothing. Normals turn with the picture, and ids are never averaged. A material's maps "
        "move "
        "together, and its relief scales with them. It warns if a "
        "seamless picture stops tiling.",
    .example =
        "--noise cellular --normalize --transform repeat=2x1 map=polar edge=zero -o iris.png",
    .keys =
        (const Param[]){
            {"repeat", &param_grid, AT(repeat), .max = MOST_COPIES, .fallback = "1",
             .placeholder = "CxR", .help = "Copies to fit in"},
            {"mirror", &param_choice, AT(mirror), CHOICES("none", "x", "y", "xy"),
             .fallback = "none", .help = "Flip left and right, top and bottom, or both"},
            {"scale", &param_scale, AT(scale), 0.001, 1000, .fallback = "1", .placeholder = "S[xT]",
             .help = "Above 1 enlarges"},
            {"rotate", &param_real, AT(rotate), -MAX_DEGREES, MAX_DEGREES, .fallback = "0",
             .placeholder = "DEGREES", .help = "Clockwise"},
            {"move", &param_point, AT(move), -1000, 1000, .fallback = "0,0", .placeholder = "X,Y",
             .help = "Right and down, where 1 is the whole picture"},
            {"map", &param_choice, AT(map), CHOICES("flat", "polar"), .fallback = "flat",
             .help = "polar wraps x clockwise from the top, and y from the centre to half a width "
                     "out"},
            {"fold", &param_integer, AT(fold), 0, 1024, .fallback = "0", .placeholder = "N",
             .help =
                 "A kaleidoscope with N mirrors, of the wedge that runs clockwise from the top"},
            {"uv", &param_name, AT(uv), .placeholder = "NAME",
             .help = "An image whose red and green say where each pixel is read"},
            {"edge", &param_choice, AT(edge), CHOICES("auto", "wrap", "clamp", "zero"),
             .fallback = "auto",
             .help = "What lies past the picture; auto wraps if it is seamless, and else clamps"},
            WEIGHTING_KEY(AT(weighting)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
