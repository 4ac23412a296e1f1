// PNG of every kind, through libpng. png_rows.c decodes the rows of the usual kinds.
#include <png.h>
#include <string.h>

#include "codec/expand.h"
#include "io/decoder.h"
#include "io/png_chunk.h"
#include "io/png_rows.h"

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

static bool has_plain_rows(png_structp png, png_infop info) {
  return png_get_interlace_type(png, info) == PNG_INTERLACE_NONE &&
         png_get_color_type(png, info) != PNG_COLOR_TYPE_PALETTE &&
         png_get_bit_depth(png, info) >= 8 && !png_get_valid(png, info, PNG_INFO_tRNS);
}

static bool read_image(png_structp png, png_infop info, Content chunks, Raster *raster,
                       Error *error) {
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // raster_check applies our limits.
  // Of the optional chunks, libpng reads only tRNS.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info(png, info);
  raster->width = png_get_image_width(png, info);
  raster->height = png_get_image_height(png, info);
  if (!raster_check(raster, error))
    return false;
  const bool is_plain = has_plain_rows(png, info);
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
  if (is_plain && png_decode_rows(chunks, raster))
    return true;
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < (size_t)raster->height; y++)
      png_read_row(png, (png_bytep)raster->samples + y * png_get_rowbytes(png, info), NULL);
  png_read_end(png, info);
  return true;
}

static bool read_catching_errors(png_structp png, png_infop info, Content chunks, Raster *raster,
                                 Error *error) {
  if (setjmp(png_jmpbuf(png)))
    return false;
  return read_image(png, info, chunks, raster, error);
}

// The chunk is the profile's name, a zero, the method of compression, and a zlib stream.
static bool read_profile(Content chunk, ColourSpace *space, Error *error) {
  enum { LARGEST_PROFILE = 16 << 20 };
  skip_content(&chunk, strnlen((const char *)chunk.data, chunk.size) + 2);
  if (!expand_zlib(chunk, LARGEST_PROFILE, &space->icc, error))
    return false;
  if (space->icc.size == 0)
    space->damage = "its compressed data are corrupt, or hold over 16 MiB";
  return true;
}

// Gamma and chromaticities are stored in hundred-thousandths.
static double read_fraction(const uint8_t *from) {
  return (double)read_unsigned(from, 4, true) / 1e5;
}

// Reads the colour chunks, the tag and the orientation, after the file has been validated. libpng
// itself drops all colour chunks if two disagree, and silently drops a damaged profile.
static bool read_metadata(Content chunks, Raster *raster, int *orientation, Error *error) {
  ColourSpace *space = &raster->space;
  bool says_srgb = false;
  for (PngChunk chunk = {0}; png_next_chunk(&chunks, &chunk) && !png_chunk_is(chunk, "IEND");) {
    const Content data = chunk.data;
    says_srgb |= png_chunk_is(chunk, "sRGB");
    if (png_chunk_is(chunk, "tEXt"))
      usage_read_tag(data, &raster->tag);
    if (png_chunk_is(chunk, "eXIf") && !*orientation)
      *orientation = exif_orientation(data);
    if (png_chunk_is(chunk, "gAMA") && data.size == 4 && read_fraction(data.data) > 0)
      space->gamma = 1 / read_fraction(data.data);
    if (png_chunk_is(chunk, "cHRM") && data.size == 4 * sizeof space->primaries / sizeof(double))
      for (size_t i = 0; i < data.size / 4; i++)
        space->primaries[i] = read_fraction(data.data + 4 * i);
    if (png_chunk_is(chunk, "iCCP") && !space->icc.data && !read_profile(data, space, error))
      return false;
  }
  if (says_srgb)
    *space = (ColourSpace){space->icc, space->damage};
  return true;
}

bool decode_png(Content content, ReadHint hint, Raster *raster, Error *error) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  Content left = content, chunks = content;
  skip_content(&chunks, PNG_SIGNATURE_BYTES);
  if (info)
    png_set_read_fn(png, &left, read_bytes);
  const bool decoded =
      info ? read_catching_errors(png, info, chunks, raster, error) : fail_memory(error);
  png_destroy_read_struct(&png, &info, NULL);
  int orientation = 0;
  if (!decoded || !read_metadata(chunks, raster, &orientation, error))
    return false;
  return hint.as_stored ? true : raster_turn_upright(raster, orientation, error);
}
