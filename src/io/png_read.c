// PNG of every kind, through libpng.
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "io/bytes.h"
#include "io/raster.h"
#include "os/processor.h"

static void read_bytes(png_structp png, png_bytep to, size_t size) {
  Content *left = png_get_io_ptr(png);
  if (size > left->size)
    png_error(png, "the file is truncated");
  memcpy(to, left->data, size);
  skip_content(left, size);
}

static void on_error(png_structp png, png_const_charp message) {
  error_set(png_get_error_ptr(png), STATUS_FAILED, "bad PNG: %s", message);
  png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
  (void)png;
  (void)message;
}

static bool read_image(png_structp png, png_infop info, Raster *raster, Error *error) {
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // raster_check applies our limits.
  // Of the optional chunks, libpng reads only tRNS and eXIf.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
  png_read_info(png, info);
  raster->width = png_get_image_width(png, info);
  raster->height = png_get_image_height(png, info);
  if (!raster_check(raster, error))
    return false;
  png_set_expand(png); // Palettes, depths below 8, and tRNS.
  png_set_swap(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  raster->channels = png_get_channels(png, info);
  raster->grey_and_alpha = true;
  raster->format_usage = USAGE_COLOUR;
  raster->depth = png_get_bit_depth(png, info);
  if (!raster_allocate(raster, error))
    return false;
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < (size_t)raster->height; y++)
      png_read_row(png, (png_bytep)raster->samples + y * png_get_rowbytes(png, info), NULL);
  png_read_end(png, info);
  return true;
}

static bool read_catching_errors(png_structp png, png_infop info, Raster *raster, Error *error) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  return read_image(png, info, raster, error);
}

static int find_orientation(png_structp png, png_infop info) {
  png_uint_32 size = 0;
  png_bytep exif = NULL;
  png_get_eXIf_1(png, info, &size, &exif);
  return exif_orientation((Content){exif, size});
}

// The chunk is the profile's name, a zero, the method of compression, and a zlib stream.
static bool read_profile(Content chunk, ColourSpace *space, Error *error) {
  enum { LARGEST_PROFILE = 16 << 20 };
  const size_t start = strnlen((const char *)chunk.data, chunk.size) + 2;
  struct inflate_state *stream = malloc(sizeof *stream);
  if (!stream || !buffer_reserve(&space->icc, LARGEST_PROFILE, error)) {
    free(stream);
    return fail_memory(error);
  }
  isal_inflate_init(stream);
  stream->crc_flag = ISAL_ZLIB;
  stream->next_in = (uint8_t *)chunk.data + smaller((int64_t)start, (int64_t)chunk.size);
  stream->avail_in = (uint32_t)(chunk.data + chunk.size - stream->next_in);
  stream->next_out = space->icc.data;
  stream->avail_out = LARGEST_PROFILE;
  if (isal_inflate(stream) != ISAL_DECOMP_OK || stream->block_state != ISAL_BLOCK_FINISH ||
      stream->total_out == 0)
    space->damage = "its compressed data are corrupt, or hold over 16 MiB";
  vector_clear_upper_lanes();
  space->icc.size = stream->total_out;
  free(stream);
  return true;
}

// Gamma and chromaticities are stored in hundred-thousandths.
static double read_fraction(const uint8_t *from) {
  return (double)read_unsigned(from, 4, true) / 1e5;
}

// Reads the colour chunks and the tag, after libpng has validated the file. libpng itself drops all
// colour chunks if two disagree, and silently drops a damaged profile.
static bool read_metadata(Content file, Raster *raster, Error *error) {
  enum { SIGNATURE_BYTES = 8, CHUNK_OVERHEAD = 12 };
  ColourSpace *space = &raster->space;
  bool says_srgb = false;
  for (size_t at = SIGNATURE_BYTES; at + CHUNK_OVERHEAD <= file.size;) {
    const uint8_t *type = file.data + at + 4;
    const Content chunk = {type + 4, read_unsigned(file.data + at, 4, true)};
    at += CHUNK_OVERHEAD + chunk.size;
    if (at > file.size || memcmp(type, "IEND", 4) == 0)
      break;
    says_srgb |= memcmp(type, "sRGB", 4) == 0;
    if (memcmp(type, "tEXt", 4) == 0)
      usage_read_tag(chunk, &raster->tag);
    if (memcmp(type, "gAMA", 4) == 0 && chunk.size == 4 && read_fraction(chunk.data) > 0)
      space->gamma = 1 / read_fraction(chunk.data);
    if (memcmp(type, "cHRM", 4) == 0 && chunk.size == 4 * sizeof space->primaries / sizeof(double))
      for (size_t i = 0; i < chunk.size / 4; i++)
        space->primaries[i] = read_fraction(chunk.data + 4 * i);
    if (memcmp(type, "iCCP", 4) == 0 && !space->icc.data && !read_profile(chunk, space, error))
      return false;
  }
  if (says_srgb)
    *space = (ColourSpace){space->icc, space->damage};
  return true;
}

bool decode_png(Content content, ReadHint hint, Raster *raster, Error *error) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  Content left = content;
  if (info)
    png_set_read_fn(png, &left, read_bytes);
  bool good = info ? read_catching_errors(png, info, raster, error) : fail_memory(error);
  if (good && !hint.as_stored)
    good = raster_turn_upright(raster, find_orientation(png, info), error);
  png_destroy_read_struct(&png, &info, NULL);
  return good && read_metadata(content, raster, error);
}
