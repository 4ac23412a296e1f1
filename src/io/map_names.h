// What the end of a file's name says that it holds, by the conventions of texture sets.
#pragma once

#include "io/usage.h"

typedef enum {
  NAMED_ALBEDO,
  NAMED_EMISSIVE,
  NAMED_OTHER_COLOUR,
  NAMED_NORMAL,
  NAMED_HEIGHT,
  NAMED_AO,
  NAMED_ROUGHNESS,
  NAMED_GLOSS,
  NAMED_METAL,
  NAMED_OPACITY,
  NAMED_PACKED, // Occlusion, roughness or metalness in several channels.
  NAMED_MASK,   // Unity's packed map, if it has four channels.
  NAMED_OTHER_DATA,
  NAMED_NOTHING,
} NamedMap;

typedef struct {
  NamedMap map;
  const char *channels; // Of a packed map, as in Meaning.packing.
  int rank;             // Of two files with the same map, the one of lower rank is the better.
  int green;            // Of normals, as a value of y=; GREEN_AUTO if the name does not say.
  bool is_doubtful;     // The ending is an ordinary word too, such as "metal".
  Line stem;            // The words before the ending, in lower case.
  Line number;          // The number, version or size after the ending; may be empty.
} MapName;

// For a file in a texture set's folder.
MapName map_of_name(const char *path);

typedef enum { PIXELS_GREY, PIXELS_OF_PICTURE, PIXELS_OTHER, PIXEL_KINDS } PixelKind;

// For any file. It never returns USAGE_LINEAR.
Meaning usage_of_name(const char *path, PixelKind pixels);
