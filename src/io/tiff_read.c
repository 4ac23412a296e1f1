// Reads a TIFF's first image through libtiff: in strips or tiles, and interleaved or planar.
#include <stdlib.h>

#include "io/bytes.h"
#include "io/decoder.h"
#include "io/geotiff.h"

enum { PALETTE_BITS = 8 };

typedef struct {
  TiffFile file;
  int colours; // libtiff's PHOTOMETRIC_*.
  int bits, samples;
  NumberType type;
  bool tiled, planar, is_measured;
  Size block;                 // A tile or a strip.
  const uint16_t *palette[3]; // NULL if the file has no palette.
} Reader;

static int short_field(const Reader *reader, uint32_t tag) {
  uint16_t value = 0;
  libtiff.GetFieldDefaulted(reader->file.tiff, tag, &value);
  return value;
}

static int64_t long_field(const Reader *reader, uint32_t tag) {
  uint32_t value = 0;
  libtiff.GetFieldDefaulted(reader->file.tiff, tag, &value);
  return value;
}

// ---- What it holds ----

static bool read_sample_type(Reader *reader, Error *error) {
  const int bits = short_field(reader, TIFFTAG_BITSPERSAMPLE);
  const int format = short_field(reader, TIFFTAG_SAMPLEFORMAT);
  const NumberKind kind = format == SAMPLEFORMAT_INT      ? NUMBER_SIGNED
                          : format == SAMPLEFORMAT_IEEEFP ? NUMBER_FLOAT
                                                          : NUMBER_UNSIGNED;
  const int least = kind == NUMBER_FLOAT ? 16 : kind == NUMBER_SIGNED ? 8 : 1;
  if (format > SAMPLEFORMAT_VOID)
    return fail(error, "it has complex samples, which gpunoise does not read");
  if (bits < least || 64 % bits != 0)
    return fail(error, "its samples have %d bits, which gpunoise does not read", bits);
  reader->bits = bits;
  reader->type = (NumberType){kind, (int)divide_up(bits, 8)};
  return true;
}

static bool read_palette(Reader *reader, Error *error) {
  const uint16_t **palette = reader->palette;
  if (reader->bits > PALETTE_BITS || reader->samples != 1 ||
      !libtiff.GetField(reader->file.tiff, TIFFTAG_COLORMAP, palette, palette + 1, palette + 2))
    return fail(error, "its palette has alpha or over 256 colours, which gpunoise does not read");
  return true;
}

