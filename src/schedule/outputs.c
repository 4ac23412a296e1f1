// Groups the outputs into sweeps. A group of textures gets one sweep for each mipmap level.
#include "schedule/scheduler.h"

// Sums of values that are all below this cannot overflow.
#define FINITE_BOUND 1e36

// A GPU encodes a file only if the samples take at least this many bytes: in the file, in one row,
// and in all the output's files over all jobs.
#define LEAST_CODED_FILE_BYTES 131072.0
#define LEAST_CODED_ROW_BYTES 64.0
#define LEAST_CODED_BYTES 3e7

// ---- Targets ----

// A flipped stack still starts with its first slice, while a flipped atlas is flipped as one image.
static Canvas output_canvas(const Picture *picture, const Output *output, int level) {
  const bool flip = output->encoding.flip;
  return (Canvas){.region = level_section(picture, &output->levels[level], 0),
                  .slices = {0, output->levels[level].slices},
                  .columns = output->columns,
                  .flip = flip,
                  .reversed = flip && output->arrangement == SLICES_STACKED};
}

static Target describe_target(const Canvas *canvas, const Output *output, const Image *image) {
  const Encoding encoding = output->encoding;
  const int sample_bits = image->nodes[0]->kernel->sample_bits;
  const Layout file = {.width = canvas_width(canvas),
                       .height = canvas_height(canvas),
                       .slices = output->arrangement == SLICES_STACKED ? canvas->slices.count : 1,
                       .channels = image->channels,
                       .depth = sample_bits               ? sample_bits
                                : encoding.format->floats ? 32
                                                          : encoding.depth,
                       .half = encoding.format->floats && encoding.depth == 16,
                       .premultiplied = output->premultiplied,
                       .tag = output->tag,
                       .codec = output->texture.codec,
                       .srgb = output->texture.srgb};
  const bool takes_faults = image == &output->faults && output->sink != SINK_NONE;
  Target target = {output, takes_faults ? SINK_FAULTS : output->sink, image, .file = file,
                   .samples = file};
  for (int i = 0; i < file.channels; i++)
    if (!(image->nodes[i]->bound < FINITE_BOUND))
      target.samples.depth = 32;
  return target;
}

static bool is_worth_coding(const Scheduler *scheduler, const Target *target) {
  const Limits *limits = scheduler->limits;
  const Picture *picture = &scheduler->graph->picture;
  const double row_bytes = (double)layout_row_bytes(&target->file);
  const double bytes = row_bytes * (double)target->file.height;
  const int64_t files = output_file_count(picture, target->output);
  return limits->streams && target->output->encoding.format->coded_row_bytes &&
         target->samples.depth == target->file.depth && row_bytes >= LEAST_CODED_ROW_BYTES &&
         bytes >= LEAST_CODED_FILE_BYTES &&
         bytes * (double)files * limits->jobs >= LEAST_CODED_BYTES;
}

static void add_target(Scheduler *scheduler, Sweep *sweep, const Output *output,
                       const Image *image) {
  Target *target = &sweep->targets[sweep->target_count++];
  *target = describe_target(&sweep->canvas, output, image);
  target->offset = sweep->row_bytes;
  if (is_worth_coding(scheduler, target))
    target->coded_row_bytes = output->encoding.format->coded_row_bytes(&target->file);
  // Each target's samples start aligned for floats.
  sweep->row_bytes += (size_t)round_up(
      larger((int64_t)layout_row_bytes(&target->samples), (int64_t)target->coded_row_bytes), 4);
  for (int channel = 0; channel < image->channels; channel++)
    scheduler_want(scheduler, image->nodes[channel]);
}

// ---- Sweeps ----

static bool has_faults(const Output *output) {
  return output->faults.channels > 0;
}

static Processor output_processor(const Scheduler *scheduler, const Output *output) {
  bool needs_gpu = false;
  for (int i = 0; i < output->image.channels; i++)
    needs_gpu |= output->image.nodes[i]->needs_gpu;
  return sweep_processor(scheduler, needs_gpu);
}

static bool precedes_deferred(const Scheduler *scheduler, const Output *output) {
  return scheduler->deferral.first && output->next == scheduler->deferral.first;
}

