// -i fit=place: a picture that keeps its shape, and has transparency around it.
#pragma once

#include "plan/image.h"

typedef struct {
  double at[2];
  double width; // In picture widths, or AUTO.
} Decal;

#define NO_DECAL                                                                                   \
  { {0.5, 0.5}, AUTO }

static inline bool decal_is_given(Decal decal) {
  return decal.at[0] != 0.5 || decal.at[1] != 0.5 || decal.width != AUTO;
}

// The pixels that the file covers in the picture.
Size decal_size(Decal decal, Size file, Size picture);

// Refuses a decal or a picture that is too large to hold at once.
bool check_decal(Decal decal, Size file, const Picture *picture, Error *error);

// Puts an image of decal_size into the picture, at whole pixels so that it stays sharp.
void place_decal(Graph *graph, Decal decal, Image *image);
