// The nodes of a texture's levels.
#pragma once

#include "graph/mipmaps.h"
#include "steps/filter/resample.h"

// The layout gives their size, count, codec and channels. NULL when memory has run out.
const Mipmaps *add_mipmaps(Graph *graph, const Output *output, Layout layout);
