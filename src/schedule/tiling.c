// Chooses a sweep's tile size, which affects only speed and memory. A tile starts at the device's
// preferred size, grows while that saves work on margins, and then shrinks until it fits.
#include "schedule/scheduler.h"

enum { SMALLEST_TILE = 16 };

#define WORTHWHILE_SAVING 0.95 // A tile doubles if that cuts the work to this share or less.
#define WORST_SLOWDOWN 16.0    // A job is refused if small tiles slow it down more than this.
#define TOLERABLE_SLOWDOWN 1.5 // A tile may stretch the budget to avoid a greater slowdown.
// A tile that needs more than MARGIN_HEAVY_BYTES per pixel is mostly margin, and may stretch the
// budget at most MARGIN_STRETCH times.
#define MARGIN_HEAVY_BYTES 128.0
#define MARGIN_STRETCH 3
// The limit on the first tile's area with its side margins, as a multiple of the preferred area.
#define MAX_FIRST_TILE_AREA 8.0
#define TILE_ROW_BYTES (16 * MEGABYTE)

// In nanoseconds on one core, per byte of samples.
#define ENCODING_COST 1.5
#define WRITING_COST 0.3
#define ASTC_COST 70.0

typedef struct {
  Scheduler *scheduler;
  Sweep *sweep;
  // The sweep exists for a node that cannot run in pieces, so it has one tile. A volume's gathers
  // get no such sweep.
  bool one_tile;
  int64_t room; // The bytes that the sweep may use.
} Chooser;

typedef struct {
  Size size;
  Demand demand;
} Choice;

static Choice try_size(const Chooser *chooser, Size size) {
  const Rect region = chooser->sweep->canvas.region;
  size = (Size){smaller(size.width, region.width), smaller(size.height, region.height)};
  return (Choice){size, tile_demand(chooser->scheduler, chooser->sweep, size)};
}

// ---- What a tile must fit ----

// The bytes of the inputs that the sweep keeps for a global node. They are checked against the
// device's memory in that node's own sweep.
static int64_t required_bytes(const Chooser *chooser) {
  int64_t bytes = 0;
  for (int i = 0; !chooser->one_tile && i < chooser->sweep->stage_count; i++) {
    const Stage *stage = &chooser->sweep->stages[i];
    if (stage->kind == STAGE_KEEP && chooser->scheduler->schedule->kept[stage->kept].required)
      bytes += chooser->scheduler->schedule->kept[stage->kept].bytes;
  }
  return bytes;
}

static int64_t bytes_of(const Chooser *chooser, const Choice *choice) {
  const int64_t strip = chooser->sweep->tiling.strip_height;
  const int64_t least_band_height = spans_canvas_on_gpu(chooser->sweep, choice->size.width)
                                        ? strip
                                        : round_up(choice->size.height, strip);
  return choice->demand.bytes + choice->demand.kept_bytes +
         band_bytes(chooser->sweep, least_band_height);
}

static int64_t max_side(const Chooser *chooser) {
  const Limits *limits = chooser->scheduler->limits;
  const bool global_on_cpu = chooser->one_tile && chooser->sweep->processor == ON_CPU;
  return global_on_cpu ? INT64_MAX : limits->max_side;
}

static bool fits_sides(const Chooser *chooser, const Choice *choice) {
  return larger(choice->demand.sides.width, choice->demand.sides.height) <= max_side(chooser);
}

// The bytes that the sweep may use under the given budget.
static int64_t find_room(const Chooser *chooser, int64_t budget) {
  const Scheduler *scheduler = chooser->scheduler;
  const Processor processor = chooser->sweep->processor;
  const int64_t free_memory = scheduler->limits->memory[processor] - scheduler->held[processor];
  if (chooser->one_tile)
    return free_memory;
  const int64_t room = budget - scheduler->held_by_choice + required_bytes(chooser);
  if (!sweep_has_whole_stage(chooser->sweep))
    return room;
  // A gather computes its whole slice for any tile, so the budget does not cover it.
  return smaller(room + gather_bytes(scheduler, chooser->sweep), free_memory);
}

// A file is written a strip at a time whatever the budget, so one strip is always allowed.
static bool fits_memory(const Chooser *chooser, const Choice *choice, int64_t room) {
  const int64_t strip = band_bytes(chooser->sweep, chooser->sweep->tiling.strip_height);
  return bytes_of(chooser, choice) <= room + (strip > room / 2 ? strip : 0);
}

