// --explain: a line of text or JSON for each stage of a schedule.
#include <inttypes.h>

#include "api/report.h"
#include "schedule/schedule.h"

enum { MAX_LABELS = MAX_INSTRUCTIONS + 1 };

typedef struct {
  const JobLabel *job;
  const Sweep *sweep;
  const Stage *stage;
  int sweep_number; // From 1.
  const char *operation, *device;
  const char *labels[MAX_LABELS]; // The labels of the steps that the stage computes.
  int label_count;
} Row;

static void add_label(Row *row, const StepName *step) {
  for (int i = 0; i < row->label_count; i++)
    if (row->labels[i] == step->label)
      return;
  row->labels[row->label_count++] = step->label;
}

static void find_labels(Row *row) {
  const Stage *stage = row->stage;
  if (stage->kind != STAGE_FUSED)
    add_label(row, stage->node->step);
  for (int i = 0; i < stage->instruction_count; i++)
    if (stage->instructions[i].node)
      add_label(row, stage->instructions[i].node->step);
  for (int i = 0; i < stage->output_count; i++)
    if (stage->outputs[i].target)
      add_label(row, stage->outputs[i].target->output->step);
}

static const char *operation_name(const Stage *stage) {
  static const char *const names[] = {
      [STAGE_FUSED] = "fused", [STAGE_UPLOAD] = "upload", [STAGE_KEEP] = "keep"};
  return names[stage->kind] ? names[stage->kind] : stage->node->kernel->name;
}

// A global node computes all the slices at once, in a sweep of a single tile.
static int64_t slices_of(const Row *row, const Picture *picture) {
  const bool global = node_kind(row->stage->node) == NODE_GLOBAL && row->sweep->target_count == 0;
  return global ? picture->slices : row->sweep->canvas.slices.count;
}

static void add_line(Text *lines, const Row *row, int64_t slices) {
  const Rect region = row->sweep->canvas.region;
  const Size tile = row->sweep->tiling.tile;
  Line size = {0};
  line_add(&size, "%" PRId64 "x%" PRId64, region.width, region.height);
  if (slices > 1)
    line_add(&size, "x%" PRId64, slices);
  if (!size_equals(tile, rect_size(region)))
    line_add(&size, " by %" PRId64 "x%" PRId64, tile.width, tile.height);
  if (row->job && row->job->line)
    text_add(lines, "line %d ", row->job->line);
  if (row->job)
    text_add(lines, "seed %" PRId64 " ", row->job->seed);
  if (row->job && row->job->swept)
    text_add(lines, "%s ", parameter_values(row->job->swept).text);
  text_add(lines, "sweep %-2d %-10s %-21s %s %7s of %7s ", row->sweep_number, row->operation,
           size.text, row->device, bytes_text(row->stage->bytes).text,
           bytes_text(row->sweep->bytes).text);
  for (int i = 0; i < row->label_count; i++)
    text_add(lines, " %s", row->labels[i]);
  text_add(lines, "\n");
}

static void add_object(Text *lines, const Row *row, int64_t slices) {
  const Sweep *sweep = row->sweep;
  cJSON *object = json_new_object();
  json_add_label(object, row->job);
  cJSON_AddNumberToObject(object, "sweep", row->sweep_number);
  cJSON_AddStringToObject(object, "operation", row->operation);
  cJSON *steps = cJSON_AddArrayToObject(object, "steps");
  for (int i = 0; i < row->label_count; i++)
    json_append(steps, json_text(row->labels[i]));
  cJSON_AddNumberToObject(object, "width", (double)sweep->canvas.region.width);
  cJSON_AddNumberToObject(object, "height", (double)sweep->canvas.region.height);
  cJSON_AddNumberToObject(object, "slices", (double)slices);
  cJSON_AddNumberToObject(object, "tile_width", (double)sweep->tiling.tile.width);
  cJSON_AddNumberToObject(object, "tile_height", (double)sweep->tiling.tile.height);
  cJSON_AddStringToObject(object, "device", row->device);
  cJSON_AddNumberToObject(object, "bytes", (double)row->stage->bytes);
  cJSON_AddNumberToObject(object, "sweep_bytes", (double)sweep->bytes);
  json_add_line(lines, object);
}

void report_schedule(Text *lines, const Schedule *schedule, const JobLabel *job, bool json) {
  for (int index = 0; index < schedule->sweep_count; index++) {
    const Sweep *sweep = &schedule->sweeps[index];
    for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++) {
      const Processor processor =
          stage->kind == STAGE_KEEP ? schedule->kept[stage->kept].processor : stage->processor;
      Row row = {
          job, sweep, stage, index + 1, operation_name(stage), processor == ON_GPU ? "gpu" : "cpu"};
      find_labels(&row);
      const int64_t slices = slices_of(&row, &schedule->graph->picture);
      (json ? add_object : add_line)(lines, &row, slices);
    }
  }
}
