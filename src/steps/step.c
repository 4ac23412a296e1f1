#include "steps/step.h"

#include <string.h>

typedef struct NamedImage {
  const struct NamedImage *next;
  const char *name;
  Image image;
  int maker; // The step whose result it is.
} NamedImage;

typedef struct Cleanup {
  const struct Cleanup *next;
  void (*release)(void *);
  void *data;
} Cleanup;

void plan_name_image(Plan *plan, const char *name, Image image) {
  const NamedImage named = {plan->names, name, image, plan->image_maker};
  plan->names = graph_copy(&plan->graph, &named, sizeof named);
}

bool plan_take_image(Plan *plan, const char *name, Image *image, Error *error) {
  const int length = (int)name_length(name);
  Line known = {0};
  for (const NamedImage *named = plan->names; named; named = named->next) {
    if (strncmp(named->name, name, (size_t)length) == 0 && !named->name[length]) {
      *image = named->image;
      plan->taken[named->maker] = true;
      return true;
    }
    line_add_item(&known, ", ", named->name);
  }
  if (!plan->names)
    return refuse(error, "no image is named %.*s; name one first, with --as", length, name);
  return refuse(error, "no image is named %.*s; the names so far are %s", length, name, known.text);
}

void plan_take_current_image(Plan *plan) {
  plan->taken[plan->image_maker] = true;
}

static Reading *add_reading(Plan *plan, const void *reader, const char *path, Error *error) {
  Reading **end = &plan->readings;
  while (*end)
    end = &(*end)->next;
  const Reading reading = {
      .reader = reader, .outputs_before = plan->graph.output_count, .path = path};
  *end = graph_copy(&plan->graph, &reading, sizeof reading);
  if (!*end)
    (void)fail_memory(error);
  return *end;
}

static bool read_when_ready(const Plan *plan, Reading *reading, RawHint hint, Error *error) {
  if (plan->gate.wait && !plan->gate.wait(plan->gate.context, reading->path, error))
    return false;
  return raster_read(reading->path, hint, &reading->raster, error);
}

const Raster *plan_read_image(Plan *plan, const void *reader, const char *path, RawHint hint,
                              Error *error) {
  for (Reading *earlier = plan->readings; earlier; earlier = earlier->next)
    if (earlier->reader == reader) {
      // It was read ahead of its turn, for its size.
      earlier->outputs_before = plan->graph.output_count;
      return &earlier->raster;
    }
  Reading *reading = add_reading(plan, reader, path, error);
  if (!reading)
    return NULL;
  if (!plan->dry_run && !read_when_ready(plan, reading, hint, error))
    plan_postpone(plan, error);
  return &reading->raster;
}

bool plan_note_text(Plan *plan, const char *path, Error *error) {
  return add_reading(plan, NULL, path, error) != NULL;
}

void plan_postpone(Plan *plan, const Error *error) {
  if (plan->dry_run)
    return;
  plan->dry_run = true;
  plan->unreadable = *error;
  (void)plan_blame(plan, &plan->unreadable);
}

// A file that cannot be read names itself.
bool plan_blame(const Plan *plan, Error *error) {
  const StepName *name = &plan->job->steps[plan->step].name;
  if (error->status == STATUS_USAGE)
    return step_blame(name, error);
  if (name->origin)
    error_prefix(error, "%s", name->origin);
  return false;
}

void plan_on_free(Plan *plan, void (*release)(void *), void *data) {
  Cleanup *cleanup =
      graph_copy(&plan->graph, &(Cleanup){plan->cleanups, release, data}, sizeof *cleanup);
  if (cleanup)
    plan->cleanups = cleanup;
}

void plan_release_all(Plan *plan) {
  for (const Cleanup *cleanup = plan->cleanups; cleanup; cleanup = cleanup->next)
    cleanup->release(cleanup->data);
  for (Reading *reading = plan->readings; reading; reading = reading->next)
    raster_free(&reading->raster);
}
