// Erosion from coarse to fine, after Schott, Galin, Guérin, Paris and Peytavie, "Terrain
// amplification using multi-scale erosion" (2024). Each level takes the coarser level's surface,
// adds its own detail, and cuts its own valleys, so water only has to run a short way at each
// level.
//
// A level has a bed, which is rock and may have pits, and a surface above the bed, which has no
// pits. The surface starts too high, and is lowered only as far as it still drains. So all the land
// drains however few passes there are. The space between bed and surface is sediment.
#include "steps/terrain/erosion.h"

#include "base/exact.h"
#include "steps/terrain/heights.h"

#include "device/cpu/glsl.h"

#include "terrain/erosion.glsl"
#include "terrain/pyramid.glsl"

enum {
  FIRST_SIDE = 64, // The longest side of the coarsest level that is eroded.
  MOST_LEVELS = 26,
};

// How many passes of each kind a level runs.
typedef struct {
  int settling, filling, eroding;
} Passes;

static const Passes first_passes = {1, 200, 70}, later_passes = {16, 20, 50};

static void tile_groups(const void *params, Rect rect, int groups[2]) {
  const int inner = TILE_SIDE - 2 * ((const Level *)params)->halo;
  groups[0] = (int)divide_up(rect.width, inner);
  groups[1] = (int)divide_up(rect.height, inner);
}

static const Kernel shrink_kernel = {KERNEL_OF(terrain_shrink), .kind = NODE_PASS, .cost = 40};
static const Kernel enlarge_kernel = {KERNEL_OF(terrain_enlarge), .kind = NODE_PASS, .cost = 35};
static const Kernel repeat_kernel = {KERNEL_OF(terrain_repeat), .kind = NODE_PASS, .cost = 6};
static const Kernel refine_kernel = {KERNEL_OF(terrain_refine), .kind = NODE_PASS, .cost = 3};
static const Kernel settle_kernel = {KERNEL_OF(terrain_settle), .kind = NODE_PASS, .cost = 2.5,
                                     .tuned = {"terrain/settle.comp", .groups = tile_groups}};
static const Kernel start_kernel = {KERNEL_OF(terrain_start), .kind = NODE_PASS, .cost = 2};
static const Kernel fill_kernel = {KERNEL_OF(terrain_fill), .kind = NODE_PASS, .cost = 0.7,
                                   .tuned = {"terrain/fill.comp", .groups = tile_groups}};
static const Kernel route_kernel = {KERNEL_OF(terrain_route), .kind = NODE_PASS, .cost = 3};
static const Kernel leap_kernel = {KERNEL_OF(terrain_leap), .kind = NODE_PASS, .cost = 3};
static const Kernel share_kernel = {KERNEL_OF(terrain_share), .kind = NODE_PASS, .cost = 1.5};
static const Kernel erode_kernel = {KERNEL_OF(terrain_erode), .kind = NODE_PASS, .cost = 3.5};
static const Kernel stream_kernel = {KERNEL_OF(terrain_stream),
                                     .kind = NODE_PASS,
                                     .cost = 4,
                                     .params_size = sizeof(Level),
                                     .outputs = 3,
                                     .tuned = {"terrain/stream.comp", .groups = tile_groups}};
static const Kernel cover_kernel = {KERNEL_OF(terrain_cover), .kind = NODE_PASS, .cost = 0.5};
static const Kernel finish_kernel = {KERNEL_OF(terrain_finish), .kind = NODE_PASS, .cost = 3};

// ---- The input at each size ----

typedef struct {
  Size size;
  Map heights, softness;
  Map least; // The minimum height under each pixel. A pixel with any sea in it is an outlet.
} Tier;

// The input at every size, from the picture's down to one pixel.
typedef struct {
  Tier tiers[MOST_LEVELS];
  int first; // The tier at which erosion starts.
  Map lowest;
} Pyramid;

static Resize resize_between(const Workspace *space, Size from, Size to) {
  return (Resize){(int)from.width,
                  (int)from.height,
                  (float)((double)from.width / (double)to.width),
                  (float)((double)from.height / (double)to.height),
                  space->wraps,
                  .rows = TAPS};
}

static void free_tier(Tier *tier) {
  map_free(&tier->heights);
  map_free(&tier->softness);
  map_free(&tier->least);
}

