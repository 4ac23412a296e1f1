// Reverses the filters of a PNG's rows.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UNFILTER_PADDING = 8 }; // The bytes past the end of each row that may be read or written.

// `from` starts with the row's filter type. `above` is the previous result, or zeros for the first
// row. A pixel has 1 to 8 bytes. Returns false if the filter type does not exist.
bool unfilter_png_row(uint8_t *to, const uint8_t *from, const uint8_t *above, size_t bytes,
                      size_t pixel_bytes);
