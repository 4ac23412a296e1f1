// Estimates the memory and work of one tile, by walking the sweep's stages as a run would.
#include "schedule/scheduler.h"

typedef struct {
  const Schedule *schedule;
  const Sweep *sweep;
  Rect tile;
  const Rect *rects; // By stage.
} Walk;

static Walk start_walk(const Scheduler *scheduler, const Sweep *sweep, Rect tile) {
  Rect *rects = (Rect *)scheduler->rects.data;
  stage_rects(scheduler->schedule, sweep, tile, rects);
  return (Walk){scheduler->schedule, sweep, tile, rects};
}

static bool is_only_tile(const Walk *walk) {
  const Sweep *sweep = walk->sweep;
  const bool sectioned =
      sweep->target_count > 0 && section_count(&walk->schedule->graph->picture) > 1;
  return size_equals(rect_size(walk->tile), rect_size(sweep->canvas.region)) && !sectioned;
}

static BufferShape node_buffer(const Walk *walk, int index, const Node *node) {
  return stage_buffer(&walk->sweep->stages[index], node, walk->rects[index]);
}

static Size output_size(const Walk *walk, int index, const StageOutput *output) {
  if (!output->target)
    return node_buffer(walk, index, output->node).size;
  return (Size){walk->rects[index].width * output->target->samples.channels,
                walk->rects[index].height};
}

// The CPU writes samples straight into their band.
static int64_t output_bytes(const Walk *walk, int index, const StageOutput *output) {
  if (!output->target)
    return buffer_bytes(node_buffer(walk, index, output->node));
  if (walk->sweep->processor == ON_CPU)
    return 0;
  return bytes_of_pixels(size_area(output_size(walk, index, output)),
                         output->target->samples.depth / 8);
}

static int64_t scratch_bytes(const Walk *walk, int index) {
  const Stage *stage = &walk->sweep->stages[index];
  if (stage->kind != STAGE_KERNEL)
    return 0;
  const Node *node = stage->node;
  const int64_t slices = node_kind(node) == NODE_GLOBAL ? node->reads.count : 1;
  return bytes_of_pixels(size_area(rect_size(walk->rects[index])) * (double)slices,
                         stage->processor == ON_GPU ? node->gpu_scratch : node->cpu_scratch);
}

// Whether the stage needs a copy of its input with the margins filled in. With several tiles,
// assume that some tile lies on the edge of a kept or whole input, and so needs one.
static bool needs_copy(const Walk *walk, const Stage *stage, const StageInput *input, Rect read) {
  const Schedule *schedule = walk->schedule;
  const Rect held =
      input->kept == NONE ? walk->rects[input->stage] : schedule->kept[input->kept].rect;
  const bool fixed = input->kept != NONE || stage_is_whole(&walk->sweep->stages[input->stage]);
  if (fixed && !stage_is_whole(stage) && !is_only_tile(walk))
    return true;
  return !find_in_buffer(&schedule->graph->picture, input->input.node, held, &read);
}

// Whether a STAGE_KEEP can take over its input's buffer rather than copy it.
static bool can_adopt(const Walk *walk, const Stage *stage) {
  const Kept *kept = &walk->schedule->kept[stage->kept];
  const StageInput *input = &stage->inputs[0];
  return is_only_tile(walk) && walk->sweep->canvas.slices.count == 1 && input->last_use &&
         kept->processor == walk->sweep->processor &&
         rect_equals(walk->rects[input->stage], kept->rect);
}

