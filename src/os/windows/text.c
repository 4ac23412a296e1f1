#include "os/text.h"

#include <stdlib.h>

#include "os/windows/win32.h"

bool text_from_utf16(Buffer *utf16, bool big_endian, Buffer *text, Error *error) {
  const int units = (int)(utf16->size / 2);
  if (!buffer_reserve(text, 3 * (size_t)units + 2, error))
    return false;
  if (big_endian)
    _swab((char *)utf16->data, (char *)utf16->data, 2 * units);
  text->size = (size_t)WideCharToMultiByte(CP_UTF8, 0, (const wchar_t *)utf16->data, units,
                                           (char *)text->data, 3 * units, NULL, NULL);
  return buffer_append(text, utf16->data + 2 * (size_t)units, utf16->size % 2, error);
}
