#include "io/text_file.h"

#include <string.h>

#include "os/text.h"

static bool add_bytes(Content piece, const char *path, size_t most_bytes, Buffer *bytes,
                      Error *error) {
  if (bytes->size + piece.size > most_bytes)
    return refuse(error, "%s is too large: the limit is %zu MiB", path_as_input(path),
                  most_bytes >> 20);
  return buffer_append(bytes, piece.data, piece.size, error);
}

static bool read_bytes(FILE *file, const char *path, size_t most_bytes, Buffer *bytes,
                       Error *error) {
  do {
    uint8_t piece[1 << 14];
    const size_t size = fread(piece, 1, sizeof piece, file);
    if (ferror(file))
      return fail(error, "cannot read %s: %s", path_as_input(path), system_message());
    if (!add_bytes((Content){piece, size}, path, most_bytes, bytes, error))
      return false;
  } while (!feof(file));
  return true;
}

// Detects UTF-16 by its byte order mark, or by the zero bytes in its first two characters.
static bool is_utf16(const Buffer *bytes, bool big_endian) {
  const uint8_t *low = bytes->data + big_endian, *high = bytes->data + !big_endian;
  if (bytes->size >= 2 && low[0] == 0xFF && high[0] == 0xFE)
    return true;
  return bytes->size >= 4 && low[0] && !high[0] && low[2] && !high[2];
}

static bool convert_to_utf8(Buffer *text, Error *error) {
  const bool big_endian = is_utf16(text, true);
  if (!big_endian && !is_utf16(text, false))
    return true;
  Buffer utf16 = *text;
  *text = (Buffer){0};
  const bool converted = text_from_utf16(&utf16, big_endian, text, error);
  buffer_free(&utf16);
  return converted;
}

void text_tidy(Buffer *text) {
  const bool marked = strncmp((const char *)text->data, "\xEF\xBB\xBF", 3) == 0;
  size_t kept = 0;
  for (size_t i = marked ? 3 : 0; i < text->size; i++)
    if (text->data[i] != '\r' || text->data[i + 1] != '\n')
      text->data[kept++] = text->data[i] == '\r' ? '\n' : text->data[i];
  text->size = kept;
  text->data[kept] = 0;
}

bool read_whole_file(const Storage *storage, const char *path, size_t most_bytes, Buffer *bytes,
                     Error *error) {
  StoredFile opened;
  if (!watch_list_add(storage->watched, path, error) ||
      !storage_open(storage, path, &opened, error))
    return false;
  const bool complete = opened.file ? read_bytes(opened.file, path, most_bytes, bytes, error)
                                    : add_bytes(opened.content, path, most_bytes, bytes, error);
  storage_close(opened);
  return complete;
}

bool read_text_file(const Storage *storage, const char *path, size_t most_bytes, Buffer *text,
                    Error *error) {
  if (!read_whole_file(storage, path, most_bytes, text, error) || !convert_to_utf8(text, error))
    return false;
  text_tidy(text);
  return true;
}
