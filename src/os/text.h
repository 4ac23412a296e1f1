// Text, through the system's own routines.
#pragma once

#include "base/buffer.h"

bool text_equals_ignoring_case(const char *a, const char *b);

// Fills the empty `text` with the UTF-8 for `utf16`, which it may change. Half of a surrogate pair
// becomes a stand-in that does no harm in a comment, and an odd last byte passes as it is.
bool text_from_utf16(Buffer *utf16, bool big_endian, Buffer *text, Error *error);
