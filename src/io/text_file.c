#include "io/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

static bool read_bytes(const char *path, size_t most_bytes, Buffer *bytes, Error *error) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
  if (!file)
    return fail(error, "cannot read %s: %s", path, strerror(errno));
  bool good = buffer_append(bytes, NULL, 0, error);
  while (good && !feof(file)) {
    char piece[1 << 14];
    const size_t size = fread(piece, 1, sizeof piece, file);
    good = ferror(file) ? fail(error, "cannot read %s: %s", path, strerror(errno))
           : bytes->size + size > most_bytes
               ? refuse(error, "%s is too large: the limit is %zu MiB", path, most_bytes >> 20)
               : buffer_append(bytes, piece, size, error);
  }
  if (file != stdin)
    fclose(file);
  return good;
}

// `low` is which byte of a pair comes first in value. A lone surrogate stays invalid.
static bool from_utf16(const Buffer *bytes, int low, Buffer *text, Error *error) {
  const uint8_t *unit = bytes->data, *end = bytes->data + bytes->size / 2 * 2;
  for (; unit < end; unit += 2) {
    uint32_t code = (uint32_t)(unit[low] | unit[1 - low] << 8);
    if ((code & 0xFC00) == 0xD800 && unit + 2 < end && (unit[3 - low] & 0xFC) == 0xDC) {
      unit += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (uint32_t)(unit[low] | (unit[1 - low] & 3) << 8);
    }
    if (!utf8_append(text, code, error))
      return false;
  }
  return bytes->size % 2 == 0 || buffer_append(text, end, 1, error);
}

// Without a mark, UTF-16 shows by the zeros beside its first two letters. -1 when it is not UTF-16.
static int utf16_low_byte(const Buffer *bytes) {
  const uint8_t *first = bytes->data;
  for (int low = 0; low <= 1 && bytes->size >= 2; low++)
    if ((first[low] == 0xFF && first[1 - low] == 0xFE) ||
        (bytes->size >= 4 && first[low] && !first[1 - low] && first[2 + low] && !first[3 - low]))
      return low;
  return -1;
}

static void tidy(Buffer *text) {
  size_t kept = 0;
  for (size_t i = strncmp((const char *)text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < text->size;
       i++)
    if (text->data[i] != '\r' || text->data[i + 1] != '\n')
      text->data[kept++] = text->data[i] == '\r' ? '\n' : text->data[i];
  text->data[text->size = kept] = 0;
}

bool read_text_file(const char *path, size_t most_bytes, Buffer *text, Error *error) {
  if (!read_bytes(path, most_bytes, text, error))
    return false;
  const int low = utf16_low_byte(text);
  if (low >= 0) {
    Buffer bytes = *text;
    *text = (Buffer){0};
    const bool good = from_utf16(&bytes, low, text, error);
    buffer_free(&bytes);
    if (!good)
      return false;
  }
  tidy(text);
  return true;
}
