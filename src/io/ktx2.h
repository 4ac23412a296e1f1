// The layout of a KTX 2.0 file, with a descriptor as in the Khronos Data Format Specification.
#pragma once

#include "io/texture_format.h"

#define KTX2_IDENTIFIER "\xABKTX 20\xBB\r\n\x1A\n"

enum {
  MODEL_RGBSDA = 1,
  PRIMARIES_BT709 = 1,
  TRANSFER_LINEAR = 1,
  TRANSFER_SRGB = 2,
  // Values and flags of Sample.channel.
  CHANNEL_ALPHA = 15,
  CHANNEL_BC1_ALPHA = 1,
  IS_LINEAR = 0x10,
  IS_SIGNED = 0x40,
  IS_FLOAT = 0x80,
};

typedef struct {
  uint8_t identifier[12];
  uint32_t format, type_size, width, height, depth, layers, faces, levels, supercompression;
  uint32_t descriptor_offset, descriptor_size, keys_offset, keys_size;
  uint64_t global_offset, global_size;
} Header;

typedef struct {
  uint64_t offset, size, uncompressed_size;
} LevelEntry;

typedef struct {
  uint16_t first_bit;
  uint8_t last_bit; // Relative to `first_bit`.
  uint8_t channel;
  uint32_t position, lower, upper;
} Sample;

typedef struct {
  uint32_t total_size, vendor_and_type;
  uint16_t version, block_size;
  uint8_t model, primaries, transfer, is_premultiplied;
  uint8_t last_texel[4], plane_bytes[8];
  Sample samples[4];
} DataFormat;
