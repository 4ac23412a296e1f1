#include "api/report.h"

#include <inttypes.h>

enum { STATISTICS = 4 };
static const char *const statistic_names[STATISTICS] = {"min", "max", "mean", "stddev"};

static float statistic(const Summary *summary, int which) {
  // If the data has an infinity, derive the mean and deviation from that, since devices differ.
  const bool finite = isfinite(summary->min) && isfinite(summary->max);
  const double variance = finite ? summary->squares / summary->count : NAN;
  const float mean = finite ? (float)summary->mean : summary->min + summary->max;
  const float values[STATISTICS] = {summary->min, summary->max, mean,
                                    (float)sqrt(variance < 0 ? 0 : variance)};
  const float value = summary->count > 0 ? values[which] : NAN;
  return isnan(value) ? NAN : isnormal(value) || isinf(value) ? value : 0;
}

static void json_add_swept(cJSON *object, const Parameter *swept) {
  cJSON *values = swept ? cJSON_AddObjectToObject(object, "params") : NULL;
  for (; swept; swept = swept->next)
    json_add_text(values, swept->name, swept->value.text);
}

void json_add_label(cJSON *object, const JobLabel *label) {
  if (!label)
    return;
  if (label->line)
    cJSON_AddNumberToObject(object, "line", label->line);
  cJSON_AddNumberToObject(object, "seed", (double)label->seed);
  json_add_swept(object, label->swept);
}

void json_add_usage(cJSON *object, Meaning meaning) {
  cJSON_AddStringToObject(object, "usage", usage_names[meaning.usage]);
  if (meaning.usage == USAGE_NORMAL)
    cJSON_AddStringToObject(object, "y", meaning.green_down ? "down" : "up");
  if (meaning.reason)
    json_add_text(object, "usage_reason", meaning.reason);
}

static void json_add_inputs(cJSON *object, const Reading *readings) {
  cJSON *list = NULL;
  for (const Reading *reading = readings; reading; reading = reading->next) {
    if (!reading->raster)
      continue;
    if (!list)
      list = cJSON_AddArrayToObject(object, "inputs");
    cJSON *input = cJSON_CreateObject();
    json_add_text(input, "path", reading->path);
    json_add_usage(input, reading->raster->meaning);
    json_append(list, input);
  }
}

// ---- Measurements ----

// A name with a number for each channel, or with one number alone.
typedef struct {
  const char *name;
  int channels; // 0 for a lone number.
  float values[MAX_CHANNELS];
} Figure;

enum { MOST_FIGURES = 4 };

// Returns how many there are.
static int list_figures(const Report *report, const Summary *summaries,
                        Figure figures[MOST_FIGURES]) {
  const int count = report->reduction->input_count;
  if (report->kind == REPORT_COMPARISON) {
    const Summary squares = summaries[COMPARED_SQUARE], angles = summaries[COMPARED_ANGLE];
    const float largest = summaries[COMPARED_ERROR].max;
    const bool is_finite = largest < INFINITE_DIFFERENCE;
    figures[0] = (Figure){"psnr", 0, {is_finite ? (float)(-10 * log10(squares.mean)) : -INFINITY}};
    figures[1] = (Figure){"max_error", 0, {is_finite ? largest : INFINITY}};
    figures[2] = (Figure){"angle", 0, {(float)angles.mean}};
    figures[3] = (Figure){"max_angle", 0, {angles.max}};
    return count > COMPARED_ANGLE ? 4 : 2;
  }
  for (int which = 0; which < STATISTICS; which++) {
    figures[which] = (Figure){statistic_names[which], count};
    for (int i = 0; i < count; i++)
      figures[which].values[i] = statistic(&summaries[i], which);
  }
  return STATISTICS;
}

static cJSON *json_float(float value) {
  return cJSON_CreateRaw(isfinite(value) ? float_text(value).text : "null");
}

static void json_add_figure(cJSON *object, const Figure *figure) {
  cJSON *item = figure->channels ? cJSON_CreateArray() : json_float(figure->values[0]);
  for (int i = 0; i < figure->channels; i++)
    json_append(item, json_float(figure->values[i]));
  if (!cJSON_AddItemToObject(object, figure->name, item))
    cJSON_Delete(item);
}

