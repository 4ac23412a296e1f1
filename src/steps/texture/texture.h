// Settles what an output's keys and image mean for a format that holds textures.
#pragma once

#include "steps/resample.h"
#include "steps/step.h"

// As the keys give them; either may be AUTO.
typedef struct {
  int codec;
  int64_t mips;
} TextureKeys;

// Refuses keys that contradict each other or the format. The encoding's depth is that of depth=, or
// 0. A named codec sets it to 8, so that --depth does not apply.
bool texture_check_keys(TextureKeys keys, Usage usage, Encoding *encoding, Error *error);

// Gives the output its mipmaps, and warns of what they cannot hold.
bool texture_add_levels(Plan *plan, TextureKeys keys, Usage usage, Output *output, Error *error);
