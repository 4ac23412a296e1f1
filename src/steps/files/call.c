// --call. src/lang/ finds the recipe, and puts its steps after this one.
#include "steps/files/call.h"

#include <string.h>

#include "steps/steps.h"

typedef struct {
  const char *recipe;
  int64_t layer, times;
} Options;

static uint32_t seed_of_layer(uint32_t seed, int64_t layer) {
  Random random = random_start(seed, (uint32_t)layer);
  return layer == 0 ? seed : (uint32_t)random_bits(&random);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  const uint32_t seed = seed_of_layer(plan->frame->seed, options->layer);
  for (int64_t time = 0; time < options->times; time++)
    if (!plan_call(plan, seed, image, error))
      return false;
  return true;
}

const Step step_call = {
    .name = "call",
    .role = STEP_GENERATOR,
    .summary = "Run a recipe as one step",
    .details =
        "Its parameters follow as NAME=VALUE. The current image is its input, and its last image "
        "is its result. It has its own names, noise settings and random values, and its outputs "
        "and reports are passed over. --list shows the recipes of the library, and --help NAME "
        "the parameters of one.",
    .example = "--size 512 --call bricks wear=0.8 --call moss amount=0.4 -o 'wall/{map}.png'",
    .main = {"recipe", &param_input, offsetof(Options, recipe), .placeholder = "NAME",
             .help = "A file; else NAME or NAME.recipe beside the caller, on GPUNOISE_PATH or in "
                     "the library"},
    .keys =
        (const Param[]){
            {"layer", &param_integer, offsetof(Options, layer), 0, UINT32_MAX, .fallback = "0",
             .placeholder = "N", .help = "Mixed with the seed, for another variant"},
            {"times", &param_integer, offsetof(Options, times), 1, MAX_STEPS, .fallback = "1",
             .placeholder = "N", .help = "Apply it this often, each time to its last result"},
            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};

// ---- The steps within a recipe ----

static bool do_nothing(Plan *plan, const void *options, Image *image, Error *error) {
  (void)plan;
  (void)options;
  (void)image;
  (void)error;
  return true;
}

const Step passed_over_step = {.name = "passed over", .role = STEP_SINK, .add_nodes = do_nothing};

static bool name_value(Plan *plan, const CallFrame *frame, Image image, const void *options,
                       Error *error) {
  const char *setting = *(const char *const *)options;
  const size_t length = strcspn(setting, "=");
  const char *name = arena_text(&plan->graph.arena, setting, length);
  const NamedImage current =
      image.channels > 0
          ? (NamedImage){.image = image, .maker = plan->image_maker}
          : (NamedImage){.image = plan->frame->input, .maker = plan->frame->input_maker};
  Image value;
  if (!name)
    return fail_memory(error);
  if (!plan_take_value(plan, frame, current, setting + length + 1, &value, error))
    return false;
  plan_name_image(plan, name, value, plan->step);
  return true;
}

static bool name_own_image(Plan *plan, const void *options, Image *image, Error *error) {
  return name_value(plan, plan->frame, *image, options, error);
}

static bool name_callers_image(Plan *plan, const void *options, Image *image, Error *error) {
  (void)image;
  return name_value(plan, plan->frame->caller, (Image){0}, options, error);
}

static bool parse_setting(const Param *param, const char *text, void *value) {
  (void)param;
  *(const char **)value = text;
  return strchr(text, '=');
}

static const ParamType param_setting = {sizeof(const char *), parse_setting,
                                        .takes_any_word = true};

#define IMAGE_STEP(function)                                                                       \
  {                                                                                                \
    "param", .role = STEP_DECLARATION, .main = {"setting", &param_setting},                        \
             .options_size = sizeof(const char *), .add_nodes = (function)                         \
  }

const Step own_image_step = IMAGE_STEP(name_own_image);
const Step callers_image_step = IMAGE_STEP(name_callers_image);