void report_measured(Text *lines, const Report *report, const Summary *summaries,
                     const JobLabel *label, const Reading *readings, bool json) {
  Figure figures[MOST_FIGURES];
  const int count = list_figures(report, summaries, figures);
  if (json) {
    cJSON *object = json_new_object();
    json_add_label(object, label);
    for (int i = 0; i < count; i++)
      json_add_figure(object, &figures[i]);
    json_add_inputs(object, readings);
    json_add_line(lines, object);
    return;
  }
  if (label && label->line)
    text_add(lines, "line   %d\n", label->line);
  if (label)
    text_add(lines, "seed   %" PRId64 "\n", label->seed);
  if (label && label->swept)
    text_add(lines, "params %s\n", parameter_values(label->swept).text);
  for (const Figure *figure = figures; figure < figures + count; figure++) {
    text_add(lines, "%-6s", figure->name);
    for (int i = 0; i < larger(figure->channels, 1); i++)
      text_add(lines, " %s", float_text(figure->values[i]).text);
    text_add(lines, "\n");
  }
}

// ---- Files ----

void report_current_file(Text *lines, const char *path) {
  cJSON *object = json_new_object();
  json_add_text(object, "path", path);
  cJSON_AddTrueToObject(object, "skipped");
  json_add_line(lines, object);
}

void report_file(Text *lines, const Run *run, const RunFile *file, const Parameter *swept,
                 const Reading *readings, double ms) {
  const Writer *writer = &file->writer;
  const Layout *layout = &writer->layout;
  cJSON *object = json_new_object();
  json_add_text(object, "path", writer->stream.path);
  cJSON_AddNumberToObject(object, "width", (double)layout->width);
  cJSON_AddNumberToObject(object, "height", (double)layout_slice_size(layout).height);
  cJSON_AddNumberToObject(object, "slices", (double)layout->slices);
  cJSON_AddNumberToObject(object, "channels", layout->channels);
  cJSON_AddNumberToObject(object, "depth", layout->half ? 16 : layout->depth);
  if (writer->format->textures) {
    cJSON_AddStringToObject(object, "codec", codec_names[layout->codec]);
    cJSON_AddNumberToObject(object, "levels", layout->levels);
    if (layout_has_layers(layout))
      cJSON_AddStringToObject(object, "layout", layering_names[layout->layering]);
    cJSON_AddBoolToObject(object, "srgb", layout->srgb);
  }
  cJSON_AddNumberToObject(object, "bytes", (double)writer->stream.size);
  cJSON_AddNumberToObject(object, "seed", (double)run->graph->picture.seed);
  json_add_swept(object, swept);
  cJSON_AddStringToObject(object, "backend", device_backend(&run->device));
  cJSON_AddNumberToObject(object, "time_ms", round(ms * 1e3) / 1e3);
  cJSON_AddStringToObject(object, "reason", reason_text(run->reason));
  if (sink_takes_pixels(file->output->sink))
    json_add_usage(object, file->output->image.meaning);
  json_add_inputs(object, readings);
  json_add_line(lines, object);
}

const char *device_backend(const DeviceChoice *device) {
  return device->gpu ? "gpu" : "cpu";
}

const char *device_stage(const DeviceChoice *device) {
  if (!device->gpu)
    return vector_names[device->vector];
  return device->limits.compute ? "compute" : "fragment";
}

Line device_renderer(const DeviceChoice *device) {
  Line line = {0};
  if (device->gpu)
    line_add(&line, "%s%s", device->gpu->renderer,
             device->gpu->software ? ", a software renderer" : "");
  else
    line_add(&line, "native kernels, %d thread%s", device->limits.threads,
             device->limits.threads > 1 ? "s" : "");
  return line;
}

Line describe_device(const DeviceChoice *device) {
  Line line = {0};
  line_add(&line, "%s, %s: %s", device_backend(device), device_stage(device),
           device_renderer(device).text);
  return line;
}
