#include "plan/frame.h"

#include "plan/material.h"

static bool count_called_step(Plan *plan, Error *error) {
  if (++plan->called_steps > MAX_CALLED_STEPS)
    return refuse(error, "a job's calls have at most %d steps together", MAX_CALLED_STEPS);
  if (larger(plan->called_operations, graph_node_count(&plan->graph)) > MAX_CALLED_OPERATIONS)
    return refuse(error, "a job's calls have at most %d operations together",
                  MAX_CALLED_OPERATIONS);
  return true;
}

static bool plan_step(Plan *plan, Image *image, Error *error) {
  const JobStep *step = &plan->job->steps[plan->step];
  const StepRole role = step->step->role;
  Graph *graph = &plan->graph;
  const int outputs = graph->output_count;
  graph->step = &step->name;
  if (plan->frame->caller && !count_called_step(plan, error))
    return false;
  if (role != STEP_SOURCE && role != STEP_GENERATOR && role != STEP_DECLARATION &&
      !plan_need_image(plan, image, error))
    return false;
  if (role == STEP_FILTER || role == STEP_SINK)
    plan_take_current_image(plan);
  const Image before = *image;
  if (!step->step->add_nodes(plan, step->options, image, error))
    return false;
  if (graph->exhausted)
    return fail_memory(error);
  if (role == STEP_FILTER && !image->fields)
    image->fields = before.fields;
  if (role == STEP_FILTER && !image->material)
    image->material = before.material;
  if (!can_be_albedo(*image))
    image->material = NULL;
  plan->only_albedo_changed =
      image->material && image->material == before.material && image->nodes[0] != before.nodes[0];
  const bool makes_image = role != STEP_SINK && role != STEP_LABEL && role != STEP_DECLARATION;
  plan->taken[plan->step] = !makes_image || graph->output_count > outputs;
  if (!makes_image)
    return true;
  plan->image_maker = plan->step;
  if (!image->meaning.reason)
    image->meaning.reason = arena_format(&graph->arena, "%s gives that", step->name.label);
  return image->meaning.reason ? true : fail_memory(error);
}

bool plan_need_image(Plan *plan, Image *image, Error *error) {
  CallFrame *frame = plan->frame;
  if (image->channels > 0)
    return true;
  if (frame->input.channels > 0) {
    // The input takes the place of the default noise, so later noises keep their layers.
    frame->noises++;
    *image = frame->input;
    plan->image_maker = frame->input_maker;
    return true;
  }
  const int asking = plan->step;
  plan->step = frame->end;
  if (!plan_step(plan, image, error))
    return false;
  // The user did not ask for the default noise, so it may go unused.
  plan->taken[plan->step] = true;
  plan->step = asking;
  plan->graph.step = &plan->job->steps[asking].name;
  return true;
}

static void go_to_next_step(Plan *plan) {
  plan->step += 1 + plan->job->steps[plan->step].inner_steps;
}

static bool refuse_unused(const Plan *plan, Error *error) {
  const JobStep *steps = plan->job->steps;
  const int next = plan->step + 1 + steps[plan->step].inner_steps;
  if (next < plan->frame->end && steps[next].inner_steps > 0)
    return refuse(error,
                  "nothing takes its result, because the recipe of %s reads no image before it; "
                  "--help with the recipe's name lists its parameters",
                  steps[next].name.label);
  return refuse(error, "nothing takes its result; %s",
                plan->frame->caller ? "name it, and use that name in a later step (NAME = names "
                                      "only its own line, unless that ends with \\)"
                                    : "add -o FILE or --stats after it");
}

// An unused result is an error. If it has a name it only gets a warning, because the user may have
// commented out its output.
static bool check_results(Plan *plan, Error *error) {
  for (plan->step = plan->frame->first; plan->step < plan->frame->end; go_to_next_step(plan)) {
    if (plan->taken[plan->step])
      continue;
    const char *name = plan_name_of(plan, plan->step);
    if (!name)
      return refuse_unused(plan, error);
    plan_notice(plan, NOTICE_WARNING, "nothing uses the image named %s, so it is skipped", name);
  }
  return true;
}

bool plan_frame(Plan *plan, Image *image, Error *error) {
  const CallFrame *frame = plan->frame;
  for (plan->step = frame->first; plan->step < frame->end; go_to_next_step(plan))
    if (!plan_step(plan, image, error))
      return false;
  if (frame->caller) {
    if (!plan_need_image(plan, image, error))
      return false;
    plan_take_current_image(plan);
  }
  return check_results(plan, error);
}

bool plan_call(Plan *plan, uint32_t seed, Image *image, Error *error) {
  const int call = plan->step;
  CallFrame *caller = plan->frame;
  const bool has_image = image->channels > 0;
  CallFrame frame = {caller,
                     call + 1,
                     call + plan->job->steps[call].inner_steps,
                     seed,
                     has_image ? *image : caller->input,
                     has_image ? plan->image_maker : caller->input_maker};
  *image = (Image){0};
  if (!count_called_step(plan, error)) // Even a recipe with no steps cannot repeat for ever.
    return false;
  plan->frame = &frame;
  const bool good = plan_frame(plan, image, error);
  plan->frame = caller;
  if (good)
    plan->step = plan->image_maker = call;
  return good;
}
