// Draws an outline as 1 on 0, with antialiased edges. In a seamless picture it wraps.
#pragma once

#include "plan/image.h"
#include "steps/draw/outline.h"

// Nodes are compared byte by byte, so this struct must have no padding.
typedef struct {
  double radius;       // Of a stroke with round ends and joins, in pixels. With 0 it is filled.
  int64_t is_even_odd; // Otherwise the inside is wherever the contours wind round at all.
} Paint;

// Refuses an outline that reaches too far outside the picture, or is too long. `advice` says how
// the user can shrink it.
bool check_outline(const Picture *picture, const Outline *outline, Paint paint, const char *advice,
                   Error *error);

const Node *outline_node(Graph *graph, const Outline *outline, Paint paint);
