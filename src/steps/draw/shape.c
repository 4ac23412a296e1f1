// --shape
#include "base/exact.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "draw/circle_or_box.glsl"
#include "draw/rounded_box.glsl"
#include "draw/star.glsl"

enum { CIRCLE, BOX, POLYGON, STAR };
enum { MOST_COPIES = 4 }; // Wrapped copies of a shape, on each side of the nearest copy.

#define LEAST_HALF_PIXELS 1e-3

typedef struct {
  int kind;
  double size[2], at[2], rotate, inner, soft, round;
  int64_t sides;
} Options;

// The kernel numbers pixels from an origin that lay_axis chose. In the node's parameters, `first_x`
// and `first_y` hold that origin, in the picture's coordinates. This function replaces them by the
// numbers of the rectangle's first pixel.
static void place_shape(const Node *node, const Placement *at, void *params) {
  (void)node;
  Shape *shape = params;
  const bool wraps = shape->period_x != INT32_MAX;
  shape->first_x = kernel_place(at->rect.x - shape->first_x, wraps, shape->period_x);
  shape->first_y = kernel_place(at->rect.y - shape->first_y, wraps, shape->period_y);
}

// Chooses the origin along one axis, and the offset of that pixel from the shape's centre. In a
// seamless picture the origin is half a period before the centre, so that each pixel measures its
// distance from the nearest copy of the shape.
static void lay_axis(const Picture *picture, int64_t side, double at, int *first, int *period,
                     float *offset) {
  const double centre = at * (double)side;
  *first = (int)floor(centre - (picture->seamless ? (double)side / 2 - 0.5 : 0));
  *period = picture->seamless ? (int)side : INT32_MAX;
  *offset = (float)(*first + 0.5 - centre);
}

static Shape describe_shape(const Picture *picture, const Options *options) {
  const double half_width =
      fmax(options->size[0] * (double)picture->size.width / 2, LEAST_HALF_PIXELS);
  const double half_height =
      fmax(options->size[1] * (double)picture->size.width / 2, LEAST_HALF_PIXELS);
  const double sides = options->sides != AUTO  ? (double)options->sides
                       : options->kind == STAR ? 5
                                               : 6;
  const Turn turn = exact_turn(options->rotate), notch = exact_turn(180 / sides);
  const double inner = options->kind != STAR    ? notch.cosine
                       : options->inner == AUTO ? 0.5
                                                : options->inner;
  const bool is_soft = options->soft > 1e-6;
  Shape shape = {.cosine = (float)turn.cosine,
                 .sine = (float)turn.sine,
                 .half_width = (float)half_width,
                 .half_height = (float)half_height,
                 .per_half_width = (float)(1 / half_width),
                 .per_half_height = (float)(1 / half_height),
                 .soft = is_soft ? (float)options->soft : 0,
                 .per_soft = is_soft ? (float)(1 / options->soft) : 0,
                 .is_box = options->kind == BOX,
                 .sector = (float)(2 * M_PI / sides),
                 .per_sector = (float)(sides / (2 * M_PI)),
                 .radius = (float)fmin(options->round * (double)picture->size.width,
                                       fmin(half_width, half_height)),
                 .flank = (float)((1 - inner * notch.cosine) / (inner * notch.sine))};
  lay_axis(picture, picture->size.width, options->at[0], &shape.first_x, &shape.period_x,
           &shape.offset_x);
  lay_axis(picture, picture->size.height, options->at[1], &shape.first_y, &shape.period_y,
           &shape.offset_y);
  return shape;
}

