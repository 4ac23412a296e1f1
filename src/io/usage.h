// An image's usage is what its channels mean. A file can indicate it by its name or by a tag.
#pragma once

#include "base/buffer.h"
#include "base/text.h"

typedef enum {
  USAGE_UNKNOWN = -1,
  USAGE_DATA,   // Numbers. The channels are independent.
  USAGE_COLOUR, // sRGB.
  USAGE_LINEAR, // Linear light, with the primaries of sRGB.
  USAGE_NORMAL, // Tangent-space normals, as n / 2 + 0.5.
} Usage;

#define USAGE_NAMES "data", "color", "linear", "normal"
extern const char *const usage_names[];

static inline bool usage_is_light(Usage usage) {
  return usage == USAGE_COLOUR || usage == USAGE_LINEAR;
}

// A zeroed Meaning is plain data.
typedef struct {
  Usage usage;
  bool green_down;        // Only for normals.
  bool independent_alpha; // The fourth channel is data rather than coverage.
  bool is_declared;       // A key or a tag gave this usage, which overrides the pixels.
  const char *reason;     // Completes "its usage is X, because ..." for -v. May be NULL.
  // For a material's packed map, a letter for each channel: o, r, m or s for occlusion, roughness,
  // metal or smoothness, and - for nothing. Otherwise NULL.
  const char *packing;
} Meaning;

// ---- The keys usage=, y= and alpha= ----

typedef enum { GREEN_AUTO, GREEN_UP, GREEN_DOWN } GreenKey;
#define GREEN_CHOICES "auto", "up", "down"

typedef enum { ALPHA_AUTO, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED, ALPHA_INDEPENDENT } AlphaKey;
#define ALPHA_CHOICES "auto", "straight", "premultiplied", "independent"

// Each field is an index into its key's choices, where 0 means auto.
typedef struct {
  int usage; // 0 for auto; otherwise a Usage plus 1.
  int green, alpha;
  int is_measured; // Only a tag has this key, as units=measured.
} UsageKeys;

static inline Usage keys_usage(UsageKeys keys) {
  return (Usage)(keys.usage - 1);
}

// Refuses y= together with a usage= other than normal.
bool usage_check_keys(UsageKeys keys, Error *error);

// ---- Tags ----

// A tag is a comment in a file that records these keys, such as "gpunoise usage=normal y=down".
#define TAG_LABEL "gpunoise"
enum { LONGEST_TAG = 80 };

Line usage_write_tag(UsageKeys keys);

// Parses a tag, and leaves `keys` unchanged if the text is not one. Any byte may separate the label
// from the keys, since PNG puts a zero there.
void usage_read_tag(Content text, UsageKeys *keys);
