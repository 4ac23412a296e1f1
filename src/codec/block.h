// A deflate block of literals and repeats, with codes that are fitted to all of it.
#pragma once

#include "codec/repeats.h"

// `repeats` cover the bytes. Returns the end of what it wrote.
uint8_t *block_deflate(const uint8_t *bytes, const Repeat *repeats, uint8_t *to);