// Counts the wrapped copies on each side, beyond the nearest, that can cover a pixel. An
// axis-aligned circle or box needs none, since its nearest copy always gives the largest value.
static Size further_copies(const Picture *picture, const Options *options, const Shape *shape) {
  if (!picture->seamless || (options->kind <= BOX && shape->cosine * shape->sine == 0))
    return (Size){0, 0};
  const double cosine = fabsf(shape->cosine), sine = fabsf(shape->sine);
  const double across[] = {cosine * shape->half_width, sine * shape->half_height};
  const double down[] = {sine * shape->half_width, cosine * shape->half_height};
  const double corners = options->kind == BOX ? 2 : 0;
  const double reach_x =
      sqrt(across[0] * across[0] + across[1] * across[1] + corners * across[0] * across[1]);
  const double reach_y = sqrt(down[0] * down[0] + down[1] * down[1] + corners * down[0] * down[1]);
  return (Size){(int64_t)fmin(ceil(reach_x / shape->period_x - 0.5), MOST_COPIES),
                (int64_t)fmin(ceil(reach_y / shape->period_y - 0.5), MOST_COPIES)};
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Kernel plain = {KERNEL_OF(circle_or_box), .kind = NODE_LOCAL, .cost = 1.5,
                               .place = place_shape};
  static const Kernel pointed = {KERNEL_OF(star), .kind = NODE_LOCAL, .cost = 3.5,
                                 .place = place_shape};
  static const Kernel rounded = {KERNEL_OF(rounded_box), .kind = NODE_LOCAL, .cost = 1.5,
                                 .place = place_shape};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  if (options->sides != AUTO && options->kind <= BOX)
    return refuse(error, "sides is a key of polygon and star only");
  if (options->inner != AUTO && options->kind != STAR)
    return refuse(error, "inner is a key of star only");
  if (options->round > 0 && options->kind != BOX)
    return refuse(error, "round is a key of box only");
  const Shape nearest = describe_shape(&graph->picture, options);
  const Kernel *kernel = options->kind > BOX                  ? &pointed
                         : nearest.radius > LEAST_HALF_PIXELS ? &rounded
                                                              : &plain;
  const Size copies = further_copies(&graph->picture, options, &nearest);
  const Node *all = NULL;
  for (int64_t row = -copies.height; row <= copies.height; row++)
    for (int64_t column = -copies.width; column <= copies.width; column++) {
      Shape copy = nearest;
      copy.offset_x += (float)(column * copy.period_x);
      copy.offset_y += (float)(row * copy.period_y);
      const Node *node = graph_add(graph, (Node){kernel, &copy});
      all = all ? FORMULA_NODE(graph, "max(a, b)", {all}, {node}) : node;
    }
  *image = grey_image(all);
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_shape = {
    .name = "shape",
    .role = STEP_SOURCE,
    .summary = "A shape: 1 inside and 0 outside",
    .details = "Its edge is antialiased, and in a seamless picture it goes on across the wrap. A "
               "polygon or star has its points on the circle of that size, the first at the top.",
    .example = "--shape star sides=7 inner=0.6 soft=0.3 -o star.png",
    .main = {"shape", &param_choice, AT(kind), CHOICES("circle", "box", "polygon", "star"),
             .help = "Its outline"},
    .keys =
        (const Param[]){
            {"size", &param_scale, AT(size), 0, 16, .fallback = "0.8", .placeholder = "W[xH]",
             .help = "Its full extent, in picture widths"},
            {"at", &param_point, AT(at), -16, 16, .fallback = "0.5,0.5", .placeholder = "X,Y",
             .help = "Its centre, from 0 to 1 across and down the picture"},
            {"rotate", &param_real, AT(rotate), -MAX_DEGREES, MAX_DEGREES, .fallback = "0",
             .placeholder = "DEGREES", .help = "Clockwise"},
            {"sides", &param_integer, AT(sides), 3, 256, .fallback = "auto", .placeholder = "N",
             .help = "A polygon's sides, 6 by default, or a star's points, 5 by default"},
            {"inner", &param_real, AT(inner), 0.01, 1, .fallback = "auto", .placeholder = "SHARE",
             .help = "How far out a star's notches lie, 0.5 by default"},
            {"soft", &param_real, AT(soft), 0, 1, .fallback = "0", .placeholder = "SHARE",
             .help = "The share of the radius over which it falls to 0"},
            {"round", &param_widths, AT(round), 0, 16, .fallback = "0", .placeholder = "RADIUS",
             .help = "The radius of a box's corners, in picture widths"},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
