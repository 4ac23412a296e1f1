// Reads Netpbm's PGM and PPM, in ASCII or binary, and PFM. Only a file's first image is read.
#include <ctype.h>
#include <math.h>

#include "base/scan.h"
#include "io/bytes.h"
#include "io/decoder.h"

enum { LONGEST_WORD = 40 };

static bool ends_word(int letter) {
  return isspace(letter) || letter == '#';
}

// Skips spaces and comments, then reads a number and the single space after it.
static bool read_number(Content *left, double min, double max, double *value, Error *error) {
  for (bool in_comment = false; left->size > 0; skip_content(left, 1)) {
    const int next = *left->data;
    in_comment = next == '#' || (in_comment && next != '\n' && next != '\r');
    if (!in_comment && !isspace(next))
      break;
  }
  char word[LONGEST_WORD + 1] = "";
  for (int i = 0; i < LONGEST_WORD && left->size > 0 && !ends_word(*left->data);
       i++, skip_content(left, 1))
    word[i] = (char)*left->data;
  if (left->size > 0 && *left->data == '#')
    while (left->size > 0 && *left->data != '\n' && *left->data != '\r')
      skip_content(left, 1);
  if (left->size == 0 && !word[0])
    return fail_truncated(error);
  skip_content(left, 1);
  const char *rest = word;
  if (!read_real(&rest, min, max, value) || *rest)
    return fail(error, "it has something else where a number from %.10g to %.10g belongs", min,
                max);
  return true;
}

static bool read_whole_number(Content *left, double min, double max, double *value, Error *error) {
  if (!read_number(left, min, max, value, error))
    return false;
  return *value == floor(*value) ? true
                                 : fail(error, "it has %g where a whole number belongs", *value);
}

// Samples stay integers if the maximum value is 255 or 65535, and otherwise become floats.
static bool read_integers(Content left, bool is_text, int largest, Raster *raster, Error *error) {
  const int size = largest > 255 ? 2 : 1;
  const int64_t count = raster->width * raster->height * raster->channels;
  if (left.size < (size_t)(is_text ? 2 * count - 1 : count * size))
    return fail_truncated(error);
  raster->depth = largest == 255 ? 8 : largest == 65535 ? 16 : 32;
  if (!raster_allocate(raster, error))
    return false;
  for (int64_t i = 0; i < count; i++) {
    double value = is_text ? 0 : (double)read_unsigned(left.data + i * size, size, true);
    if (is_text && !read_whole_number(&left, 0, largest, &value, error))
      return false;
    if (value > largest)
      return fail(error, "a sample is %.0f, and its header says that they end at %d", value,
                  largest);
    if (raster->depth == 8)
      ((uint8_t *)raster->samples)[i] = (uint8_t)value;
    else if (raster->depth == 16)
      ((uint16_t *)raster->samples)[i] = (uint16_t)value;
    else
      ((float *)raster->samples)[i] = (float)value / (float)largest;
  }
  return true;
}

// PFM stores the bottom row first.
static bool read_floats(Content left, bool big_endian, Raster *raster, Error *error) {
  raster->depth = 32;
  if (left.size < raster_bytes(raster))
    return fail_truncated(error);
  if (!raster_allocate(raster, error))
    return false;
  for (int64_t y = raster->height - 1; y >= 0; y--)
    for (int64_t i = 0; i < raster->width * raster->channels; i++, left.data += sizeof(float))
      convert_number(left.data, (NumberType){NUMBER_FLOAT, 4, big_endian},
                     raster_pixel(raster, 0, y), i);
  return true;
}

bool decode_pnm(Content content, ReadHint hint, Raster *raster, Error *error) {
  (void)hint;
  const char kind = (char)content.data[1];
  const bool has_floats = kind == 'f' || kind == 'F';
  double width = 0, height = 0, scale = 0;
  skip_content(&content, 2);
  if (!read_whole_number(&content, 0, INT32_MAX, &width, error) ||
      !read_whole_number(&content, 0, INT32_MAX, &height, error) ||
      !(has_floats ? read_number(&content, -1e30, 1e30, &scale, error)
                   : read_whole_number(&content, 1, 65535, &scale, error)))
    return false;
  raster_describe(raster, (Raster){(int64_t)width, (int64_t)height, 1,
                                   .channels = strchr("36F", kind) ? 3 : 1,
                                   .format_usage = has_floats ? USAGE_LINEAR : USAGE_COLOUR,
                                   .bits = !has_floats && scale > 255 ? 16 : 8});
  if (!raster_check(raster, error))
    return false;
  return has_floats ? read_floats(content, scale > 0, raster, error)
                    : read_integers(content, kind < '4', (int)scale, raster, error);
}
