#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

static bool is_surrogate(uint32_t code) {
  return code >= 0xD800 && code <= 0xDFFF;
}

size_t utf8_length(const char *text) {
  static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const uint8_t *bytes = (const uint8_t *)text;
  if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
    return bytes[0] && bytes[0] < 0x80;
  const size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
  uint32_t code = bytes[0] & (0x7Fu >> length);
  for (size_t i = 1; i < length; i++) {
    if ((bytes[i] & 0xC0) != 0x80)
      return 0;
    code = code << 6 | (bytes[i] & 0x3F);
  }
  return code >= smallest[length] && code <= 0x10FFFF && !is_surrogate(code) ? length : 0;
}

static void put_character(Buffer *text, uint32_t code) {
  static const uint8_t first_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
  int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text->data[text->size++] = (uint8_t)(first_bits[following] | code >> 6 * following);
  while (following-- > 0)
    text->data[text->size++] = 0x80 | (code >> 6 * following & 0x3F);
}

bool utf8_from_utf16(const Buffer *utf16, bool big_endian, Buffer *text, Error *error) {
  const size_t units = utf16->size / 2;
  if (!buffer_reserve(text, 3 * units + 2, error)) // Two bytes become at most three.
    return false;
  const uint8_t *low = utf16->data + big_endian, *high = utf16->data + !big_endian;
  for (size_t i = 0; i < units; i++) {
    uint32_t code = high[2 * i] << 8 | low[2 * i];
    if ((code & 0xFC00) == 0xD800 && i + 1 < units && (high[2 * i + 2] & 0xFC) == 0xDC) {
      i++;
      code = 0x10000 + ((code & 0x3FF) << 10 | (high[2 * i] & 3) << 8 | low[2 * i]);
    }
    if (is_surrogate(code))
      text->data[text->size++] = 0xFF;
    else
      put_character(text, code);
  }
  return buffer_append(text, utf16->data + 2 * units, utf16->size % 2, error);
}

size_t starts_with_any(const char *text, const char *const *starts) {
  for (; *starts; starts++)
    if (strncmp(text, *starts, strlen(*starts)) == 0)
      return strlen(*starts);
  return 0;
}

// Text from web pages has no-break and zero-width spaces, and joined files have byte order marks.
size_t space_length(const char *text) {
  static const char *const others[] = {"\u00A0", "\u202F", "\u200B", "\u3000", "\uFEFF", NULL};
  if ((unsigned char)*text < 0x80)
    return *text == ' ' || *text == '\t' || *text == '\f' || *text == '\v';
  return starts_with_any(text, others);
}

const char *skip_spaces(const char *text) {
  while (space_length(text))
    text += space_length(text);
  return text;
}

// The length in bytes of the first character if it is a control character, and otherwise 0. The
// last of those bytes equals its code point.
static size_t control_length(const char *text) {
  const uint8_t *bytes = (const uint8_t *)text;
  if (bytes[0] == 0xC2)
    return bytes[1] >= 0x80 && bytes[1] < 0xA0 ? 2 : 0;
  return bytes[0] == 0x7F || (bytes[0] < ' ' && !strchr("\t\n", *text));
}

bool has_controls(const char *text) {
  while (*text && !control_length(text))
    text++;
  return *text != 0;
}

void escape_controls(const char *text, char *escaped, size_t size) {
  const char *last = escaped + size - 1;
  while (*text && escaped + (control_length(text) ? ESCAPE_BYTES : 1) <= last) {
    const size_t length = control_length(text);
    if (length)
      escaped += snprintf(escaped, ESCAPE_BYTES + 1, "\\u%04x", (uint8_t)text[length - 1]);
    else
      *escaped++ = *text;
    text += length ? length : 1;
  }
  *escaped = 0;
}