// The coarser tiers' longest sides are powers of two at any picture size, so a small draft has the
// same valleys as the final picture.
static void build_pyramid(Workspace *space, int64_t slice, float sea, Pyramid *pyramid) {
  const Size size = space->size;
  const int64_t longest = larger(size.width, size.height);
  int64_t side = 1;
  while (2.8 * (double)side <= (double)longest) // About 2√2: half of the nearest power of two.
    side *= 2;
  Tier *tier = pyramid->tiers;
  Map heights = heights_load(space, slice, sea);
  *tier = (Tier){size, heights, map_load(space, 1, slice), heights};
  for (; side >= 1; side /= 2, tier++) {
    Tier *next = tier + 1;
    next->size =
        (Size){divide_up(size.width * side, longest), divide_up(size.height * side, longest)};
    const Resize resize = resize_between(space, tier->size, next->size);
    map_run(space, (MapPass){&shrink_kernel,
                             &resize,
                             {tier->heights, tier->softness, tier->least},
                             {&next->heights, &next->softness, &next->least},
                             next->size});
    if (side >= FIRST_SIDE)
      pyramid->first++;
    else if (tier > pyramid->tiers + pyramid->first)
      free_tier(tier);
  }
  pyramid->lowest = tier->least;
  tier->least = NULL;
  free_tier(tier);
}

// ---- One level ----

typedef struct {
  Map surface, flow;
  Map sediment; // The depth of sediment.
} Land;

static Level describe_level(const Workspace *space, Size size, double range) {
  const Erosion *erosion = space->node->params;
  const double side = (double)larger(size.width, size.height);
  const double fineness = side / FIRST_SIDE;
  const Turn talus = exact_turn(erosion->talus);
  const double relief = erosion->height * range * (double)size.width;
  int column_bits = 0;
  while (size.width > 1 << column_bits)
    column_bits++;
  return (Level){.last_x = (int)size.width - 1,
                 .last_y = (int)size.height - 1,
                 .wraps = space->wraps,
                 .key = scramble((uint)erosion->key + (uint)side),
                 .grade = (float)(0.2 / sqrt(fineness) / side),
                 .talus = (float)fmax(fmin(talus.sine / (talus.cosine * relief + 1e-30), 4), 1e-7),
                 .cutting = (float)(erosion->strength * 0.002 * sqrt(fineness)),
                 .breaching = (float)(fineness <= 1 ? erosion->strength * 0.005 : 0),
                 .effort = (float)fmin(2 * erosion->strength, 1),
                 .side = (float)side,
                 .column_bits = column_bits};
}

// Enlarges the land to the tier's size, keeping a surface that drains. Returns the ground, which is
// the enlarged surface plus this tier's detail.
static Map refine(Workspace *space, const Level *level, const Tier *tier, Land *land) {
  const Tier *coarser = tier + 1;
  Resize resize = resize_between(space, coarser->size, tier->size);
  resize.key = level->key + 2;
  resize.warp = level->effort;
  Map heights = NULL, smooth = NULL, nearest = NULL, ground = NULL;
  map_run(space, (MapPass){&enlarge_kernel,
                           &resize,
                           {land->surface, coarser->heights, land->sediment},
                           {&smooth, &heights, &land->sediment, &nearest},
                           tier->size});
  // Warping would break some of the surface's rivers, so the surface is also enlarged straight.
  map_run(space, (MapPass){&repeat_kernel,
                           &resize,
                           {land->surface, land->flow},
                           {&land->surface, &land->flow},
                           tier->size});
  map_run(space, (MapPass){&refine_kernel,
                           level,
                           {tier->heights, tier->softness, heights, smooth, nearest, land->flow,
                            land->sediment},
                           {&ground, &land->flow}});
  map_free_all((Map[]){heights, smooth, nearest}, 3);
  return ground;
}

// Filling advances one pixel upstream in each pass, and would leave a step on a plain where it
// stopped. This lowers the surface along the whole of each river, by pointer jumping.
static void stream_along_rivers(Workspace *space, const Level *level, Map bed, Map grade,
                                Map *surface) {
  Map end = NULL, rise = NULL;
  map_run(space, (MapPass){&route_kernel, level, {*surface, bed, grade}, {&end, surface, &rise}});
  for (int reach = 1; reach <= 4 * (level->last_x + level->last_y); reach *= 2)
    map_run(space, (MapPass){&leap_kernel, level, {end, *surface, rise}, {&end, surface, &rise}});
  map_free_all((Map[]){end, rise}, 2);
}

// Runs the pass from 1 to `most` times, and returns how many. Only a tuned shader runs several at
// once, and each uses up `reach` pixels of its halo.
static int repeat_pass(Workspace *space, MapPass pass, int reach, int most) {
  if (workspace_is_over(space))
    return most;
  // A small map waits on its dispatches, and a large one on the pixels that halos repeat.
  const int widest_halo = size_area(pass.inputs[0]->size) <= 256 * 256 ? 8 : 4;
  const int count = space->device->computes ? (int)smaller(most, widest_halo / reach) : 1;
  Level level = *(const Level *)pass.params;
  level.halo = count * reach;
  pass.params = &level;
  pass.cost = pass.kernel->cost * count;
  map_run(space, pass);
  return count;
}

// The rock of a level, which lies under the land's surface.
typedef struct {
  Map bed, grade, softness;
} Rock;

