#include "cli/report.h"

FILE *report_stream(const Graph *graph) {
  for (const Output *output = graph->outputs; output; output = output->next)
    if (path_is_stdout(output->path))
      return stderr;
  return stdout;
}

bool print_json(FILE *to, cJSON *object, Error *error) {
  char *text = object ? cJSON_PrintUnformatted(object) : NULL;
  cJSON_Delete(object);
  if (!text)
    return fail_memory(error);
  fprintf(to, "%s\n", text);
  cJSON_free(text);
  return true;
}

enum { STATISTICS = 4 };
static const char *const statistic_names[STATISTICS] = {"min", "max", "mean", "stddev"};

static float statistic(const Summary *summary, int which) {
  const double variance = summary->squares / summary->count;
  const float values[STATISTICS] = {summary->min, summary->max, (float)summary->mean,
                                    (float)sqrt(variance < 0 ? 0 : variance)};
  const float value = summary->count > 0 ? values[which] : NAN;
  return isnan(value) ? NAN : isnormal(value) || isinf(value) ? value : 0;
}

static cJSON *stats_object(const Measurement *measurement) {
  cJSON *object = cJSON_CreateObject();
  for (int which = 0; which < STATISTICS; which++) {
    cJSON *list = cJSON_AddArrayToObject(object, statistic_names[which]);
    for (int i = 0; i < measurement->image.channels; i++) {
      const float value = statistic(&measurement->summaries[i], which);
      cJSON_AddItemToArray(list,
                           cJSON_CreateRaw(isfinite(value) ? float_text(value).text : "null"));
    }
  }
  return object;
}

bool print_stats(const Graph *graph, bool json, Error *error) {
  FILE *to = report_stream(graph);
  for (const Measurement *next = graph->measurements; next; next = next->next) {
    if (next->report && json && !print_json(to, stats_object(next), error))
      return false;
    for (int which = 0; next->report && !json && which < STATISTICS; which++) {
      fprintf(to, "%-6s", statistic_names[which]);
      for (int i = 0; i < next->image.channels; i++)
        fprintf(to, " %s", float_text(statistic(&next->summaries[i], which)).text);
      fputc('\n', to);
    }
  }
  return true;
}

const char *device_backend(const Device *device) {
  return device->gl ? "gpu" : "cpu";
}

const char *device_stage(const Device *device) {
  if (!device->gl)
    return vector_names[device->vector];
  return device->stage == STAGE_COMPUTE ? "compute" : "fragment";
}

Line device_renderer(const Device *device) {
  Line line = {0};
  if (device->gl)
    line_add(&line, "%s%s", device->gl->renderer,
             device->gl->software ? ", a software renderer" : "");
  else
    line_add(&line, "native kernels, %d thread%s", device->threads, device->threads > 1 ? "s" : "");
  return line;
}

Line describe_device(const Device *device) {
  Line line = {0};
  line_add(&line, "%s, %s: %s", device_backend(device), device_stage(device),
           device_renderer(device).text);
  return line;
}
