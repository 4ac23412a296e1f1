// Explains why no tile of a sweep fits the device, and names the step to blame.
#include <inttypes.h>

#include "schedule/scheduler.h"

// The node to blame for a tile that does not fit: a gather or global node that is too large itself,
// or else the node with the longest reach.
static const Node *find_culprit(const Sweep *sweep, bool is_whole_too_large) {
  const Node *culprit = sweep->stages[0].node;
  int64_t furthest = 0;
  for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++) {
    if (stage_is_whole(stage) && is_whole_too_large)
      return stage->node;
    for (int i = 0; i < stage->input_count; i++) {
      const int64_t reach = larger(stage->inputs[i].input.reach_x, stage->inputs[i].input.reach_y);
      if (reach > furthest) {
        furthest = reach;
        culprit = stage->node;
      }
    }
  }
  return culprit;
}

static int64_t total_reach(const Scheduler *scheduler, const Sweep *sweep) {
  const Size sides = tile_demand(scheduler, sweep, (Size){1, 1}).sides;
  return larger(sides.width, sides.height) / 2;
}

// Finds the node that shrinks its input the most. Returns NULL if none shrinks it much, or if the
// culprit needs the whole picture anyway.
static const Node *find_steep_shrink(const Sweep *sweep, const Node *culprit) {
  if (node_is_whole(culprit))
    return NULL;
  double steepest = 1024;
  const Node *found = NULL;
  for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++) {
    if (stage->kind != STAGE_KERNEL || stage->node->input_count == 0)
      continue;
    const double ratio =
        size_area(stage->node->inputs[0].node->size) / size_area(stage->node->size);
    if (ratio > steepest) {
      steepest = ratio;
      found = stage->node;
    }
  }
  return found;
}

static bool refuse_shrink(const Node *node, Error *error) {
  error_set(error, STATUS_USAGE,
            "one pixel would average more than the device can hold at once; "
            "shrink it in two commands");
  return node_blame(node, error);
}

bool refuse_sides(const Scheduler *scheduler, const Sweep *sweep, Size sides, int64_t max_side) {
  Error *error = scheduler->error;
  const Size picture = scheduler->graph->picture.size;
  const Node *culprit = find_culprit(sweep, has_own_whole_stage(scheduler, sweep) ||
                                                larger(picture.width, picture.height) > max_side);
  const Node *shrink = find_steep_shrink(sweep, culprit);
  if (shrink)
    return refuse_shrink(shrink, error);
  const bool volume = node_kind(culprit) == NODE_GLOBAL && scheduler->graph->picture.slices > 1;
  if (node_is_whole(culprit))
    error_set(error, STATUS_USAGE,
              "it needs %" PRId64 "x%" PRId64
              " pixels at once%s, and the device's images end at %" PRId64
              " a side; lower the size",
              sides.width, sides.height, volume ? ", with all the slices" : "", max_side);
  else
    error_set(error, STATUS_USAGE,
              "the filters together read %" PRId64 " pixels around each one, and the device's "
              "images end at %" PRId64 " a side; make the filters narrower%s",
              total_reach(scheduler, sweep), max_side,
              sweep->processor == ON_GPU ? ", or try --backend cpu" : "");
  return node_blame(culprit, error);
}

bool refuse_memory(const Scheduler *scheduler, const Sweep *sweep, int64_t tile_bytes,
                   int64_t required_bytes) {
  const Processor processor = sweep->processor;
  const Node *culprit = find_culprit(sweep, has_own_whole_stage(scheduler, sweep) ||
                                                gather_bytes(scheduler, sweep) >
                                                    scheduler->limits->memory[processor] -
                                                        scheduler->held[processor]);
  const Node *shrink = find_steep_shrink(sweep, culprit);
  if (shrink)
    return refuse_shrink(shrink, scheduler->error);
  const int64_t held = node_is_whole(culprit) ? scheduler->held[processor] : -required_bytes;
  const int64_t bytes = tile_bytes + held;
  const bool large = bytes > 1000 * MEGABYTE;
  Line allow = {0};
  if (scheduler->limits->budget_cap && bytes > scheduler->limits->budget_cap)
    line_add(&allow, "raise the memory in the context's options");
  else
    line_add(&allow, "allow it with --memory %" PRId64 "%c",
             divide_up(bytes, (large ? 1024 : 1) * MEGABYTE), large ? 'G' : 'M');
  if (node_is_whole(culprit))
    error_set(scheduler->error, STATUS_USAGE,
              "it needs the whole picture at once, which takes %s, and the device has %s to spare; "
              "lower the size, or %s",
              bytes_text(bytes).text, bytes_text(scheduler->limits->memory[processor]).text,
              allow.text);
  else
    error_set(scheduler->error, STATUS_USAGE,
              "the filters together read %" PRId64 " pixels around each one, which takes %s, and "
              "the budget is %s; make the filters narrower, or %s",
              total_reach(scheduler, sweep), bytes_text(bytes).text,
              bytes_text(scheduler->limits->budget).text, allow.text);
  return node_blame(culprit, scheduler->error);
}
