// Decompresses data into a buffer that is known to be large enough.
#pragma once

#include "base/buffer.h"

enum { GREATEST_EXPANSION = 1 << 15 }; // Zstandard can code 128 kB in four bytes.

// Each replaces the content of `to` with at most `most` bytes. It leaves that empty if the data are
// corrupt or hold more, and fails only for lack of memory or of the library.
bool expand_zlib(Content from, size_t most, Buffer *to, Error *error);
bool expand_zstd(Content from, size_t most, Buffer *to, Error *error);
