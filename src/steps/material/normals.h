// What is done to images of normals. Each function leaves any other image as it is.
#pragma once

#include "plan/image.h"
#include "steps/tone/formula/operator.h"

// How a step turns the picture: mirrored top to bottom if the handedness is -1, and then rotated
// clockwise by the angle that has this cosine and sine.
typedef struct {
  Term cosine, sine, handedness;
} Turning;

void turn_normals(Graph *graph, Image *image, Turning turning);

// Converts them, if their green points the other way.
void point_green(Graph *graph, Image *image, bool down);

// Each makes the vectors a unit long. The first is for a map as it comes: it also works out a blue
// of 0 from red and green, and keeps the bits of vectors that are right.
void repair_normals(Graph *graph, Image *image);
void renormalize_normals(Graph *graph, Image *image);

// To the slopes that they stand for, across in red and down in green, and back. A flat surface has
// slopes of 0, and the slopes of heights add as the heights do.
void normals_to_slopes(Graph *graph, Image *image);
void slopes_to_normals(Graph *graph, Image *image);