static bool add_level(Scheduler *scheduler, const Output *const *outputs, int count, int level) {
  Schedule *schedule = scheduler->schedule;
  Sweep sweep = scheduler_begin_sweep(scheduler, output_processor(scheduler, outputs[0]),
                                      output_canvas(&scheduler->graph->picture, outputs[0], level));
  sweep.targets = arena_alloc(&schedule->arena, 2 * (size_t)count, sizeof(Target));
  if (!sweep.targets)
    return fail_memory(scheduler->error);
  sweep.level = level;
  sweep.has_smaller = level + 1 < outputs[0]->level_count;
  for (int i = 0; i < count; i++)
    add_target(scheduler, &sweep, outputs[i], &outputs[i]->levels[level].image);
  for (int i = 0; i < count && level == 0 && has_faults(outputs[i]); i++)
    add_target(scheduler, &sweep, outputs[i], &outputs[i]->faults);

  const int first_kept = schedule->kept_count;
  if (precedes_deferred(scheduler, outputs[count - 1])) {
    const Graph *graph = scheduler->graph;
    later_reads_restart(scheduler, scheduler->deferral.first);
    sweep.keeps_for_next = true;
    return scheduler_compute_and_keep(scheduler, &sweep,
                                      graph_node(graph, graph_node_count(graph) - 1), first_kept);
  }
  if (sweep.has_smaller && !keep_carried(scheduler, &sweep))
    return false;
  for (int i = first_kept; i < schedule->kept_count; i++)
    scheduler_want(scheduler, schedule->kept[i].node);
  scheduler_want_inputs(scheduler);
  if (level == 0 && !keep_remembered(scheduler, &sweep))
    return false;
  if (!fuse_stages(scheduler, &sweep) || !scheduler_end_sweep(scheduler, &sweep, first_kept))
    return false;
  keep_publish_carried(scheduler, first_kept);
  return true;
}

static bool add_outputs(Scheduler *scheduler, const Output *const *outputs, int count) {
  const int first_kept = scheduler->schedule->kept_count;
  for (int level = 0; level < outputs[0]->level_count; level++)
    if (!add_level(scheduler, outputs, count, level))
      return false;
  keep_withdraw_carried(scheduler, first_kept);
  return true;
}

// A texture's levels may be padded to blocks, or laid out flat.
static bool have_same_levels(const Output *a, const Output *b) {
  for (int i = 0; i < a->level_count; i++)
    if (!rect_equals(a->levels[i].region, b->levels[i].region) ||
        a->levels[i].slices != b->levels[i].slices)
      return false;
  return output_slices(a) == output_slices(b) && strip_multiple(a) == strip_multiple(b);
}

bool can_share_sweep(const Output *a, const Output *b) {
  return a->arrangement == b->arrangement && a->columns == b->columns &&
         a->encoding.flip == b->encoding.flip && rect_equals(a->region, b->region) &&
         size_equals(a->image.nodes[0]->size, b->image.nodes[0]->size) &&
         a->texture.levels == b->texture.levels && have_same_levels(a, b) &&
         has_faults(a) == has_faults(b);
}

static bool is_first_of_its_sweep(const Graph *graph, const Output *output) {
  const Output *first = graph->outputs;
  while (first && !can_share_sweep(first, output))
    first = first->next;
  return first == output;
}

static bool add_sharing_outputs(Scheduler *scheduler, const Output *first) {
  const Output *group[MAX_TARGETS];
  int count = 0;
  for (const Output *output = first; output; output = output->next) {
    const bool shares = can_share_sweep(first, output);
    if (shares && count > 0 &&
        output_processor(scheduler, output) != output_processor(scheduler, group[0])) {
      if (!add_outputs(scheduler, group, count))
        return false;
      count = 0;
    }
    if (shares)
      group[count++] = output;
    if (count > 0 && (count == MAX_TARGETS / (has_faults(first) ? 2 : 1) || !output->next ||
                      precedes_deferred(scheduler, output))) {
      if (!add_outputs(scheduler, group, count))
        return false;
      count = 0;
    }
  }
  return true;
}

bool add_output_sweeps(Scheduler *scheduler) {
  const Graph *graph = scheduler->graph;
  for (const Output *output = graph->outputs; output; output = output->next)
    if (sink_takes_pixels(output->sink) && is_first_of_its_sweep(graph, output) &&
        !add_sharing_outputs(scheduler, output))
      return false;
  return true;
}
