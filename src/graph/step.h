// A step's descriptor. Parsing, --help and the manual's reference all read it.
#pragma once

#include "graph/image.h"

typedef enum {
  STEP_SOURCE,  // Makes an image from nothing.
  STEP_FILTER,  // Makes an image from the current one.
  STEP_BUILDER, // Makes an image from named ones; it takes the current one only if it says so.
  STEP_SINK,    // Takes the current image and leaves it current.
  STEP_LABEL,   // Leaves it current without taking it.
} StepRole;

typedef struct {
  const char *name;
  char letter; // Its short form, or 0.
  StepRole role;
  const char *summary; // One line.
  const char *details; // Sentences for `--help STEP`.
  const char *example; // A whole command, less the program's name.

  Param main;        // The value after the name; required if it has no fallback. May be empty.
  const Param *keys; // May be NULL.
  // Optional: takes a word with = in it that is none of the keys. It may keep the text.
  bool (*other_key)(void *options, const char *text, Error *error);
  size_t options_size;
  const char *output_key; // Optional: a key that makes the step write a file.

  // Optional, for a step that reads a file: gives the picture its size, where no setting has.
  bool (*find_size)(Graph *graph, const void *options, Error *error);

  // Adds the step's passes to the graph, and updates the current image.
  bool (*plan)(Graph *graph, const void *options, Image *image, Error *error);
} Step;
