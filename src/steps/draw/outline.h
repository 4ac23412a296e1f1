// An outline is a set of contours, each a chain of straight segments, in pixels. Curves are
// flattened as they are added, with arithmetic that gives the same bits everywhere.
#pragma once

#include "base/buffer.h"

enum { MOST_SEGMENTS = 1 << 20 };

typedef struct {
  double x, y;
} Point;

typedef struct {
  Point from, to;
} Segment;

// Maps the caller's coordinates to pixels.
typedef struct {
  Point origin, x, y; // Where 0,0 goes, and the steps along the two axes.
} Basis;

// Set the first two members, and zero the rest. Adding never fails; outline_finish reports that.
typedef struct {
  Basis basis;
  bool closes; // Every contour is closed, as filling needs.
  Buffer segments;
  Point start, pen; // Of the current contour, in the caller's coordinates.
  bool is_too_long, is_out_of_memory;
} Outline;

void outline_move(Outline *outline, Point to);
void outline_line(Outline *outline, Point to);
void outline_quadratic(Outline *outline, Point control, Point to);
void outline_cubic(Outline *outline, Point first, Point second, Point to);

// An elliptical arc, as SVG gives it.
typedef struct {
  Point radii;
  double degrees;
  bool is_large, is_clockwise;
} Arc;

void outline_arc(Outline *outline, Arc arc, Point to);

// Ends the last contour. The caller frees `segments`, even after a failure.
bool outline_finish(Outline *outline, Error *error);

static inline int outline_count(const Outline *outline) {
  return (int)(outline->segments.size / sizeof(Segment));
}

double segment_length(Segment segment);
