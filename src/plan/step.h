// A step's descriptor, and what a step may ask of the plan that it is added to. Parsing, --help and
// the manual's reference all read the descriptors.
#pragma once

#include "base/random.h"
#include "plan/image.h"
#include "plan/names.h"
#include "plan/param.h"
#include "plan/plan.h"

typedef enum {
  STEP_SOURCE,    // Makes an image from nothing.
  STEP_FILTER,    // Makes an image from the current one.
  STEP_BUILDER,   // Makes an image from named ones; it takes the current one only if it says so.
  STEP_GENERATOR, // A source, unless it calls plan_need_image and takes the current image.
  STEP_SINK,      // Takes the current image and leaves it current.
  STEP_LABEL,     // Leaves it current without taking it.
} StepRole;

typedef struct Step {
  const char *name;
  char letter; // Its short form, or 0.
  StepRole role;
  const char *summary; // One line.
  const char *details; // Sentences for `--help STEP`.
  const char *example; // A whole command, less the program's name.

  Param main;        // The value after the name; required if it has no fallback. May be empty.
  const Param *keys; // May be NULL.
  // Optional: takes a word with = in it that is none of the keys. It may keep the text, and the
  // name of the recipe that has the word, which may be NULL.
  bool (*other_key)(void *options, const char *text, const char *recipe, Error *error);
  size_t options_size;
  const char *output_key; // Optional: a key that makes the step write a file.

  // Optional, for a step that reads a file: gives the picture its size, where no setting has.
  bool (*find_size)(Plan *plan, const void *options, Error *error);

  // Adds the step's nodes to the plan's graph, and updates the current image.
  bool (*add_nodes)(Plan *plan, const void *options, Image *image, Error *error);
} Step;

// ---- The current image ----

static inline void plan_take_current_image(Plan *plan) {
  plan->taken[plan->image_maker] = true;
}

// Makes the default noise the current image, if there is no current image yet. The plan does this
// before every step but a source or a generator.
bool plan_need_image(Plan *plan, Image *image, Error *error);

// Whether there is a next step, and it may take or name the result of the one under way.
bool plan_result_may_be_used(const Plan *plan);

// ---- Files ----

// The file that a name for reading stands for, with {seed} filled in unless a file has that very
// name. NULL when out of memory.
const char *plan_input_path(Plan *plan, const char *name, Error *error);

// Lists an image as read, and reads it unless this is, or thereby becomes, a dry run. Asking again
// for the same `reader` gives the same reading. NULL when out of memory.
const Reading *plan_read_image(Plan *plan, const void *reader, const char *name, ReadHint hint,
                               Error *error);

// Lists a shader's text as read. `name` is what plan_input_path was given, or else `path`.
bool plan_note_text(Plan *plan, const char *name, const char *path, Error *error);

// For a file that could not be read: the plan becomes a dry run, and the job fails when it starts.
void plan_postpone(Plan *plan, const Error *error);

// ---- The rest ----

// The numbers for a step with LAYER_KEY.
Random plan_random(const Plan *plan, int64_t layer);

#define LAYER_KEY(at)                                                                              \
  {                                                                                                \
    "layer", &param_integer, at, 0, UINT32_MAX,                                                    \
        .fallback = "auto", .placeholder = "N",                                                    \
        .help = "Mixed with the seed; auto is the count of earlier steps of this kind"             \
  }

// Refuses a percentage that comes to more than `most` pixels either way.
bool plan_pixels(const Plan *plan, Length length, double most, double *pixels, Error *error);

// Leaves a notice about the step under way.
PRINTF_LIKE(3) void plan_notice(Plan *plan, NoticeKind kind, const char *format, ...);

// Puts the step under way before the message. Always false.
bool plan_blame(const Plan *plan, Error *error);

// For what a step holds outside the graph's arena.
void plan_on_free(Plan *plan, void (*release)(void *), void *data);
