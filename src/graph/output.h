// An output sends an image to a sink, as one or more levels. Only a texture has several.
#pragma once

#include "graph/image.h"

// Where an output's pixels go. run/sinks.c and run/files.c implement the kinds.
typedef enum {
  SINK_FILE, // Encodes them in a format: on disk, in memory, or only for a hash.
  // Writes no pixels, but one file of the NodeResult.array of the image's node, such as saved
  // bodies. The output has an empty region and gets no sweep.
  SINK_ARRAY,
  // Writes one file, which its format assembles from the parts that the same step has written. It
  // too has an empty region and gets no sweep.
  SINK_ASSEMBLY,
  SINK_WINDOW, // Stores them as floats in one of the run's frames.
  SINK_FAULTS, // Records the values that a block codec cannot represent, for warnings.
  SINK_NONE,   // Leaves them on the device that made them, so that kernels can be timed alone.
  SINK_KINDS,
} SinkKind;

static inline bool sink_takes_pixels(SinkKind sink) {
  return sink != SINK_ARRAY && sink != SINK_ASSEMBLY;
}

// Where a volume's slices go.
typedef enum { SLICES_STACKED, SLICES_ATLAS, SLICES_APART } Arrangement;

// The part that a window's output plays in the lit view of a material.
typedef enum {
  LIT_NONE,
  LIT_ALBEDO,
  LIT_HEIGHT,
  LIT_NORMAL,
  LIT_ORM,
  LIT_EMISSIVE,
  LIT_PARTS
} LitPart;

enum { MAX_CARRIED = 2 * MAX_CHANNELS }; // Each channel may have its own weights.

typedef struct {
  Image image;     // The pixels, or with a block codec one node that encodes them.
  Rect region;     // In the image's coordinates. It covers all the sections of --tiles.
  int64_t overlap; // Between neighbouring sections, in pixels.
  int64_t slices;  // In each file.
  // The nodes that the previous level's sweep passes on. This level and all smaller levels are
  // computed from these alone. They still have as many slices as the previous level.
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
  Rect region; // In the image's coordinates.
  Arrangement arrangement;
  int64_t columns; // Of an atlas; else 1.
  bool premultiplied;
  const char *tag; // See io/usage.h; may be NULL.
  bool is_final;   // The window shows this output first, or else the lit view that it is part of.
  LitPart lit_part;
  double relief; // Of that material.

  int part;                // If not zero, an assembly gets the file as its part of this number.
  bool is_embedded;        // Such a part stays in memory, and is no file of its own.
  const void *description; // For the format of an assembly.

  // The levels that the sink gets. By default graph_add_output makes one, from `image` and
  // `region`.
  const OutputLevel *levels;
  int level_count;
  Layout texture; // The layout of each file if the format is a texture's; else zero.
  // With a block codec: the result of files/faults.glsl for each block of the first level.
  Image faults;
} Output;

// The part of a level's region that belongs to one file of --tiles.
static inline Rect level_section(const Picture *picture, const OutputLevel *level,
                                 int64_t section) {
  const Picture cut = {.sections = picture->sections, .overlap = level->overlap};
  return section_rect(&cut, level->region, section);
}

// Each texture file has its own mipmap chain, so the chain's nodes lay their sections side by side
// with no overlap. Returns one section of such a node, whose size is `plane`.
static inline Rect plane_section(const Picture *picture, Size plane, int64_t section) {
  return level_section(picture, &(OutputLevel){.region = size_rect(plane)}, section);
}

// How many slices the output's files hold together.
static inline int64_t output_slices(const Output *output) {
  const Image *image = &output->levels[0].image;
  int64_t slices = INT64_MAX;
  for (int i = 0; i < image->channels; i++)
    slices = smaller(slices, image->nodes[i]->slices);
  return slices;
}

// The height of the output's strips must be a multiple of this.
static inline int64_t strip_multiple(const Output *output) {
  return codec_is_astc(output->texture.codec) ? codec_side(output->texture.codec) : 1;
}

// How many files the output writes, over all sections.
static inline int64_t output_file_count(const Picture *picture, const Output *output) {
  if (output->sink != SINK_FILE || output->is_embedded)
    return !sink_takes_pixels(output->sink);
  return section_count(picture) * (output_slices(output) / output->levels[0].slices);
}
