// An output sends an image to a sink, as one or more levels. Only a texture has several.
#pragma once

#include "graph/image.h"

// What takes the pixels. run/sinks.c has the code for each.
typedef enum {
  SINK_FILE,   // Encodes them in a format: on disk, in memory, or only for a hash.
  SINK_WINDOW, // Keeps the floats in one of the run's frames.
  SINK_FAULTS, // Notes what a codec cannot hold, for the warnings.
  SINK_NONE,   // Leaves them on the device that made them, so that kernels can be timed alone.
  SINK_KINDS,
} SinkKind;

// Where a volume's slices go.
typedef enum { SLICES_STACKED, SLICES_ATLAS, SLICES_APART, ARRANGEMENTS } Arrangement;

enum { MAX_CARRIED = 2 * MAX_CHANNELS }; // Each channel may have weights of its own.

typedef struct {
  Image image;     // The pixels; or one node, which makes their blocks.
  Rect region;     // Of the image's plane, over all the sections of --tiles.
  int64_t overlap; // Of neighbouring sections.
  int64_t slices;  // In each file.
  // The nodes that the sweep of the level before passes on. This level and all smaller ones are
  // computed from them alone. They still have the slices of the level before.
  const Node *carried[MAX_CARRIED];
  int carried_count;
} OutputLevel;

typedef struct Output {
  struct Output *next;
  int index;            // Among the graph's outputs; set by graph_add_output.
  const StepName *step; // Set by graph_add_output.
  SinkKind sink;
  const char *path;  // With placeholders such as {slice}. For a window, the picture's title.
  Encoding encoding; // Every field is set.
  Image image;
  Rect region; // Of the image's plane.
  Arrangement arrangement;
  int64_t columns; // Of an atlas; else 1.
  bool premultiplied;
  const char *tag; // See io/usage.h; may be NULL.
  bool is_final;   // The window shows this output first.

  // What the sink gets. If these are zero, graph_add_output makes one level of the image's region.
  const OutputLevel *levels;
  int level_count;
  Layout texture; // The layout of each file if the format is a texture's; else zero.
  Image faults;   // With a codec: a sample of files/faults.glsl for each block of the first level.
  // An output without levels is a file of the array that this node leaves, such as saved bodies.
  const Node *array;
} Output;

// The part of a level's region that belongs to one file of --tiles.
static inline Rect level_section(const Picture *picture, const OutputLevel *level,
                                 int64_t section) {
  const Picture cut = {.sections = picture->sections, .overlap = level->overlap};
  return section_rect(&cut, level->region, section);
}

// Each file of a texture has its own chain of levels, so the nodes of the chain lie on a plane
// where the sections touch without overlap. This is one file's part of a plane of that size.
static inline Rect plane_section(const Picture *picture, Size plane, int64_t section) {
  return level_section(picture, &(OutputLevel){.region = size_rect(plane)}, section);
}

// How many files the output writes, over all sections.
static inline int64_t output_file_count(const Picture *picture, const Output *output) {
  if (output->sink != SINK_FILE)
    return 0;
  return output->array ? 1 : section_count(picture) * (picture->slices / output->levels[0].slices);
}
