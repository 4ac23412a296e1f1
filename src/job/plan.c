// Runs each step's planner, and checks what no single step can see.
#include <inttypes.h>

#include "job/job.h"

// A file that cannot be read names itself.
static bool blame_step(const JobStep *step, Error *error) {
  if (error->status == STATUS_USAGE)
    error_prefix(error, "%s", step->label);
  return step->origin && blame(error, "%s", step->origin);
}

static bool check_tiles(const char *side, int64_t length, int64_t tiles, int64_t overlap,
                        Error *error) {
  const int64_t step = larger(length - overlap, 0) / tiles, below = step * tiles + overlap;
  if (tiles == 1 || (step > 0 && below == length))
    return true;
  Line nearest = {0};
  line_add(&nearest, step > 0 ? "are %" PRId64 " and " : "is ", below);
  return refuse(error,
                "--tiles: a %s of %" PRId64 " does not divide into %" PRId64
                " tiles with an overlap of %" PRId64 "; the nearest that do %s%" PRId64,
                side, length, tiles, overlap, nearest.text, below + tiles);
}

static bool settle_picture(const Job *job, Graph *graph, Error *error) {
  Picture *picture = &graph->picture;
  const JobStep *step = job->steps, *end = job->steps + job->step_count;
  while (step < end && !step->step->find_size)
    step++;
  if (step < end && !step->step->find_size(graph, step->options, error))
    return blame_step(step, error);
  if (picture->size.width == 0)
    picture->size = (Size){DEFAULT_SIDE, DEFAULT_SIDE};
  if (picture->slices == 0)
    picture->slices = 1;
  graph->size_unknown &= rect_is_empty(picture->region);
  if (rect_is_empty(picture->region))
    picture->region = picture_rect(picture);
  return graph->size_unknown || (check_tiles("width", picture->region.width, picture->tiles.width,
                                             picture->overlap, error) &&
                                 check_tiles("height", picture->region.height,
                                             picture->tiles.height, picture->overlap, error));
}

static bool plan_step(const Job *job, int index, Graph *graph, Image *image, Error *error) {
  const JobStep *step = &job->steps[index];
  const StepRole role = step->step->role;
  if (role == STEP_FILTER || role == STEP_SINK)
    graph->taken[image->maker] = true;
  const int outputs = graph->output_count;
  if (!step->step->plan(graph, step->options, image, error))
    return blame_step(step, error);
  const bool makes_image = role != STEP_SINK && role != STEP_LABEL;
  if (makes_image)
    image->maker = index;
  graph->taken[index] = !makes_image || graph->output_count > outputs;
  if (graph->needs_gl && job->machine.backend == BACKEND_CPU)
    return refuse(error, "it needs OpenGL, so it cannot go with --backend cpu; without a GPU, auto "
                         "runs it on Mesa's llvmpipe") ||
           blame_step(step, error);
  return !graph->exhausted || fail_memory(error);
}

static bool plan_steps(const Job *job, Graph *graph, Error *error) {
  graph->implied_noise = job->implied_noise;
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
      return refuse(error, "nothing takes its result; add -o FILE or --stats after it") ||
             blame_step(&job->steps[i], error);
  return true;
}

bool plan_job(const Job *job, Graph *graph, Error *error) {
  *graph = (Graph){.picture = job->picture};
  return plan_steps(job, graph, error);
}

bool rehearse_job(const Job *job, Graph *graph, Error *error) {
  *graph = (Graph){.picture = job->picture, .rehearsal = true};
  return plan_steps(job, graph, error);
}