static bool read_colours(Reader *reader, Error *error) {
  const int compression = short_field(reader, TIFFTAG_COMPRESSION);
  if (!libtiff.IsCODECConfigured((uint16_t)compression))
    return fail(error, "it has compression %d, which this libtiff lacks", compression);
  reader->samples = short_field(reader, TIFFTAG_SAMPLESPERPIXEL);
  if (reader->samples < 1 || reader->samples > 4)
    return fail(error, "it has %d channels, and gpunoise reads 1 to 4", reader->samples);
  uint16_t colours = PHOTOMETRIC_MINISBLACK;
  libtiff.GetField(reader->file.tiff, TIFFTAG_PHOTOMETRIC, &colours);
  reader->colours = colours;
  if (colours == PHOTOMETRIC_PALETTE)
    return read_palette(reader, error);
  if (colours == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG && !reader->planar)
    return libtiff.SetField(reader->file.tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  if (colours <= PHOTOMETRIC_RGB &&
      (colours != PHOTOMETRIC_MINISWHITE || reader->type.kind == NUMBER_UNSIGNED))
    return true;
  const bool is_lab = colours >= PHOTOMETRIC_CIELAB && colours <= PHOTOMETRIC_ITULAB;
  return fail(error, "its colours are %s, which gpunoise does not read; save it as RGB or grey",
              colours == PHOTOMETRIC_SEPARATED    ? "CMYK"
              : colours == PHOTOMETRIC_YCBCR      ? "YCbCr"
              : colours == PHOTOMETRIC_MINISWHITE ? "signed and inverted"
              : is_lab                            ? "Lab"
                                                  : "of a camera or another space");
}

// The last channel's EXTRASAMPLE_* value, or unspecified if the file has no extra samples.
static int last_channel_kind(const Reader *reader) {
  uint16_t count = 0, *kinds = NULL;
  libtiff.GetField(reader->file.tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  return count > 0 ? kinds[count - 1] : EXTRASAMPLE_UNSPECIFIED;
}

static bool read_shape(Reader *reader, Raster *raster, Error *error) {
  enum { SPARE_TILE_PIXELS = 1 << 24 };
  raster_describe(raster,
                  (Raster){long_field(reader, TIFFTAG_IMAGEWIDTH),
                           long_field(reader, TIFFTAG_IMAGELENGTH), 1,
                           .channels = reader->palette[0] ? 3 : reader->samples,
                           .grey_and_alpha = last_channel_kind(reader) != EXTRASAMPLE_UNSPECIFIED,
                           .bits = reader->bits > 16  ? 32
                                   : reader->bits > 8 ? 16
                                                      : 8,
                           .is_measured = reader->is_measured,
                           .depth = reader->palette[0] ? 16 : number_depth(reader->type)});
  if (!raster_check(raster, error))
    return false;
  if (long_field(reader, TIFFTAG_IMAGEDEPTH) > 1)
    return fail(error,
                "it is a volume, which gpunoise reads only from .npy, raw, DDS and KTX2 files");
  reader->block =
      reader->tiled
          ? (Size){long_field(reader, TIFFTAG_TILEWIDTH), long_field(reader, TIFFTAG_TILELENGTH)}
          : (Size){raster->width,
                   smaller(long_field(reader, TIFFTAG_ROWSPERSTRIP), raster->height)};
  const double pixels = size_area(reader->block);
  if (pixels < 1 || pixels > 2 * (double)(raster->width * raster->height) + SPARE_TILE_PIXELS)
    return fail(error, "bad TIFF: its tiles are empty, or far larger than the image");
  return true;
}

// Unsigned integers count as colour. Other samples do so only if the file has an ICC profile.
static bool read_metadata(const Reader *reader, Raster *raster, Error *error) {
  TIFF *tiff = reader->file.tiff;
  const char *description = NULL;
  if (libtiff.GetField(tiff, TIFFTAG_IMAGEDESCRIPTION, &description))
    usage_read_tag((Content){(const uint8_t *)description, strlen(description)}, &raster->tag);
  if (last_channel_kind(reader) == EXTRASAMPLE_ASSOCALPHA)
    raster->alpha = ALPHA_PREMULTIPLIED;
  else if (last_channel_kind(reader) == EXTRASAMPLE_UNSPECIFIED && raster->channels == 4)
    raster->alpha = ALPHA_INDEPENDENT;
  uint32_t size = 0;
  const void *profile = NULL;
  libtiff.GetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile);
  raster->format_usage =
      reader->type.kind == NUMBER_UNSIGNED || profile ? USAGE_COLOUR : USAGE_DATA;
  return profile ? buffer_append(&raster->space.icc, profile, size, error) : true;
}

// ---- Its samples ----

static int samples_in_block(const Reader *reader) {
  return reader->planar ? 1 : reader->samples;
}

static int64_t block_row_bytes(const Reader *reader) {
  return divide_up(reader->block.width * samples_in_block(reader) * reader->bits, 8);
}

// `to` points at the first pixel's sample for the block's first channel.
static void convert_row(const Reader *reader, const uint8_t *from, int64_t width, uint8_t *to) {
  const int64_t count = width * samples_in_block(reader);
  const int64_t step = reader->planar ? reader->samples : 1;
  if (reader->palette[0]) {
    for (int64_t i = 0; i < 3 * count; i++)
      ((uint16_t *)to)[i] = reader->palette[i % 3][read_bits(from, i / 3, reader->bits)];
  } else if (reader->bits < 8) {
    for (int64_t i = 0; i < count; i++)
      to[i * step] = (uint8_t)(read_bits(from, i, reader->bits) * 255 / ((1 << reader->bits) - 1));
  } else if (step == 1 && number_is_native(reader->type)) {
    memcpy(to, from, (size_t)(count * reader->type.size));
  } else {
    for (int64_t i = 0; i < count; i++)
      convert_number(from + i * reader->type.size, reader->type, to, i * step);
  }
}

static bool read_block(Reader *reader, Rect part, int plane, uint8_t *block, Raster *raster,
                       Error *error) {
  TIFF *tiff = reader->file.tiff;
  const uint32_t x = (uint32_t)part.x, y = (uint32_t)part.y;
  const tmsize_t size =
      block_row_bytes(reader) * (reader->tiled ? reader->block.height : part.height);
  const uint32_t index = reader->tiled ? libtiff.ComputeTile(tiff, x, y, 0, (uint16_t)plane)
                                       : libtiff.ComputeStrip(tiff, y, (uint16_t)plane);
  // For uncompressed data, libtiff would read past the stored byte count.
  const uint64_t stored = libtiff.GetStrileByteCount(tiff, index);
  if (stored == 0 && !reader->file.overran)
    return fail(error, "it is a sparse TIFF, with parts left out; save it whole");
  if (short_field(reader, TIFFTAG_COMPRESSION) == COMPRESSION_NONE && stored < (uint64_t)size)
    return tiff_fail(&reader->file, error);
  const tmsize_t found = (reader->tiled ? libtiff.ReadEncodedTile
                                        : libtiff.ReadEncodedStrip)(tiff, index, block, size);
  if (found != size || reader->file.overran)
    return tiff_fail(&reader->file, error);
  for (int64_t row = 0; row < part.height; row++)
    convert_row(reader, block + row * block_row_bytes(reader), part.width,
                (uint8_t *)raster_pixel(raster, part.x, part.y + row) + plane * raster->depth / 8);
  return true;
}

static bool read_blocks(Reader *reader, Raster *raster, Error *error) {
  const Size size = reader->block;
  uint8_t *block = calloc((size_t)size.height, (size_t)block_row_bytes(reader));
  if (!block)
    return fail_memory(error);
  const Rect whole = {0, 0, raster->width, raster->height};
  bool good = true;
  for (int plane = 0; plane < reader->samples / samples_in_block(reader); plane++)
    for (int64_t y = 0; good && y < raster->height; y += size.height)
      for (int64_t x = 0; good && x < raster->width; x += size.width)
        good = read_block(reader, rect_intersection(whole, (Rect){x, y, size.width, size.height}),
                          plane, block, raster, error);
  free(block);
  return good;
}

static void invert_grey(Raster *raster) {
  for (int64_t i = 0; i < raster->width * raster->height * raster->channels; i += raster->channels)
    if (raster->depth == 8)
      ((uint8_t *)raster->samples)[i] ^= UINT8_MAX;
    else if (raster->depth == 16)
      ((uint16_t *)raster->samples)[i] ^= UINT16_MAX;
    else
      ((float *)raster->samples)[i] = 1 - ((float *)raster->samples)[i];
}

// Many GeoTIFFs have overviews and masks after the image. Those do not count as pages.
static bool has_second_page(Reader *reader) {
  enum { MOST_OVERVIEWS = 64 };
  for (int i = 0; i < MOST_OVERVIEWS && libtiff.ReadDirectory(reader->file.tiff); i++)
    if (!(long_field(reader, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
      return true;
  return false;
}

static bool read_image(Reader *reader, ReadHint hint, Raster *raster, Error *error) {
  if (reader->file.overran)
    return fail_truncated(error);
  reader->tiled = libtiff.IsTiled(reader->file.tiff);
  reader->planar = short_field(reader, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  if (!read_sample_type(reader, error) || !read_colours(reader, error))
    return false;
  const GeoTags geo = geotiff_read_tags(reader->file.tiff);
  reader->is_measured = !hint.as_stored && geo.is_geographic && reader->samples == 1 &&
                        reader->bits >= 16 && reader->colours == PHOTOMETRIC_MINISBLACK;
  if (reader->is_measured && reader->type.kind == NUMBER_UNSIGNED)
    reader->type.kind = NUMBER_COUNT;
  if (!read_shape(reader, raster, error) || !read_metadata(reader, raster, error) ||
      !raster_allocate(raster, error) || !read_blocks(reader, raster, error))
    return false;
  if (reader->colours == PHOTOMETRIC_MINISWHITE)
    invert_grey(raster);
  if (!hint.as_stored && reader->type.kind != NUMBER_UNSIGNED)
    geotiff_apply(geo, raster);
  const int orientation =
      hint.as_stored ? ORIENTATION_UPRIGHT : short_field(reader, TIFFTAG_ORIENTATION);
  static const char more_pages[] = "a file has several pages, and only the first is read";
  if (has_second_page(reader) &&
      !buffer_append(&raster->unread, more_pages, strlen(more_pages), error))
    return false;
  return raster_turn_upright(raster, orientation, error);
}

bool decode_tiff(Content content, ReadHint hint, Raster *raster, Error *error) {
  Reader reader = {.file = {.content = content}};
  const bool good = tiff_open(&reader.file, "r", error) && read_image(&reader, hint, raster, error);
  tiff_close(&reader.file);
  return good;
}