// Runs from 1 to `most` iterations of flow and wear, and returns how many. Fragment shaders cannot
// share their neighbours' work, so they take two passes.
static int run_water(Workspace *space, const Level *level, Rock *rock, Land *land, int most) {
  const bool joins_passes = !space->device->info || space->device->computes;
  Map share = NULL, spread = NULL;
  if (!joins_passes)
    map_run(space, (MapPass){&share_kernel, level, {land->surface, land->flow}, {&share, &spread}});
  const MapPass pass = {joins_passes ? &stream_kernel : &erode_kernel,
                        level,
                        {land->surface, rock->bed, rock->grade, rock->softness,
                         joins_passes ? land->flow : share, spread},
                        {&land->surface, &rock->bed, &land->flow}};
  const int count = repeat_pass(space, pass, 2, most);
  map_free_all((Map[]){share, spread}, 2);
  return count;
}

static void erode_level(Workspace *space, const Level *level, const Tier *tier, Map lowest,
                        Map ground, Passes passes, Land *land) {
  Rock rock = {.softness = tier->softness};
  for (int left = passes.settling; left > 0;)
    left -= repeat_pass(
        space,
        (MapPass){
            &settle_kernel, level, {rock.bed ? rock.bed : ground, rock.softness}, {&rock.bed}},
        1, left);
  map_run(space, (MapPass){&start_kernel,
                           level,
                           {rock.bed, land->surface, tier->least, lowest},
                           {&rock.bed, &land->surface, &rock.grade}});
  // The first round finds the rivers. The second routes them around the bumps that the first has
  // uncovered.
  for (int round = 0; round < 2; round++) {
    for (int left = passes.filling; left > 0;)
      left -= repeat_pass(
          space,
          (MapPass){&fill_kernel, level, {land->surface, rock.bed, rock.grade}, {&land->surface}},
          1, left);
    stream_along_rivers(space, level, rock.bed, rock.grade, &land->surface);
  }
  for (int left = passes.eroding; left > 0;)
    left -= run_water(space, level, &rock, land, left);
  map_run(
      space,
      (MapPass){&cover_kernel, level, {land->surface, ground, land->sediment}, {&land->sediment}});
  map_free_all((Map[]){rock.bed, rock.grade}, 2);
}

// ---- All levels ----

static void erode_slice(Workspace *space, int64_t slice, float sea) {
  const Erosion *erosion = space->node->params;
  const double range = heights_above(space, sea);
  Pyramid pyramid = {0};
  build_pyramid(space, slice, sea, &pyramid);
  // The first surface lies far above the land, because only such a surface is sure to drain.
  const Size first = pyramid.tiers[pyramid.first].size;
  Land land = {map_of_value(space, first, 4), map_of_value(space, first, 1),
               map_of_value(space, first, 0)};
  for (int i = pyramid.first; i >= 0; i--) {
    Tier *tier = &pyramid.tiers[i];
    const Level level = describe_level(space, tier->size, range);
    if (i == pyramid.first) {
      erode_level(space, &level, tier, pyramid.lowest, tier->heights, first_passes, &land);
      continue;
    }
    Map ground = refine(space, &level, tier, &land);
    free_tier(tier + 1);
    erode_level(space, &level, tier, pyramid.lowest, ground, later_passes, &land);
    map_free(&ground);
  }

  const Finish finish = {sea, (float)range, (float)fmin(4 * erosion->strength, 1),
                         (float)(0x1p16 / size_area(space->size))};
  Map results[ERODED_RESULTS] = {map_load(space, 0, slice)};
  map_run(space,
          (MapPass){&finish_kernel,
                    &finish,
                    {results[0], pyramid.tiers[0].heights, land.surface, land.flow, land.sediment},
                    {&results[0], &results[1], &results[2], &results[3]}});
  for (int i = 0; i < ERODED_RESULTS; i++)
    map_store(space, results[i], i, slice);
}

static void erode_slices(Workspace *space) {
  const Erosion *erosion = space->node->params;
  const float sea = fmaxf((float)erosion->sea, space->measured[0].min);
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    erode_slice(space, slice, sea);
    map_free_every(space);
  }
}

Image add_erosion(Graph *graph, const Node *heights, const Node *softness, const Erosion *erosion) {
  static const Kernel kernel = {.name = "erode",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Erosion),
                                .outputs = ERODED_RESULTS,
                                .algorithm = erode_slices};
  Node node = {&kernel, erosion, .cost = 560 * (double)graph->picture.slices,
               .bound = 8 * fmax(heights->bound, 1)};
  add_input(&node, heights);
  add_steering_input(&node, softness);
  node.measurement = heights_measure(graph, &node, erosion->height, "the hardness");
  return add_algorithm(graph, node, (MapCounts){.peak_maps = 17, .results = ERODED_RESULTS});
}
