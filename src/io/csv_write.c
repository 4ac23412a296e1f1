// Writes CSV: one line for each row, and each number with the fewest digits that read back exactly.
#include <string.h>

#include "io/format.h"

static bool encode(const Layout *layout, Strip *strip, Buffer *scratch, Error *error) {
  (void)scratch;
  const int64_t samples = layout->width * layout->channels;
  strip->encoded.size = 0;
  for (int64_t y = 0; y < strip->rows; y++)
    for (int64_t i = 0; i < samples; i++) {
      Line number = float_text(((const float *)strip_row(strip, y))[i]);
      line_add(&number, i + 1 < samples ? "," : "\n");
      if (!buffer_append(&strip->encoded, number.text, strlen(number.text), error))
        return false;
    }
  return true;
}

const Format format_csv = {
    .extension = "csv",
    .summary = "Text: a line a row, channels interleaved, no header; written only",
    .depths = {32},
    .volumes = true,
    .encode = encode,
};
