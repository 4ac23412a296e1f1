#include "io/format.h"

#include <string.h>

#include "os/path.h"
#include "os/text.h"

const Format *const formats[] = {&format_png, &format_raw,  &format_r8,  &format_r16, &format_r32,
                                 &format_npy, &format_exr,  &format_tif, &format_csv, &format_tga,
                                 &format_bmp, &format_jpg,  &format_hdr, &format_dds, &format_ktx2,
                                 &format_glb, &format_gltf, NULL};

const char *const layering_names[] = {LAYERING_NAMES};

const Format *format_named(const char *extension) {
  extension += extension[0] == '.';
  if (text_equals_ignoring_case(extension, "jpeg"))
    return &format_jpg;
  if (text_equals_ignoring_case(extension, "tiff"))
    return &format_tif;
  for (const Format *const *format = formats; *format; format++)
    if (text_equals_ignoring_case(extension, (*format)->extension))
      return *format;
  return NULL;
}

const Format *format_of_path(const char *path) {
  return format_named(path_extension(path));
}

bool format_is_raw(const Format *format) {
  return format == &format_raw || format == &format_r8 || format == &format_r16 ||
         format == &format_r32;
}

Line format_names(void) {
  Line names = {0};
  for (const Format *const *format = formats; *format; format++)
    line_add_item(&names, ", ", (*format)->extension);
  return names;
}

Line format_depths(const Format *format, const char *separator) {
  Line depths = {0};
  for (int i = 0; i < COUNT(format->depths) && format->depths[i]; i++)
    line_add(&depths, "%s%d", i ? separator : "", format->depths[i]);
  return depths;
}
