#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

static size_t announced_length(uint8_t first) {
  return first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1;
}

uint32_t utf8_code(const char *text) {
  const uint8_t *bytes = (const uint8_t *)text;
  const size_t length = announced_length(bytes[0]);
  uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0x7Fu >> length);
  for (size_t i = 1; i < length; i++)
    code = code << 6 | (bytes[i] & 0x3F);
  return code;
}

size_t utf8_length(const char *text) {
  static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const uint8_t *bytes = (const uint8_t *)text;
  if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
    return bytes[0] && bytes[0] < 0x80;
  const size_t length = announced_length(bytes[0]);
  for (size_t i = 1; i < length; i++)
    if ((bytes[i] & 0xC0) != 0x80)
      return 0;
  const uint32_t code = utf8_code(text);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= smallest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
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