// Adds one stage to the demand. `live_bytes` is the bytes of the live buffers, which this updates.
static void add_stage(const Walk *walk, int index, int64_t *live_bytes, Demand *demand) {
  const Stage *stage = &walk->sweep->stages[index];
  const Rect rect = walk->rects[index];
  int64_t temporary = scratch_bytes(walk, index), freed = 0;
  for (const StageInput *input = stage->inputs; input < stage->inputs + stage->input_count;
       input++) {
    const Rect read = stage_footprint(stage, input, rect);
    if (needs_copy(walk, stage, input, read)) {
      temporary += buffer_bytes(tile_buffer(stage->processor, input->input.node, read));
      demand->sides = size_union(demand->sides, rect_size(read));
      demand->cost += COPY_COST * size_area(rect_size(read));
    }
    if (input->last_use)
      freed += output_bytes(walk, input->stage,
                            &walk->sweep->stages[input->stage].outputs[input->output]);
  }
  for (const StageOutput *output = stage->outputs; output < stage->outputs + stage->output_count;
       output++) {
    // The samples of all targets are held from the tile's start.
    if (output->target)
      demand->bytes += output_bytes(walk, index, output);
    *live_bytes += output_bytes(walk, index, output);
    demand->sides = size_union(demand->sides, output_size(walk, index, output));
  }
  demand->bytes = larger(demand->bytes, *live_bytes + temporary);
  demand->cost += stage_pixel_cost(stage) * size_area(rect_size(rect));
  *live_bytes -= freed;
}

static Demand demand_at(const Scheduler *scheduler, const Sweep *sweep, Rect tile) {
  const Walk walk = start_walk(scheduler, sweep, tile);
  Demand demand = {0};
  int64_t live_bytes = 0;
  for (int index = 0; index < sweep->stage_count; index++) {
    const Stage *stage = &sweep->stages[index];
    if (!rect_is_empty(walk.rects[index]))
      add_stage(&walk, index, &live_bytes, &demand);
    if (stage->kind == STAGE_KEEP && !can_adopt(&walk, stage))
      demand.kept_bytes += walk.schedule->kept[stage->kept].bytes;
  }
  demand.cost /= size_area(rect_size(tile));
  return demand;
}

// Returns a tile on which every stage has work. A sweep that keeps an endless picture may also
// cover a margin around the picture, and its reduction has no work in that margin.
static Rect first_tile(const Sweep *sweep, Size tile) {
  const Rect region = sweep->canvas.region;
  if (sweep->target_count > 0)
    return (Rect){region.x, region.y, tile.width, tile.height};
  return (Rect){smaller(0, region.x + region.width - tile.width),
                smaller(0, region.y + region.height - tile.height), tile.width, tile.height};
}

// Tiles of one size differ in what they need. A filter of an image that ends reads least at the
// edges, and a gather's input spans both the picture and the tile. So the middle tile and the last
// are measured too.
Demand tile_demand(const Scheduler *scheduler, const Sweep *sweep, Size tile) {
  const Rect first = first_tile(sweep, tile);
  Demand demand = demand_at(scheduler, sweep, first);
  const Rect region = sweep->target_count == 0
                          ? sweep->canvas.region
                          : sweep_section(scheduler->schedule, sweep,
                                          section_count(&scheduler->graph->picture) - 1);
  const int64_t last_x = region.x + region.width - tile.width;
  const int64_t last_y = region.y + region.height - tile.height;
  const Rect others[] = {{(first.x + last_x) / 2, (first.y + last_y) / 2, tile.width, tile.height},
                         {last_x, last_y, tile.width, tile.height}};
  for (int i = 0; i < COUNT(others) && !rect_equals(others[1], first); i++) {
    const Demand other = demand_at(scheduler, sweep, others[i]);
    demand.bytes = larger(demand.bytes, other.bytes);
    demand.sides = size_union(demand.sides, other.sides);
  }
  return demand;
}

int64_t gather_bytes(const Scheduler *scheduler, const Sweep *sweep) {
  return demand_at(scheduler, sweep, (Rect){0}).bytes;
}

void record_demand(const Scheduler *scheduler, Sweep *sweep) {
  const Walk walk = start_walk(scheduler, sweep, first_tile(sweep, sweep->tiling.tile));
  for (int index = 0; index < sweep->stage_count; index++) {
    Stage *stage = &sweep->stages[index];
    stage->bytes = scratch_bytes(&walk, index);
    for (int i = 0; i < stage->output_count; i++)
      stage->bytes += output_bytes(&walk, index, &stage->outputs[i]);
    if (stage->kind != STAGE_KEEP)
      continue;
    Kept *kept = &scheduler->schedule->kept[stage->kept];
    kept->adopted = can_adopt(&walk, stage);
    stage->bytes = kept->bytes;
  }
}
