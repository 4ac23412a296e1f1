// Plans a .glb or a .gltf: the files of its maps, and the file that is assembled from them.
#pragma once

#include "io/mesh.h"
#include "steps/files/output.h"

bool add_gltf(Plan *plan, const OutputOptions *options, Image image, Error *error);
