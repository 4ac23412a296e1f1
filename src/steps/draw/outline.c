#include "steps/draw/outline.h"

#include <math.h>

#include "base/exact.h"

#define TOLERANCE 0.01 // The furthest that a segment strays from its curve, in pixels.

enum { MOST_PIECES = 4096 }; // Of one curve.

static Point plus(Point a, double factor, Point b) {
  return (Point){a.x + factor * b.x, a.y + factor * b.y};
}

static Point between(Point a, Point b, double share) {
  return plus(a, share, plus(b, -1, a));
}

static double length_of(Point a) {
  return sqrt(a.x * a.x + a.y * a.y);
}

static Point in_basis(Basis basis, Point point) {
  return plus(plus(basis.origin, point.x, basis.x), point.y, basis.y);
}

double segment_length(Segment segment) {
  return length_of(plus(segment.to, -1, segment.from));
}

// ---- Lines ----

void outline_line(Outline *outline, Point to) {
  const Segment segment = {in_basis(outline->basis, outline->pen), in_basis(outline->basis, to)};
  outline->pen = to;
  outline->is_too_long |= outline_count(outline) == MOST_SEGMENTS;
  if (!outline->is_too_long && !outline->is_out_of_memory)
    outline->is_out_of_memory =
        !buffer_append(&outline->segments, &segment, sizeof segment, &(Error){0});
}

void outline_move(Outline *outline, Point to) {
  if (outline->closes && (outline->pen.x != outline->start.x || outline->pen.y != outline->start.y))
    outline_line(outline, outline->start);
  outline->start = outline->pen = to;
}

bool outline_finish(Outline *outline, Error *error) {
  outline_move(outline, outline->pen);
  if (outline->is_too_long)
    return refuse(error, "its outline has over %d straight pieces", MOST_SEGMENTS);
  return !outline->is_out_of_memory || fail_memory(error);
}

// ---- Curves ----

static double bend_in_pixels(Basis basis, Point before, Point middle, Point after) {
  basis.origin = (Point){0};
  return length_of(in_basis(basis, plus(plus(before, 1, after), -2, middle)));
}

// The count of pieces is Wang's bound.
void outline_cubic(Outline *outline, Point first, Point second, Point to) {
  const Point from = outline->pen;
  const double bend = fmax(bend_in_pixels(outline->basis, from, first, second),
                           bend_in_pixels(outline->basis, first, second, to));
  const int pieces = (int)fmin(ceil(sqrt(0.75 * bend / TOLERANCE)), MOST_PIECES);
  for (int i = 1; i < pieces && !outline->is_too_long; i++) {
    const double t = (double)i / pieces;
    const Point middle = between(first, second, t);
    outline_line(outline, between(between(between(from, first, t), middle, t),
                                  between(middle, between(second, to, t), t), t));
  }
  outline_line(outline, to);
}

void outline_quadratic(Outline *outline, Point control, Point to) {
  outline_cubic(outline, between(outline->pen, control, 2.0 / 3), between(to, control, 2.0 / 3),
                to);
}

// ---- Arcs ----

// An ellipse is the unit circle in some basis. `turn` is 1 for clockwise, and otherwise -1.
typedef struct {
  Basis basis;
  double turn;
} Ellipse;

static Point tangent_of(Ellipse ellipse, Point radius) {
  return (Point){-ellipse.turn * radius.y, ellipse.turn * radius.x};
}

// Halves the arc until one cubic matches each part. `from` and `to` lie on the unit circle, and
// `end` is where the pen is to stop.
static void add_arc(Outline *outline, Ellipse ellipse, Point from, Point to, Point end,
                    int halvings) {
  const Point outward = tangent_of(ellipse, plus(from, -1, to));
  if (length_of(outward) == 0) {
    outline_line(outline, end);
    return;
  }
  const Point middle = plus((Point){0}, 1 / length_of(outward), outward);
  if (halvings > 0) {
    add_arc(outline, ellipse, from, middle, in_basis(ellipse.basis, middle), halvings - 1);
    add_arc(outline, ellipse, middle, to, end, halvings - 1);
    return;
  }
  // The handles are 4/3 of the tangent of a quarter of the angle.
  const double handle =
      4.0 / 3 * length_of(plus(middle, -1, from)) / length_of(plus(middle, 1, from));
  outline_cubic(outline, in_basis(ellipse.basis, plus(from, handle, tangent_of(ellipse, from))),
                in_basis(ellipse.basis, plus(to, -handle, tangent_of(ellipse, to))), end);
}

// Radii that are too short to span the chord grow until they do, as SVG 1.1 says in appendix F.6.
void outline_arc(Outline *outline, Arc arc, Point to) {
  const Turn turn = exact_turn(arc.degrees);
  const Point chord = plus(to, -1, outline->pen);
  Point radii = {fabs(arc.radii.x), fabs(arc.radii.y)};
  Point half = {(turn.cosine * chord.x + turn.sine * chord.y) / (2 * radii.x),
                (turn.cosine * chord.y - turn.sine * chord.x) / (2 * radii.y)};
  const double span = length_of(half), growth = fmax(span, 1);
  if (!(span > 1e-9 && span < 1e100)) { // A radius of 0, or an arc that is as good as straight.
    outline_line(outline, to);
    return;
  }
  half = plus((Point){0}, 1 / growth, half);
  radii = plus((Point){0}, growth, radii);
  Ellipse ellipse = {{between(outline->pen, to, 0.5),
                      {radii.x * turn.cosine, radii.x * turn.sine},
                      {-radii.y * turn.sine, radii.y * turn.cosine}},
                     arc.is_clockwise ? 1 : -1};
  const double aside = span < 1 ? sqrt(1 - span * span) / span : 0;
  const Point centre = plus((Point){0}, arc.is_large ? -aside : aside, tangent_of(ellipse, half));
  ellipse.basis.origin = in_basis(ellipse.basis, centre);
  add_arc(outline, ellipse, plus(plus((Point){0}, -1, half), -1, centre), plus(half, -1, centre),
          to, 3);
}
