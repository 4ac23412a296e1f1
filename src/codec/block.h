// Writes a deflate block with dynamic Huffman codes, which are built from exact symbol counts.
#pragma once

#include "codec/repeats.h"

// `repeats` is the result of find_repeats for these bytes. Returns the end of the output.
uint8_t *block_deflate(const uint8_t *bytes, const Repeat *repeats, uint8_t *to);
