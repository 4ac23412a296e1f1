// PNG's filters, which turn samples into small differences from their neighbours.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *pixels;
  ptrdiff_t stride; // Bytes to the next row; may be negative.
  int64_t count;
  size_t row_bytes, pixel_bytes;
  int depth; // 8, or 16 in the machine's byte order.
} SampleRows;

// Writes a filter type and the residuals for each row. The first row does not use the row above.
void filter_png_rows(SampleRows rows, uint8_t *to);
