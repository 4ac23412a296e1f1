// Planning: the picture is settled, the steps add their nodes, and the job is checked as a whole.
#include <inttypes.h>
#include <stdlib.h>

#include "plan/frame.h"

static bool check_sections(const char *side, int64_t length, int64_t count, int64_t overlap,
                           Error *error) {
  const int64_t step = larger(length - overlap, 0) / count, below = step * count + overlap;
  if (count == 1 || (step > 0 && below == length))
    return true;
  Line nearest = {0};
  line_add(&nearest, step > 0 ? "are %" PRId64 " and " : "is ", below);
  return refuse(error,
                "--tiles: a %s of %" PRId64 " does not divide into %" PRId64
                " tiles with an overlap of %" PRId64 "; the nearest that do %s%" PRId64,
                side, length, count, overlap, nearest.text, below + count);
}

// If no setting gives the picture's size, the first step that reads an image does, unless that is a
// decal. The steps within a call count only if the job starts with that call.
static bool find_size(Plan *plan, Error *error) {
  bool is_at_start = true;
  for (plan->step = 0; plan->step < plan->job->step_count; plan->step++) {
    const JobStep *step = &plan->job->steps[plan->step];
    if (count_step_inputs(step) > 0) {
      if (!step->step->find_size(plan, step->options, error))
        return plan_blame(plan, error);
      if (plan->graph.picture.size.width > 0 || plan->size_unknown)
        return true;
    }
    plan->step += is_at_start ? 0 : step->inner_steps;
    is_at_start &= step->inner_steps > 0 || step->step->role == STEP_DECLARATION;
  }
  return true;
}

static bool resolve_picture(Plan *plan, Error *error) {
  Picture *picture = &plan->graph.picture;
  if (!find_size(plan, error))
    return false;
  if (picture->size.width == 0)
    picture->size = (Size){DEFAULT_SIDE, DEFAULT_SIDE};
  if (picture->slices == 0)
    picture->slices = 1;
  if (rect_is_empty(picture->region)) {
    picture->region = size_rect(picture->size);
    if (plan->size_unknown)
      return true;
  }
  const Rect region = picture->region;
  return check_sections("width", region.width, picture->sections.width, picture->overlap, error) &&
         check_sections("height", region.height, picture->sections.height, picture->overlap, error);
}

// Refuses a region that goes past the edges of a gather or global node, which could only repeat its
// last pixels there.
static bool check_regions(const Plan *plan, Error *error) {
  for (const Output *output = plan->graph.outputs; output && !plan->size_unknown;
       output = output->next)
    for (int i = 0; i < output->image.channels; i++) {
      const Node *node = output->image.nodes[i];
      if (!node->lineage.cut_by || rect_contains(size_rect(node->size), output->region))
        continue;
      error_set(
          error, STATUS_USAGE,
          "it makes only the picture, and with --no-seamless --region goes past that; make --size "
          "cover the whole area, and cut that into files with --tiles");
      return step_blame(node->lineage.cut_by, error);
    }
  return true;
}

static bool finish_graph(Plan *plan, Error *error) {
  Graph *graph = &plan->graph;
  graph_finish(graph);
  if (graph->exhausted)
    return fail_memory(error);
  if (!graph->gpu_only || plan->job->machine.backend != BACKEND_CPU)
    return true;
  error_set(error, STATUS_USAGE,
            "it needs OpenGL, so it cannot go with --backend cpu or GPUNOISE_BACKEND=cpu; "
            "without a GPU, auto runs it on Mesa's llvmpipe");
  return node_blame(graph->gpu_only, error);
}

static bool plan_steps(Plan *plan, Error *error) {
  const Job *job = plan->job;
  plan->taken = graph_copy(&plan->graph, NULL, ((size_t)job->step_count + 1) * sizeof(bool));
  const CallFrame frame = {.end = job->step_count, .seed = (uint32_t)plan->graph.picture.seed};
  plan->frame = graph_copy(&plan->graph, &frame, sizeof frame);
  if (plan->graph.exhausted)
    return fail_memory(error);
  if (!resolve_picture(plan, error))
    return false;
  if (!plan_frame(plan, &(Image){0}, error))
    return plan_blame(plan, error);
  return check_regions(plan, error) && finish_graph(plan, error);
}

static Plan *make_plan(const Job *job, int64_t seed, InputGate gate, bool dry_run, Error *error) {
  Plan *plan = calloc(1, sizeof *plan);
  if (!plan) {
    (void)fail_memory(error);
    return NULL;
  }
  plan->graph.picture = job->picture;
  plan->graph.picture.seed = seed;
  plan->job = job;
  plan->gate = gate;
  if (!gate.cache)
    plan->gate.cache = &plan->own_cache;
  plan->dry_run = dry_run;
  if (plan_steps(plan, error))
    return plan;
  plan_free(plan);
  return NULL;
}

Plan *plan_job(const Job *job, int64_t seed, InputGate gate, Error *error) {
  return make_plan(job, seed, gate, false, error);
}

Plan *plan_dry_run(const Job *job, Error *error) {
  return make_plan(job, job->picture.seed, (InputGate){0}, true, error);
}

bool plan_check_inputs(const Plan *plan, Error *error) {
  if (!plan->dry_run)
    return true;
  *error = plan->unreadable;
  return false;
}

void plan_free(Plan *plan) {
  if (!plan)
    return;
  for (const Cleanup *cleanup = plan->cleanups; cleanup; cleanup = cleanup->next)
    cleanup->release(cleanup->data);
  for (Reading *reading = plan->readings; reading; reading = reading->next)
    raster_cache_give_back(reading->raster);
  raster_cache_free(&plan->own_cache);
  graph_free(&plan->graph);
  free(plan);
}