// ---- The tile ----

// Splits `length` into the fewest equal pieces that are at most `most` long, and returns the length
// of a piece. That length is rounded up to a multiple of `multiple`, so it may exceed `most` a
// little and leave the last piece shorter. It never exceeds `length`.
static int64_t even_piece(int64_t length, int64_t most, int64_t multiple) {
  return smaller(length, round_up(divide_up(length, divide_up(length, most)), multiple));
}

static Choice first_choice(const Chooser *chooser) {
  const Limits *limits = chooser->scheduler->limits;
  const Sweep *sweep = chooser->sweep;
  const Rect region = sweep->canvas.region;
  if (chooser->one_tile)
    return try_size(chooser, rect_size(region));
  if (sweep_has_whole_stage(sweep)) // Each tile gathers its slice again.
    return try_size(chooser, size_union(chooser->scheduler->graph->picture.size,
                                        (Size){SMALLEST_TILE, SMALLEST_TILE}));
  if (limits->work_tile != AUTO) {
    const Size around_pixel = try_size(chooser, (Size){1, 1}).demand.sides;
    return try_size(chooser, (Size){larger(limits->work_tile, around_pixel.width / 2),
                                    larger(limits->work_tile, around_pixel.height / 2)});
  }
  const int64_t side = sweep_block_side(sweep);
  const int64_t width = even_piece(region.width, limits->tile_width / side, SMALLEST_TILE);
  int64_t height = divide_up(limits->tile_pixels / (side * side), width);
  if (sweep->row_bytes > 0 && !spans_canvas_on_gpu(sweep, width))
    height = smaller(height, divide_up(TILE_ROW_BYTES, (int64_t)sweep->row_bytes));
  Choice choice = try_size(chooser, (Size){width, even_piece(region.height, height, 1)});
  // A narrow tile starts out tall, which takes too much memory if its margins are wide.
  while (choice.size.height > SMALLEST_TILE &&
         (double)choice.demand.sides.width * (double)choice.size.height >
             MAX_FIRST_TILE_AREA * (double)limits->tile_pixels)
    choice = try_size(chooser, (Size){width, divide_up(choice.size.height, 2)});
  return choice;
}

static Choice grow(const Chooser *chooser, Choice choice) {
  for (;;) {
    const Size size = choice.size;
    const Choice wider = try_size(chooser, (Size){2 * size.width, size.height});
    const Choice taller = try_size(chooser, (Size){size.width, 2 * size.height});
    const Choice *best = &choice;
    double cost = WORTHWHILE_SAVING * choice.demand.cost;
    if (fits_sides(chooser, &taller) && taller.demand.cost < cost) {
      best = &taller;
      cost = taller.demand.cost;
    }
    if (fits_sides(chooser, &wider) && wider.demand.cost < cost)
      best = &wider;
    if (best == &choice)
      return choice;
    choice = *best;
  }
}

// Adjusts the size so that the tiles of a row or column are about equal, and hold whole strips.
static Choice even_out(const Chooser *chooser, Choice choice) {
  const Rect region = chooser->sweep->canvas.region;
  const int64_t strip = chooser->sweep->tiling.strip_height;
  Size size = choice.size;
  if (chooser->scheduler->limits->work_tile == AUTO)
    size = (Size){even_piece(region.width, size.width, SMALLEST_TILE),
                  even_piece(region.height, size.height, 1)};
  if (size.height > strip)
    size.height = round_up(size.height, strip);
  return try_size(chooser, size);
}

static double bytes_times_cost(const Chooser *chooser, const Choice *choice) {
  return (double)bytes_of(chooser, choice) * choice->demand.cost;
}

// Halves the side that exceeds the device's limit, or else the side that saves the most memory for
// the least extra work. Returns false if the tile cannot shrink.
static bool halve(const Chooser *chooser, Choice *choice) {
  const Size size = choice->size, sides = choice->demand.sides;
  bool narrows = size.width > SMALLEST_TILE, lowers = size.height > 1;
  if (sides.width > max_side(chooser))
    lowers = false;
  else if (sides.height > max_side(chooser))
    narrows = false;
  if (!narrows && !lowers)
    return false;
  const Choice narrower = try_size(chooser, (Size){divide_up(size.width, 2), size.height});
  const Choice lower = try_size(chooser, (Size){size.width, divide_up(size.height, 2)});
  if (narrows && lowers)
    narrows = bytes_times_cost(chooser, &narrower) < bytes_times_cost(chooser, &lower);
  *choice = narrows ? narrower : lower;
  return true;
}

