// Settles what an output's keys and image mean for a format that holds textures.
#pragma once

#include "plan/step.h"
#include "steps/filter/resample.h"

// As the keys give them; either may be AUTO.
typedef struct {
  int codec;
  int64_t mips;
} TextureKeys;

// Refuses keys that contradict each other or the format. The usage is that of usage=. The
// encoding's depth is that of depth=, or 0. A named codec sets it to 8, so that --depth does not
// apply.
bool texture_check_keys(TextureKeys keys, Usage usage, Encoding *encoding, Error *error);

// The usage that an image of that one has in the file. GPUs have sRGB formats only at 8 bits, and
// none of one or two channels.
Usage texture_usage(TextureKeys keys, int depth, Usage usage);

// Gives the output its mipmaps, and warns of what they cannot hold.
bool texture_add_levels(Plan *plan, TextureKeys keys, Output *output, Error *error);
