// Runs each step's planner, and checks what no single step can see.
#include "job/job.h"

static bool refuse_unused(const JobStep *step, Error *error) {
  return refuse(error, "%s: nothing takes its result; add -o FILE or --stats after it",
                step->label);
}

bool plan_job(const Job *job, Graph *graph, Error *error) {
  *graph = (Graph){.picture = job->picture};
  Picture *picture = &graph->picture;
  if (picture->size.width == 0)
    picture->size = (Size){DEFAULT_SIDE, DEFAULT_SIDE};
  if (rect_is_empty(picture->region))
    picture->region = picture_rect(picture);

  Image image = {0};
  const JobStep *untaken = NULL;
  for (const JobStep *step = job->steps; step < job->steps + job->step_count; step++) {
    if (untaken && step->step->role == STEP_SOURCE)
      return refuse_unused(untaken, error);
    if (!step->step->plan(graph, step->options, &image, error))
      return blame(error, "%s", step->label);
    if (graph->exhausted)
      return fail_memory(error);
    untaken = step->step->role == STEP_SINK ? NULL : step;
  }
  return !untaken || refuse_unused(untaken, error);
}
