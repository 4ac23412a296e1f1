#include "graph/graph.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *graph_keep(Graph *graph, const void *data, size_t size) {
  void *kept = data ? arena_copy(&graph->arena, data, size) : arena_alloc(&graph->arena, 1, size);
  graph->exhausted |= !kept;
  return kept;
}

const char *graph_text(Graph *graph, const char *format, ...) {
  Line line;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line.text, sizeof line.text, format, arguments);
  va_end(arguments);
  return graph_keep(graph, line.text, strlen(line.text) + 1);
}

int graph_add(Graph *graph, Pass pass) {
  if (pass.bound == 0) {
    pass.bound = 1;
    for (int i = 0; i < pass.input_count; i++)
      pass.bound = fmax(pass.bound, graph_bound(graph, pass.inputs[i].plane));
  }
  Error error;
  graph->exhausted |= !buffer_append(&graph->passes, &pass, sizeof pass, &error);
  return graph_pass_count(graph) - 1;
}

void graph_replace(Graph *graph, int plane, Pass pass) {
  pass.bound = graph_bound(graph, plane);
  ((Pass *)graph->passes.data)[plane] = pass;
}

int64_t atlas_columns(int64_t slices) {
  return (int64_t)ceil(sqrt((double)slices));
}

Rect atlas_rect(const Picture *picture) {
  const int64_t columns = atlas_columns(picture->slices);
  return (Rect){0, 0, picture->size.width * columns,
                picture->size.height * divide_up(picture->slices, columns)};
}

Rect atlas_cell(const Picture *picture, int64_t slice) {
  const int64_t columns = atlas_columns(picture->slices);
  const Size size = picture->size;
  return (Rect){slice % columns * size.width, slice / columns * size.height, size.width,
                size.height};
}

void graph_measure(Graph *graph, Measurement measurement) {
  Measurement **end = &graph->measurements;
  while (*end)
    end = &(*end)->next;
  *end = graph_keep(graph, &measurement, sizeof measurement);
}

void graph_write(Graph *graph, Output output) {
  graph->output_count++;
  Output **end = &graph->outputs;
  while (*end)
    end = &(*end)->next;
  *end = graph_keep(graph, &output, sizeof output);
}

Reading *graph_note_reading(Graph *graph, const void *reader, const char *path, Error *error) {
  Reading **end = &graph->readings;
  while (*end)
    end = &(*end)->next;
  *end = graph_keep(
      graph, &(Reading){.reader = reader, .outputs_before = graph->output_count, .path = path},
      sizeof(Reading));
  if (!*end)
    (void)fail_memory(error);
  return *end;
}

struct Cleanup {
  struct Cleanup *next;
  void (*release)(void *);
  void *data;
};

void graph_on_free(Graph *graph, void (*release)(void *), void *data) {
  struct Cleanup *cleanup =
      graph_keep(graph, &(struct Cleanup){graph->cleanups, release, data}, sizeof *cleanup);
  if (cleanup)
    graph->cleanups = cleanup;
}

void graph_free(Graph *graph) {
  for (const struct Cleanup *cleanup = graph->cleanups; cleanup; cleanup = cleanup->next)
    cleanup->release(cleanup->data);
  for (Reading *reading = graph->readings; reading; reading = reading->next)
    raster_free(&reading->raster);
  arena_free(&graph->arena);
  buffer_free(&graph->passes);
}
