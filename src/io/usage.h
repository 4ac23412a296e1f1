// What an image's channels hold, and the two ways in which a file says so: its name, and our tag.
#pragma once

#include "base/text.h"
#include "os/input.h"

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

// A zeroed one is data.
typedef struct {
  Usage usage;
  bool green_down;        // Of normals.
  bool independent_alpha; // The fourth channel is not coverage, even beside colour.
  bool is_declared;       // The user has given this usage, so the pixels may suggest another.
  const char *reason;     // Why it has this usage; completes "because". May be NULL.
} Meaning;

// ---- The keys usage=, y= and alpha= ----

typedef enum { GREEN_AUTO, GREEN_UP, GREEN_DOWN } GreenKey;
#define GREEN_CHOICES "auto", "up", "down"

typedef enum { ALPHA_AUTO, ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED, ALPHA_INDEPENDENT } AlphaKey;
#define ALPHA_CHOICES "auto", "straight", "premultiplied", "independent"

// Each is the index of a choice, and 0 is auto.
typedef struct {
  int usage; // Among "auto" and USAGE_NAMES.
  int green, alpha;
  int is_measured; // Only a tag has this key, as units=measured.
} UsageKeys;

static inline Usage keys_usage(UsageKeys keys) {
  return (Usage)(keys.usage - 1);
}

// Refuses y= beside a usage= that is not normal.
bool usage_check_keys(UsageKeys keys, Error *error);

// ---- Tags ----

// A tag is a comment in a file that holds those keys, as in "gpunoise usage=normal y=down".
#define TAG_LABEL "gpunoise"
enum { LONGEST_TAG = 80 };

Line usage_write_tag(UsageKeys keys);

// Leaves the keys as they are if the text is no tag. Any one byte may follow the label.
void usage_read_tag(Content text, UsageKeys *keys);

// ---- Names ----

// What the end of a file's name says, by the conventions of texture sets. Any light is
// USAGE_COLOUR. `is_grey` is whether all its pixels are.
Meaning usage_of_name(const char *path, bool is_grey);
