// Text functions that the system provides.
#pragma once

#include <strings.h>

#include "base/buffer.h"

static inline bool text_equals_ignoring_case(const char *a, const char *b) {
  return strcasecmp(a, b) == 0;
}

// Converts `utf16`, which may be modified, to UTF-8 in the empty buffer `text`. An unpaired
// surrogate becomes a placeholder, which is harmless in a comment. An odd last byte is copied.
bool text_from_utf16(Buffer *utf16, bool big_endian, Buffer *text, Error *error);
