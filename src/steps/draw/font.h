// Reads the outlines of letters from a font, with FreeType, which is loaded only when needed.
// Lengths are in ems, with y downward. Nothing is hinted, so they do not depend on FreeType's
// version.
#pragma once

#include "steps/draw/outline.h"

typedef struct Font Font;

// The font borrows the bytes and the name. Returns NULL on failure.
Font *font_open(Content bytes, const char *name, Error *error);
void font_close(Font *font); // NULL is allowed.

typedef struct {
  double ascent, descent; // Above and below the baseline.
  double spacing;         // From one baseline to the next.
} LineMetrics;

LineMetrics font_metrics(const Font *font);

// Lays out one line of valid UTF-8, up to its newline or its end, and gives its width. If `outline`
// is not NULL, the letters are added to it, with the baseline starting at `start`.
bool font_set_line(Font *font, const char *text, Point start, Outline *outline, double *width,
                   Error *error);
