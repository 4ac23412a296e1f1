// Reads the path data of SVG, which is the d attribute of a <path>.
#pragma once

#include "base/rect.h"
#include "steps/draw/outline.h"

// The coordinates `view` span the picture. The caller frees the outline's segments, even after a
// failure. An error message quotes the text, with a caret at the error.
bool read_path_data(const char *text, const double view[2], Size picture, Outline *outline,
                    Error *error);
