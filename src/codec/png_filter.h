// PNG's filters, which turn samples into small differences from their neighbours.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH } PngFilter;

// Writes a row's filter type and its residuals: `bytes` + 1 bytes in all. `above` is NULL for a
// strip's first row. `depth` is 8, or 16 for samples in the machine's byte order.
void filter_png_row(uint8_t *to, const uint8_t *row, const uint8_t *above, size_t bytes,
                    size_t pixel_bytes, int depth);
