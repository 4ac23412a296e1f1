// What each value of engine= expects of its files. docs/engines.md says how each was checked.
#pragma once

#include "steps/files/output.h"

#define ENGINE_NAMES "gltf", "unity", "unreal", "godot", "three"

// Plain pixels of more than 8 bits.
enum { DEEP_GREY_16 = 1, DEEP_RGBA_16 = 2, DEEP_FLOATS = 4 };

// What an engine loads from a DDS, or from a KTX2. Sets have a bit for each Codec or Layering.
typedef struct {
  unsigned codecs;         // Empty if the engine does not open the format.
  unsigned flipped_codecs; // Those that it shows upright only if the bottom row comes first.
  unsigned deep_pixels;
  unsigned plain_layerings, block_layerings; // Without a codec, and with one.
  bool plain_bytes_are_srgb; // It loads uncompressed RGBA of 8 bits only if that is sRGB.
  bool is_oldest_dds;        // See Layout.
  bool misreads_volume_mipmaps,
      misreads_npot_mipmaps; // The second: of sides that are not powers of two.
} TextureRules;

typedef struct {
  const char *title; // NULL for no engine in particular.
  // The name of a material's packed map, and its Meaning.packing.
  const char *packed_name, *packed_channels;
  bool green_down;
  bool has_unity_heights; // A raw file has 16 bits, and its bottom row first.
  bool has_png_heights;   // Its terrains take a grey PNG.
  const char *exr_advice; // A warning for a grey EXR; may be NULL.
  TextureRules dds, ktx2;
} GameEngine;

extern const GameEngine game_engines[]; // In the order of ENGINE_NAMES.

// Applies the conventions that hold outside textures too: the green of normals, the packing, and
// those of heights.
void follow_engine(Plan *plan, const OutputOptions *options, Output *output);