// ---- Fitting the budget ----

static bool refuse_tile(const Chooser *chooser, const Choice *ideal) {
  return refuse_memory(chooser->scheduler, chooser->sweep, bytes_of(chooser, ideal),
                       required_bytes(chooser));
}

static bool may_stretch(const Chooser *chooser, const Choice *choice, const Choice *ideal) {
  const Limits *limits = chooser->scheduler->limits;
  int64_t budget = limits->stretched_budget;
  if ((double)ideal->demand.bytes > MARGIN_HEAVY_BYTES * size_area(ideal->size))
    budget = smaller(budget, MARGIN_STRETCH * limits->budget);
  return fits_memory(chooser, choice, find_room(chooser, budget));
}

static bool shrink_to_memory(Chooser *chooser, Choice *choice) {
  const Choice ideal = *choice;
  chooser->room = find_room(chooser, chooser->scheduler->limits->budget);
  while (!fits_memory(chooser, choice, chooser->room)) {
    Choice half = *choice;
    if (chooser->one_tile || !halve(chooser, &half))
      return refuse_tile(chooser, &ideal);
    if (half.demand.cost > TOLERABLE_SLOWDOWN * ideal.demand.cost &&
        may_stretch(chooser, choice, &ideal)) {
      chooser->room = bytes_of(chooser, choice);
      return true;
    }
    if (half.demand.cost > WORST_SLOWDOWN * ideal.demand.cost)
      return refuse_tile(chooser, &ideal);
    *choice = half;
  }
  return true;
}

static bool choose_tile(Chooser *chooser, Choice *choice) {
  const bool asked =
      chooser->scheduler->limits->work_tile != AUTO && !sweep_has_whole_stage(chooser->sweep);
  *choice = first_choice(chooser);
  *choice = even_out(chooser, asked ? *choice : grow(chooser, *choice));
  const Choice first = *choice;
  while (!fits_sides(chooser, choice))
    if (chooser->one_tile || !halve(chooser, choice))
      return refuse_sides(chooser->scheduler, chooser->sweep, first.demand.sides,
                          max_side(chooser));
  return shrink_to_memory(chooser, choice);
}

// ---- Entry points ----

static double encoding_cost(const Sweep *sweep) {
  double cost = 0;
  for (const Target *target = sweep->targets; target < sweep->targets + sweep->target_count;
       target++)
    cost += (double)layout_row_bytes(&target->file) * (double)target->file.height *
            (codec_is_astc(target->file.codec)         ? ASTC_COST
             : target->output->encoding.format->encode ? ENCODING_COST
                                                       : WRITING_COST);
  return cost;
}

bool choose_tiling(Scheduler *scheduler, Sweep *sweep) {
  if (!buffer_reserve(&scheduler->rects, (size_t)sweep->stage_count * sizeof(Rect),
                      scheduler->error))
    return false;
  Chooser chooser = {scheduler, sweep, has_own_whole_stage(scheduler, sweep)};
  sweep->tiling.strip_height = choose_strip_height(scheduler, sweep);
  Choice choice;
  if (!choose_tile(&chooser, &choice))
    return false;
  const Demand demand = choice.demand;
  if (scheduler->deferral.first && sweep->target_count > 0)
    chooser.room = smaller(chooser.room, scheduler->deferral.most_bytes - scheduler->held[ON_CPU]);
  const int64_t room = chooser.room - demand.kept_bytes;
  sweep->tiling.tile = choice.size;
  choose_bands(scheduler->limits, sweep, room - demand.bytes);
  record_demand(scheduler, sweep);
  sweep->bytes = demand.kept_bytes + choose_ring(scheduler, sweep, demand.bytes, room);
  sweep->cost = demand.cost * canvas_area(&sweep->canvas);
  sweep->encoding_cost = encoding_cost(sweep);
  return true;
}
