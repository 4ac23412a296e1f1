// Runs each step's planner, and checks what no single step can see.
#include "job/job.h"

static bool settle_picture(const Job *job, Graph *graph, Error *error) {
  Picture *picture = &graph->picture;
  const JobStep *step = job->steps, *end = job->steps + job->step_count;
  while (step < end && !step->step->find_size)
    step++;
  if (step < end && !step->step->find_size(graph, step->options, error))
    return false;
  if (picture->size.width == 0)
    picture->size = (Size){DEFAULT_SIDE, DEFAULT_SIDE};
  if (picture->slices == 0)
    picture->slices = 1;
  if (rect_is_empty(picture->region))
    picture->region = picture_rect(picture);
  return true;
}

static bool plan_step(const Job *job, int index, Graph *graph, Image *image, Error *error) {
  const JobStep *step = &job->steps[index];
  const StepRole role = step->step->role;
  if (role == STEP_FILTER || role == STEP_SINK)
    graph->taken[image->maker] = true;
  // A file that cannot be read names itself.
  if (!step->step->plan(graph, step->options, image, error))
    return error->status == STATUS_USAGE && blame(error, "%s", step->label);
  if (role == STEP_SINK || role == STEP_LABEL)
    graph->taken[index] = true;
  else
    image->maker = index;
  return !graph->exhausted || fail_memory(error);
}

bool plan_job(const Job *job, Graph *graph, Error *error) {
  *graph = (Graph){.picture = job->picture};
  graph->taken = graph_keep(graph, NULL, (size_t)job->step_count * sizeof(bool));
  if (!graph->taken)
    return fail_memory(error);
  if (!settle_picture(job, graph, error))
    return false;
  Image image = {0};
  for (int i = 0; i < job->step_count; i++)
    if (!plan_step(job, i, graph, &image, error))
      return false;
  for (int i = job->implied_noise; i < job->step_count; i++)
    if (!graph->taken[i])
      return refuse(error, "%s: nothing takes its result; add -o FILE or --stats after it",
                    job->steps[i].label);
  return true;
}
