// Chooses a texture's codec and depth, from the keys, the image and what the engine loads.
#pragma once

#include "steps/files/game_engine.h"

// The output's texture must have its size and its layering. Sets the texture's codec, and the
// output's depth.
bool choose_codec(const Plan *plan, const OutputOptions *options, const TextureRules *rules,
                  Output *output, Error *error);
