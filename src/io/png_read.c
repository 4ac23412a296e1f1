// PNG of every kind, through libpng. No gamma or colour chunk is applied.
#include <png.h>
#include <string.h>

#include "io/orient.h"

static void read_bytes(png_structp png, png_bytep to, size_t size) {
  Content *left = png_get_io_ptr(png);
  if (size > left->size)
    png_error(png, "the file is truncated");
  memcpy(to, left->data, size);
  left->data += size;
  left->size -= size;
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
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Ours are checked below.
  // Of the optional chunks, only tRNS and eXIf are read.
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
  raster->depth = png_get_bit_depth(png, info);
  if (!raster_allocate(raster, error))
    return false;
  for (int pass = 0; pass < passes; pass++)
    for (size_t y = 0; y < (size_t)raster->height; y++)
      png_read_row(png, (png_bytep)raster->samples + y * png_get_rowbytes(png, info), NULL);
  png_read_end(png, info);
  return true;
}

static bool read_guarded(png_structp png, png_infop info, Raster *raster, Error *error) {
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

bool decode_png(Content content, ReadHint hint, Raster *raster, Error *error) {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  if (info)
    png_set_read_fn(png, &content, read_bytes);
  bool good = info ? read_guarded(png, info, raster, error) : fail_memory(error);
  if (good && !hint.as_stored)
    good = raster_turn_upright(raster, find_orientation(png, info), error);
  png_destroy_read_struct(&png, &info, NULL);
  return good;
}
