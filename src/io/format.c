#include "io/format.h"

#include <string.h>
#include <strings.h>

const Format *const formats[] = {&format_png, &format_raw, &format_r8,  &format_r16, &format_r32,
                                 &format_npy, &format_exr, &format_csv, &format_tga, &format_bmp,
                                 &format_jpg, &format_hdr, NULL};

const Format *format_named(const char *extension) {
  extension += extension[0] == '.';
  if (strcasecmp(extension, "jpeg") == 0)
    return &format_jpg;
  for (const Format *const *format = formats; *format; format++)
    if (strcasecmp(extension, (*format)->extension) == 0)
      return *format;
  return NULL;
}

const Format *format_of_path(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot ? format_named(dot) : NULL;
}

Line format_names(void) {
  Line names = {0};
  for (const Format *const *format = formats; *format; format++)
    line_add_item(&names, ", ", (*format)->extension);
  return names;
}

bool append_encoded(Writer *writer, const Strip *strip, Error *error) {
  return file_write(&writer->file, strip->encoded.data, strip->encoded.size, error);
}

bool writer_open(Writer *writer, const char *path, Guard *guard, Error *error) {
  return file_open(&writer->file, path, guard, error) &&
         (!writer->format->begin || writer->format->begin(writer, error));
}

bool writer_end(Writer *writer, Error *error) {
  return !writer->format->end || writer->format->end(writer, error);
}

void writer_close(Writer *writer) {
  file_close(&writer->file);
  buffer_free(&writer->held);
}
