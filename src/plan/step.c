#include "plan/step.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/names.h"

bool plan_result_may_be_used(const Plan *plan) {
  const int next = plan->step + 1;
  return next < plan->frame->end ? plan->job->steps[next].step->role != STEP_SOURCE
                                 : plan->frame->caller != NULL;
}

Random plan_random(const Plan *plan, int64_t layer) {
  const JobStep *steps = plan->job->steps;
  int earlier = 0;
  for (int i = plan->frame->first; i < plan->step; i += 1 + steps[i].inner_steps)
    earlier += steps[i].step == steps[plan->step].step;
  // Steps of different kinds share no numbers, even in one layer.
  Random random = random_start(plan->frame->seed, (uint32_t)(layer == AUTO ? earlier : layer));
  for (const char *letter = steps[plan->step].step->name; *letter; letter++)
    random = (Random){random_bits(&random) ^ (uint64_t)*letter};
  return random;
}

bool plan_pixels(const Plan *plan, Length length, double most, double *pixels, Error *error) {
  const double width = (double)plan->graph.picture.size.width;
  *pixels = length.is_percent ? length.value * width / 100 : length.value;
  if (fabs(*pixels) <= most)
    return true;
  if (plan->size_unknown) {
    *pixels = most;
    return true;
  }
  return refuse(error, "%g%% of a width of %.0f is %g pixels, and the limit is %g", length.value,
                width, *pixels, most);
}

static bool await_input(const Plan *plan, const char *path, Error *error) {
  return plan->gate.wait ? plan->gate.wait(plan->gate.context, path, error) : true;
}

const char *plan_input_path(Plan *plan, const char *name, Error *error) {
  // An earlier job may be about to write a file whose name contains a literal {seed}.
  if (!name_has_only(name, NAME_SEED) || !await_input(plan, name, error) ||
      storage_has(plan->job->storage, name))
    return name;
  return expand_name_in(&plan->graph.arena, name,
                        (const int64_t[NAME_FIELDS]){[NAME_SEED] = plan->graph.picture.seed},
                        error);
}

static Reading *add_reading(Plan *plan, const void *reader, const char *name, const char *path,
                            Error *error) {
  Reading **end = &plan->readings;
  while (*end)
    end = &(*end)->next;
  const Reading reading = {.reader = reader,
                           .outputs_before = plan->graph.output_count,
                           .path = path,
                           .pattern = strcmp(name, path) != 0 ? name : NULL};
  *end = graph_copy(&plan->graph, &reading, sizeof reading);
  if (!*end)
    (void)fail_memory(error);
  return *end;
}

const Reading *plan_read_image(Plan *plan, const void *reader, const char *name, ReadHint hint,
                               Error *error) {
  for (Reading *earlier = plan->readings; earlier; earlier = earlier->next)
    if (earlier->reader == reader &&
        strcmp(earlier->pattern ? earlier->pattern : earlier->path, name) == 0) {
      // find_size read this image before its step's turn.
      earlier->outputs_before = plan->graph.output_count;
      return earlier;
    }
  const char *path = plan_input_path(plan, name, error);
  Reading *reading = path ? add_reading(plan, reader, name, path, error) : NULL;
  if (!reading)
    return NULL;
  reading->hint = hint;
  // Wait before watching the file, so that --watch does not mistake an earlier job's write for the
  // user's edit.
  const bool is_ready = !plan->dry_run && await_input(plan, path, error);
  if (!watch_list_add(plan->job->storage->watched, path, error))
    return NULL;
  if (plan->dry_run)
    return reading;
  if (is_ready)
    reading->raster = raster_cache_take(plan->gate.cache, plan->job->storage, path, hint, error);
  if (!reading->raster)
    plan_postpone(plan, error);
  else if (reading->raster->unread.size > 0)
    plan_notice(plan, NOTICE_WARNING, "%s", (const char *)reading->raster->unread.data);
  return reading;
}

void plan_list_folder(Plan *plan, const char *folder, FolderVisitor *visit, void *context) {
  const Storage *storage = plan->job->storage;
  Error error;
  plan->folders =
      graph_copy(&plan->graph, &(ListedFolder){plan->folders, folder}, sizeof(ListedFolder));
  if (await_input(plan, NULL, &error) && storage_list_folder(storage, folder, visit, context))
    return;
  (void)storage_fail_to_list(storage, folder, &error);
  plan_postpone(plan, &error);
}

bool plan_note_text(Plan *plan, const char *name, const char *path, Error *error) {
  return add_reading(plan, NULL, name, path, error) != NULL;
}

void plan_notice(Plan *plan, NoticeKind kind, const char *format, ...) {
  Error notice = {.status = STATUS_DONE};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(notice.message, sizeof notice.message, format, arguments);
  va_end(arguments);
  (void)step_blame(&plan->job->steps[plan->step].name, &notice);
  if (!notice_add(&plan->notices, &plan->graph.arena, kind, notice.message))
    plan->graph.exhausted = true;
}

void plan_postpone(Plan *plan, const Error *error) {
  if (plan->dry_run)
    return;
  plan->dry_run = true;
  plan->unreadable = *error;
  (void)plan_blame(plan, &plan->unreadable);
}

// Only usage errors get the step's label. A read error already names its file.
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

bool plan_next_step_takes_any_size(const Plan *plan) {
  const int next = plan->step + 1;
  return next < plan->frame->end && plan->job->steps[next].step->takes_any_size;
}
