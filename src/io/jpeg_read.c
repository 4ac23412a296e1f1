// Reads a JPEG's metadata: its orientation, its ICC profile and gpunoise's tag.
#include "io/bytes.h"
#include "io/decoder.h"

enum { APP1 = 0xE1, APP2 = 0xE2, COMMENT = 0xFE, START_OF_SCAN = 0xDA, FILLER = 0xFF };

// Finds the first segment of type `kind` whose body starts with `label`, and returns the rest of
// the body, or NULL data. A segment is 0xFF, its type, a 16-bit length, and its body.
static Content find_segment(Content file, int kind, const void *label, size_t label_size) {
  for (size_t at = 2; at + 4 <= file.size && file.data[at] == FILLER;) {
    const uint8_t found = file.data[at + 1];
    if (found == FILLER) {
      at++;
      continue;
    }
    const size_t end = at + 2 + read_unsigned(file.data + at + 2, 2, true);
    const size_t body = at + 4 + label_size;
    if (found == START_OF_SCAN || end > file.size)
      break;
    if (found == kind && body <= end && memcmp(file.data + at + 4, label, label_size) == 0)
      return (Content){file.data + body, end - body};
    at = end;
  }
  return (Content){0};
}

// An ICC profile is split over segments. Each starts with its number, from 1, and their total.
static bool read_profile(Content file, ColourSpace *space, Error *error) {
  enum { LABEL_BYTES = sizeof "ICC_PROFILE" };
  uint8_t label[LABEL_BYTES + 1] = "ICC_PROFILE";
  const Content any = find_segment(file, APP2, label, LABEL_BYTES);
  for (int number = 1; any.size >= 2 && number <= any.data[1]; number++) {
    label[LABEL_BYTES] = (uint8_t)number;
    const Content piece = find_segment(file, APP2, label, sizeof label);
    if (piece.size == 0)
      space->damage = "a piece of it is missing";
    else if (!buffer_append(&space->icc, piece.data + 1, piece.size - 1, error))
      return false;
  }
  return true;
}

bool jpeg_read_segments(Content content, Raster *raster, int *orientation, Error *error) {
  static const char exif[6] = "Exif";
  usage_read_tag(find_segment(content, COMMENT, "", 0), &raster->tag);
  *orientation = exif_orientation(find_segment(content, APP1, exif, sizeof exif));
  return read_profile(content, &raster->space, error);
}

bool decode_jpeg(Content content, ReadHint hint, Raster *raster, Error *error) {
  int orientation = 0;
  if (!decode_stb(content, hint, raster, error) ||
      !jpeg_read_segments(content, raster, &orientation, error))
    return false;
  return hint.as_stored ? true : raster_turn_upright(raster, orientation, error);
}
