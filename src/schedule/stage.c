#include "schedule/stage.h"

#include <string.h>

#include "graph/atlas.h"

enum {
  PART_WIDTH = 1024,
  LEAST_PART_PIXELS = 1 << 13, // A smaller part is not worth waking a thread for.
  NARROW_FLOATS = 256,         // Shorter rows are not padded, because padding would add too much.
  LARGE_PIXELS = 1 << 20       // A larger stage is always split, because no core's cache holds it.
};

// A seamless axis repeats, so a stage need not compute more than one period. But a narrow margin is
// cheaper to compute than to copy, so up to an eighth more is allowed if the axis is `uncut`,
// meaning one tile long. With tiles of different lengths, a short tile plus its margin could take
// more memory than the full tile that was budgeted.
static int64_t within_period(int64_t length, int64_t period, bool uncut) {
  return length > period + (uncut ? period / 8 : 0) ? period : length;
}

static bool writes_samples(const Stage *stage) {
  for (int i = 0; i < stage->output_count; i++)
    if (stage->outputs[i].target)
      return true;
  return false;
}

Rect sweep_section(const Schedule *schedule, const Sweep *sweep, int64_t section) {
  const OutputLevel *level = &sweep->targets[0].output->levels[sweep->level];
  return level_section(&schedule->graph->picture, level, section);
}

// The part of a picture of another size that a tile keeps, such as the next mipmap level. Each
// pixel belongs to exactly one tile.
static Rect carried_rect(Rect tile, Size from, Size to) {
  const int64_t left = tile.x * to.width / from.width, top = tile.y * to.height / from.height;
  return (Rect){left, top, (tile.x + tile.width) * to.width / from.width - left,
                (tile.y + tile.height) * to.height / from.height - top};
}

// `wanted` is the rectangle that later stages read from this stage.
static Rect stage_rect(const Schedule *schedule, const Sweep *sweep, const Stage *stage, Rect tile,
                       Rect wanted) {
  const Canvas *canvas = &sweep->canvas;
  const Size size = stage->node->size;
  if (stage->kind == STAGE_REDUCE)
    return rect_intersection(tile, size_rect(size));
  if (stage->kind == STAGE_KEEP &&
      (schedule->kept[stage->kept].carried || sweep_block_side(sweep) > 1))
    return carried_rect(tile, sweep->targets[0].image->nodes[0]->size, size);
  if (stage->kind == STAGE_KEEP)
    return rect_intersection(tile, schedule->kept[stage->kept].rect);
  if (writes_samples(stage))
    return tile;
  if (stage_is_whole(stage) && (rect_is_empty(tile) || !rect_is_empty(wanted)))
    return size_rect(size);
  if (rect_is_empty(wanted))
    return wanted;
  if (schedule->graph->picture.seamless) {
    wanted.width = within_period(wanted.width, size.width, tile.width == canvas->region.width);
    wanted.height = within_period(wanted.height, size.height, tile.height == canvas_height(canvas));
  }
  return wanted;
}

void stage_rects(const Schedule *schedule, const Sweep *sweep, Rect tile, Rect *rects) {
  memset(rects, 0, (size_t)sweep->stage_count * sizeof(Rect));
  for (int index = sweep->stage_count - 1; index >= 0; index--) {
    const Stage *stage = &sweep->stages[index];
    rects[index] = stage_rect(schedule, sweep, stage, tile, rects[index]);
    if (rect_is_empty(rects[index]))
      continue;
    for (int i = 0; i < stage->input_count; i++) {
      const StageInput *input = &stage->inputs[i];
      if (input->kept == NONE)
        rects[input->stage] =
            rect_union(rects[input->stage], stage_footprint(stage, input, rects[index]));
    }
  }
}

Rect stage_footprint(const Stage *stage, const StageInput *input, Rect rect) {
  return stage->kind == STAGE_KERNEL ? node_footprint(stage->node, &input->input, rect) : rect;
}

double stage_pixel_cost(const Stage *stage) {
  if (stage->kind == STAGE_KERNEL)
    return stage->node->cost;
  double cost = COPY_COST * stage->input_count;
  for (int i = 0; i < stage->instruction_count; i++)
    if (stage->instructions[i].node)
      cost += stage->instructions[i].node->cost;
  return cost;
}

BufferShape tile_buffer(Processor processor, const Node *node, Rect rect) {
  return (BufferShape){processor, rect_size(rect), node->channels,
                       processor == ON_CPU ? padded_stride(rect.width) : rect.width};
}

BufferShape whole_buffer(Processor processor, const Node *node, Rect rect, int64_t slices) {
  BufferShape shape = tile_buffer(processor, node, size_rect(atlas_size(rect_size(rect), slices)));
  if (shape.size.width < NARROW_FLOATS)
    shape.stride = shape.size.width;
  return shape;
}

BufferShape stage_buffer(const Stage *stage, const Node *node, Rect rect) {
  if (stage->kind == STAGE_KERNEL && node_kind(node) == NODE_GLOBAL)
    return whole_buffer(stage->processor, node, rect, node->slices);
  return tile_buffer(stage_result_processor(stage), node, rect);
}

// Parts are wide, so that their rows are long runs of memory, and each thread gets several. Every
// part but the last of a row is whole vectors wide.
Size tiling_part(const Tiling *tiling, const Node *node, Rect rect) {
  if (tiling->sharing > 1 && node->kernel->sample_bits)
    return (Size){64, 4};
  if (tiling->sharing == 1 && rect.width * rect.height <= LARGE_PIXELS)
    return rect_size(rect);
  const int64_t width = smaller(rect.width, PART_WIDTH), columns = divide_up(rect.width, width);
  const int64_t height = divide_up(rect.height * columns, 4 * (int64_t)tiling->sharing);
  return (Size){width,
                clamp(height, divide_up(LEAST_PART_PIXELS, width), LARGE_PIXELS / 8 / width)};
}

bool find_in_buffer(const Picture *picture, const Node *node, Rect held, Rect *read) {
  Rect moved = *read;
  if (picture->seamless && !rect_contains(held, moved)) {
    moved.x = held.x + modulo(moved.x - held.x, node->size.width);
    moved.y = held.y + modulo(moved.y - held.y, node->size.height);
  }
  if (!rect_contains(held, moved))
    return false;
  *read = moved;
  return true;
}
