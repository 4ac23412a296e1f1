// Operations on normal maps. Each function does nothing to an image of another usage.
#pragma once

#include "plan/image.h"
#include "steps/tone/formula/operator.h"

// How a step turns the picture: mirrored top to bottom if the handedness is -1, and then rotated
// clockwise by the angle that has this cosine and sine.
typedef struct {
  Term cosine, sine, handedness;
} Turning;

void turn_normals(Graph *graph, Image *image, Turning turning);

// Flips the green channel if needed, so that it points down or up.
void point_green(Graph *graph, Image *image, bool down);

// Both normalise the vectors. repair_normals is for an unfiltered input: it also reconstructs a
// blue of 0 from red and green, and leaves vectors that have unit length exactly as they are.
void repair_normals(Graph *graph, Image *image);
void renormalize_normals(Graph *graph, Image *image);

// Convert normals to slopes (x in red, y downwards in green) and back. Slopes are 0 on a flat
// surface, and adding slopes is equivalent to adding heights.
void normals_to_slopes(Graph *graph, Image *image);
void slopes_to_normals(Graph *graph, Image *image);
