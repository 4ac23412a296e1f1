// Decodes one block of BC1 to BC7, as the Khronos Data Format Specification defines them. Texels
// are in rows, and their channels are interleaved. Any bytes are a valid block.
#pragma once

#include <stdint.h>

#include "codec/texture_codec.h"

// These give RGBA.
void decode_bc1(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]);
void decode_bc2(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]);
void decode_bc3(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]);
void decode_bc7(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]);

// Writes every `step`th sample. They have 16 bits, since a GPU interpolates more finely than 8. A
// signed block's -1..1 becomes 0..65535.
void decode_bc4(const uint8_t *block, bool is_signed, uint16_t *samples, int step);

// Gives RGB, as the bits of half floats.
void decode_bc6h(const uint8_t *block, bool is_signed, uint16_t texels[BLOCK_TEXELS][3]);
