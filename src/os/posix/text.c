#include "os/text.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

bool text_from_utf16(Buffer *utf16, bool big_endian, Buffer *text, Error *error) {
  size_t left = utf16->size / 2 * 2, room = 2 * left; // Two bytes become at most three.
  if (!buffer_reserve(text, room + 2, error))
    return false;
  iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
  if ((intptr_t)converter == -1)
    return fail(error, "cannot convert from UTF-16: %s", strerror(errno));
  char *from = (char *)utf16->data, *to = (char *)text->data;
  while (iconv(converter, &from, &left, &to, &room) == (size_t)-1) {
    *to++ = '\xFF';
    room--;
    from += 2;
    left -= 2;
  }
  iconv_close(converter);
  text->size = (size_t)(to - (char *)text->data);
  return buffer_append(text, from, utf16->size % 2, error);
}
