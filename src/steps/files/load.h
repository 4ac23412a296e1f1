// The nodes that turn a raster's samples into an image.
#pragma once

#include "io/raster.h"
#include "plan/image.h"
#include "steps/files/input.h"

// The image has the size of the part of the file that is used, or with fit=repeat the job's size.
Image load_channels(Graph *graph, const Raster *raster, const InputOptions *options);
