// --transform
#include "base/exact.h"
#include "plan/material.h"
#include "steps/filter/gather.h"
#include "steps/filter/mapping.h"
#include "steps/steps.h"
#include "steps/tone/formula/coordinate.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "filter/map_turn.glsl"
#include "lib/bilinear.glsl"

enum { MIRROR_X = 1, MIRROR_Y = 2 };
enum { MAP_FLAT, MAP_POLAR };
enum { MOST_COPIES = 1000000 }; // Enough for repeat= to shrink any usual picture into one pixel.

typedef struct {
  int mirror, map, weighting;
  int edge; // 0 for auto, or else EDGE_WRAP, EDGE_CLAMP or EDGE_ZERO plus 1.
  double scale[2], rotate, move[2];
  Size repeat;
  int64_t fold;
  const char *uv;
} Options;

// Inverts the move, rotation, scale and mirror, in that order. The rotation is done in pixels, so
// it does not shear a picture that is not square.
static Mapping invert_options(const Picture *picture, const Options *options) {
  const Turn turn = exact_turn(options->rotate);
  const double aspect = (double)picture->size.width / (double)picture->size.height;
  const double x = (options->mirror & MIRROR_X ? -1 : 1) / options->scale[0];
  const double y = (options->mirror & MIRROR_Y ? -1 : 1) / options->scale[1];
  const int edge = options->edge ? options->edge - 1 : picture->seamless ? EDGE_WRAP : EDGE_CLAMP;
  Mapping mapping = {{0, x * turn.cosine, x * turn.sine / aspect, options->scale[0],
                      options->repeat.width, picture->size.width,
                      options->map == MAP_POLAR ? EDGE_WRAP : edge},
                     {0, -y * turn.sine * aspect, y * turn.cosine, options->scale[1],
                      options->repeat.height, picture->size.height, edge}};
  InputAxis *axes[] = {&mapping.x, &mapping.y};
  for (int i = 0; i < 2; i++) {
    InputAxis *axis = axes[i];
    axis->centre = 0.5 - axis->per_x * options->move[0] - axis->per_y * options->move[1];
    if (axis->edge == EDGE_WRAP)
      axis->centre -= floor(axis->centre * (double)axis->copies) / (double)axis->copies;
    axis->scale /= (double)axis->copies;
  }
  return mapping;
}

// ---- Whether it tiles ----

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

static void warn_of_seams(Plan *plan, const Options *options, const Mapping *mapping, Image image) {
  if (wrapping_axes(&plan->graph.picture, image.nodes[0]) != BOTH_AXES || options->uv ||
      mapping->is_blank_around)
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
  else if (options->fold < 2 && !mapping_tiles(mapping))
    plan_notice(plan, NOTICE_WARNING,
                "the result does not tile; mirror, move, repeat and quarter turns keep it tiling, "
                "and so does edge=zero with a scale that keeps it all inside");
}

// ---- Positions and turns ----

static Turning find_turning(Graph *graph, const Options *options, const Mapping *mapping) {
  static const Kernel kernel = {KERNEL_OF(map_turn), .kind = NODE_GATHER, .cost = 6,
                                .place = gather_place};
  if (mapping->is_affine) {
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
    add_steering_input(&node, mapping->positions[0]);
    add_steering_input(&node, mapping->positions[1]);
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

static bool find_positions(Plan *plan, const Options *options, Mapping *mapping, Error *error) {
  Graph *graph = &plan->graph;
  Image uv = place_image(graph, coordinate_node(graph, AXIS_X), coordinate_node(graph, AXIS_Y));
  if (options->uv && !plan_take_image(plan, options->uv, &uv, error))
    return false;
  mapping->uv = options->uv ? uv.nodes[0] : NULL;
  Term place[2] = {{colour_node(uv, 0)}, {colour_node(uv, 1)}};
  if (options->fold)
    fold_places(graph, options->fold, place);
  if (options->map == MAP_POLAR)
    to_polar(graph, place);
  mapping->positions[0] = position_node(graph, &mapping->x, place);
  mapping->positions[1] = position_node(graph, &mapping->y, place);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  if (!gather_check_size(&graph->picture, error))
    return false;
  Mapping mapping = invert_options(&graph->picture, options);
  const bool fades = mapping.y.edge == EDGE_ZERO;
  mapping.is_affine = !options->uv && options->map == MAP_FLAT && !options->fold;
  mapping.is_blank_around = fades && !options->uv && is_framed(&graph->picture, options);
  if (!find_positions(plan, options, &mapping, error))
    return false;
  warn_of_seams(plan, options, &mapping, *image);
  const Turning turning = find_turning(graph, options, &mapping);
  const Weighting weighting = mapping_is_lossless(&mapping, graph->picture.size)
                                  ? WEIGHTING_INDEPENDENT
                                  : options->weighting;
  move_image(graph, image,
             (Filter){mapping_filter, &mapping, weighting, .fades = fades, .turning = &turning});
  scale_relief(graph, image, sqrt(mapping.x.scale * mapping.y.scale));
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
