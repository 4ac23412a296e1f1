// Combines the maps of two materials, or two normal maps.
#pragma once

#include "plan/material.h"
#include "steps/tone/formula/operator.h"

// Gives the image a mix of its own maps and the other material's, apart from the albedo. The other
// is raised by `offset` picture widths. The heights are rescaled to the greater relief.
void mix_maps(Graph *graph, Image *image, const Material *other, Term weight, double offset);

// The weight of `other`: 1 where it stands higher, and 0 where it stands lower. `soft` is the
// difference of heights over which that changes, in picture widths.
Term weigh_by_height(Graph *graph, const Material *own, const Material *other, double offset,
                     double soft);

// Lays the detail's normals on the base's, with their slopes scaled by `strength`.
void add_normal_detail(Graph *graph, Image *base, Image detail, Term strength);
