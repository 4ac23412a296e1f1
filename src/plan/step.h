// A step's descriptor, and what a step may ask of the plan that it is added to. Parsing, --help and
// the manual's reference all read the descriptors.
#pragma once

#include "base/random.h"
#include "plan/image.h"
#include "plan/names.h"
#include "plan/param.h"
#include "plan/plan.h"

typedef enum {
  STEP_SOURCE,      // Makes an image from nothing.
  STEP_FILTER,      // Makes an image from the current one.
  STEP_BUILDER,     // Makes an image from named images, and may call plan_take_current_image.
  STEP_GENERATOR,   // A source, unless it calls plan_need_image and takes the current image.
  STEP_SINK,        // Uses the current image, which stays current.
  STEP_LABEL,       // Leaves the current image as it is, and does not mark it as used.
  STEP_DECLARATION, // Has nothing to do with the current image, and may come before the first.
} StepRole;

typedef struct Step {
  const char *name;
  char letter; // The short option, or 0.
  StepRole role;
  bool takes_any_size; // A file that the previous step reads keeps its own size.
  const char *summary; // One line.
  const char *details; // Sentences for `--help STEP`.
  const char *example; // A whole command, less the program's name.

  Param main;        // The value after the name; required if it has no fallback. May be empty.
  const Param *keys; // May be NULL.
  // Optional: handles a KEY=VALUE word whose key is not in `keys`. `recipe` names the recipe that
  // the word came from, or is NULL. The function may keep both strings.
  bool (*other_key)(void *options, const char *text, const char *recipe, Error *error);
  size_t options_size;
  const char *output_key; // Optional: a key that makes the step write a file.

  // Optional, for a step that may read images. `count_inputs` says about how many. If there are
  // any, `find_size` sets the picture's size, unless a setting has.
  int (*count_inputs)(const void *options);
  bool (*find_size)(Plan *plan, const void *options, Error *error);

  // Adds the step's nodes to the plan's graph, and updates the current image.
  bool (*add_nodes)(Plan *plan, const void *options, Image *image, Error *error);
} Step;

static inline int count_step_inputs(const JobStep *step) {
  return step->step->count_inputs ? step->step->count_inputs(step->options) : 0;
}

// ---- The current image ----

static inline void plan_take_current_image(Plan *plan) {
  plan->taken[plan->image_maker] = true;
}

// If there is no current image yet, it becomes the call's input, or else the default noise. The
// plan does this before every step but a source, a generator or a declaration.
bool plan_need_image(Plan *plan, Image *image, Error *error);

// Whether there is a next step that might use or name the current step's result.
bool plan_result_may_be_used(const Plan *plan);

bool plan_next_step_takes_any_size(const Plan *plan);

// Plans the inner steps of the current step in a frame of their own, with the current image as
// their input. Their last image becomes the current one.
bool plan_call(Plan *plan, uint32_t seed, Image *image, Error *error);

// ---- Files ----

// The path of an input, with {seed} filled in unless a file has that literal name. Returns NULL
// when out of memory.
const char *plan_input_path(Plan *plan, const char *name, Error *error);

// Adds an image to the plan's readings, and reads it unless this is a dry run. If the read fails,
// the plan becomes a dry run. A second call with the same `reader` and name returns the same
// reading. Returns NULL when out of memory.
const Reading *plan_read_image(Plan *plan, const void *reader, const char *name, ReadHint hint,
                               Error *error);

// Calls `visit` for each file in the folder, once earlier jobs have written theirs. If there is no
// such folder, the plan becomes a dry run.
void plan_list_folder(Plan *plan, const char *folder, FolderVisitor *visit, void *context);

// Adds a shader's or a font's file to the readings. `name` is what plan_input_path was given, or
// else `path`.
bool plan_note_text(Plan *plan, const char *name, const char *path, Error *error);

// For a file that could not be read: the plan becomes a dry run, and the job fails when it starts.
void plan_postpone(Plan *plan, const Error *error);

// ---- The rest ----

// The random numbers for a step that has LAYER_KEY.
Random plan_random(const Plan *plan, int64_t layer);

#define LAYER_KEY(at) LAYER_KEY_COUNTING(at, "steps of this kind")

// `counted` tells --help what the default layer is a count of.
#define LAYER_KEY_COUNTING(at, counted)                                                            \
  {                                                                                                \
    "layer", &param_integer, at, 0, UINT32_MAX,                                                    \
        .fallback = "auto", .placeholder = "N",                                                    \
        .help = "Mixed with the seed; auto is the count of earlier " counted                       \
  }

// Converts a length to pixels. Refuses a percentage whose magnitude exceeds `most` pixels.
bool plan_pixels(const Plan *plan, Length length, double most, double *pixels, Error *error);

// Adds a notice about the current step.
PRINTF_LIKE(3) void plan_notice(Plan *plan, NoticeKind kind, const char *format, ...);

// Puts the current step's name before the error's message, and returns false.
bool plan_blame(const Plan *plan, Error *error);

// Registers a function for plan_free to call, to release what a step holds outside the graph's
// arena.
void plan_on_free(Plan *plan, void (*release)(void *), void *data);
