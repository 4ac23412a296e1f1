// Still WebP images, through libwebp, which is loaded on first use.
#include <webp/decode.h>

#include "io/bytes.h"
#include "io/decoder.h"
#include "os/library.h"

enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

// Reads the profile and the orientation, which libwebp passes over.
static bool read_chunks(Content left, Raster *raster, int *orientation, Error *error) {
  if (read_unsigned(left.data + 4, 4, false) > left.size - CHUNK_HEADER_BYTES)
    return fail_truncated(error);
  for (skip_content(&left, RIFF_HEADER_BYTES); left.size >= CHUNK_HEADER_BYTES;) {
    const uint8_t *header = left.data;
    const size_t size = read_unsigned(header + 4, 4, false);
    skip_content(&left, CHUNK_HEADER_BYTES);
    Content chunk = {left.data};
    chunk.size = skip_content(&left, size);
    skip_content(&left, size % 2);
    if (memcmp(header, "ICCP", 4) == 0 &&
        !buffer_append(&raster->space.icc, chunk.data, chunk.size, error))
      return false;
    if (memcmp(header, "EXIF", 4) != 0)
      continue;
    if (chunk.size > 6 && memcmp(chunk.data, "Exif", 4) == 0) // Some writers keep a JPEG's label.
      skip_content(&chunk, 6);
    *orientation = exif_orientation(chunk);
  }
  return true;
}

bool decode_webp(Content content, ReadHint hint, Raster *raster, Error *error) {
  __typeof__(WebPGetFeaturesInternal) *get_features = NULL;
  __typeof__(WebPDecodeRGBInto) *decode_rgb = NULL, *decode_rgba = NULL;
  const Import imports[] = {LINKABLE(WebPGetFeaturesInternal, &get_features),
                            LINKABLE(WebPDecodeRGBInto, &decode_rgb),
                            LINKABLE(WebPDecodeRGBAInto, &decode_rgba)};
  if (!library_import(WEBP_LIBRARY, imports, COUNT(imports), error))
    return blame(error, "WebP needs libwebp");
  int orientation = ORIENTATION_UPRIGHT;
  if (!read_chunks(content, raster, &orientation, error))
    return false;
  WebPBitstreamFeatures features;
  if (get_features(content.data, content.size, &features, WEBP_DECODER_ABI_VERSION) !=
      VP8_STATUS_OK)
    return fail(error, "the WebP's header is truncated or corrupt");
  if (features.has_animation)
    return fail(error, "it is an animated WebP, which gpunoise does not read");
  raster->width = features.width;
  raster->height = features.height;
  raster->channels = features.has_alpha ? 4 : 3;
  raster->depth = 8;
  raster->format_usage = USAGE_COLOUR;
  if (!raster_allocate(raster, error))
    return blame(error, "it claims to be %dx%d", features.width, features.height);
  if (!(features.has_alpha ? decode_rgba : decode_rgb)(content.data, content.size, raster->samples,
                                                       raster_bytes(raster),
                                                       features.width * raster->channels))
    return fail(error, "the WebP is truncated or corrupt, or memory ran out for its %dx%d pixels",
                features.width, features.height);
  return hint.as_stored || raster_turn_upright(raster, orientation, error);
}
