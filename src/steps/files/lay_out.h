// Moves an image's pixels to where a file has them.
#pragma once

#include "plan/image.h"

// The size of all the sections of --tiles side by side, if each has the size `file`.
Size plane_of(const Graph *graph, Size file);

// Crops the region, and places the sections of --tiles side by side without overlap.
Image lay_out_sections(Graph *graph, Image image, Rect region);

// Returns an image of one slice, which has all of these in a grid.
Image lay_out_slices(Graph *graph, Image image, int64_t columns);

// Extends each section, or each face of a cube, to whole blocks of the codec, by repeating its last
// pixels. `layout` describes one level of one file.
Image pad_to_blocks(Graph *graph, Image image, const Layout *layout);
