// Reads an image file's bytes, and chooses the decoder for them.
#include "io/decoder.h"

#include <isa-l/crc64.h>
#include <string.h>

#include "base/hash.h"
#include "io/format.h"
#include "io/signature.h"
#include "os/path.h"
#include "os/processor.h"
#include "os/text.h"

#define MAX_STREAM_BYTES (INT64_C(1) << 32)
enum { READ_BYTES = 1 << 16 };

static const Format format_hgt = {.extension = "hgt"}; // Read, but never written.

// TGA has no signature, but few values of its second and third bytes are valid.
static bool may_be_tga(Content content) {
  return content.size >= 3 && content.data[1] <= 1 && (content.data[2] & ~8) >= 1 &&
         (content.data[2] & ~8) <= 3;
}

// Returns NULL if the content is not an image. `format` is that of the extension, or NULL.
static Decoder *find_decoder(Content content, const Format *format) {
  Decoder *decoder = signature_decoder(content, format_is_raw(format) || format == &format_hgt);
  if (decoder || !format)
    return decoder;
  if (format == &format_tga)
    return may_be_tga(content) ? decode_tga : NULL;
  return format_is_raw(format) ? decode_raw : format == &format_hgt ? decode_hgt : NULL;
}

static bool decode(Content content, const Format *format, ReadHint hint, Raster *raster,
                   Error *error) {
  if (content.size == 0)
    return fail(error, "the file is empty");
  if (format && format != &format_raw && format_is_raw(format))
    hint.depth = format->depths[0];
  Decoder *decoder = find_decoder(content, format);
  if (decoder && hint.part && decoder != decode_exr)
    return fail(error, "part= is for an EXR");
  if (decoder && hint.level && decoder != decode_dds && decoder != decode_ktx2)
    return fail(error, "level= is for a DDS or a KTX2");
  if (decoder)
    return decoder(content, hint, raster, error);
  const char *other = signature_of_other(content);
  if (other)
    return fail(error, "it is %s, which gpunoise does not read; give it a PNG, TIFF or EXR", other);
  if (format == &format_csv)
    return fail(error, "gpunoise writes .csv, but does not read it; use .npy");
  if (format)
    return fail(error, "its content is not a .%s, nor any other image that gpunoise reads",
                format->extension);
  return fail(error, "it is no image that gpunoise knows by its content; a TGA, .hgt or raw file "
                     "needs its extension");
}

// Stops early if the first bytes are not an image, since a device such as /dev/zero never ends.
static bool read_stream(FILE *file, const Format *format, Buffer *bytes, Error *error) {
  for (size_t wanted = LONGEST_SIGNATURE; !feof(file); wanted = READ_BYTES) {
    uint8_t piece[READ_BYTES];
    const size_t size = fread(piece, 1, wanted, file);
    if (ferror(file))
      return fail(error, "%s", system_message());
    if (!buffer_append(bytes, piece, size, error))
      return false;
    if ((int64_t)bytes->size > MAX_STREAM_BYTES)
      return fail(error, "at most 4 GiB is read from a pipe, under --watch, or by the library");
    if (!find_decoder((Content){bytes->data, bytes->size}, format))
      break;
  }
  return true;
}

static bool read_file(StoredFile opened, const Format *format, ReadHint hint, Raster *raster,
                      Error *error) {
  if (!opened.file)
    return decode(opened.content, format, hint, raster, error);
  Content mapped;
  if (opened.may_map && input_map(opened.file, &mapped)) {
    const bool decoded = decode(mapped, format, hint, raster, error);
    input_unmap(mapped);
    return decoded;
  }
  Buffer bytes = {0};
  const bool decoded = read_stream(opened.file, format, &bytes, error) &&
                       decode((Content){bytes.data, bytes.size}, format, hint, raster, error);
  buffer_free(&bytes);
  return decoded;
}

bool raster_check_hint(const char *path, ReadHint hint, Error *error) {
  const Format *format = format_of_path(path);
  if (format == &format_raw && !hint.depth)
    return refuse(error, "a .raw does not say its depth; add depth=8, depth=16 or depth=32");
  if (format != &format_raw && format_is_raw(format) && hint.depth &&
      hint.depth != format->depths[0])
    return refuse(error, "a .%s has depth %d, not %d", format->extension, format->depths[0],
                  hint.depth);
  return usage_check_keys(hint.keys, error);
}

static uint64_t hash_raster(const Raster *raster) {
  const int64_t shape[] = {raster->width, raster->height, raster->slices, raster->channels,
                           raster->depth};
  const uint64_t samples = crc64_ecma_refl(0, raster->samples, raster_bytes(raster));
  vector_clear_upper_lanes();
  return hash_bytes(samples, shape, sizeof shape);
}

bool raster_decode(StoredFile opened, const char *path, ReadHint hint, Raster *raster,
                   Error *error) {
  *raster = (Raster){.slices = 1, .most_bytes = hint.most_bytes};
  const Format *format = format_of_path(path);
  if (text_equals_ignoring_case(path_extension(path), ".hgt"))
    format = &format_hgt;
  if (!format && hint.depth)
    format = &format_raw;
  if (!read_file(opened, format, hint, raster, error) ||
      !raster_interpret(raster, path, hint, error))
    return blame(error, "cannot read %s", path_as_input(path));
  buffer_free(&raster->space.icc);
  raster->hash = hash_raster(raster);
  return true;
}

bool raster_read(const Storage *storage, const char *path, ReadHint hint, Raster *raster,
                 Error *error) {
  *raster = (Raster){0};
  StoredFile opened;
  if (!storage_open(storage, path, &opened, error))
    return false;
  const bool decoded = raster_decode(opened, path, hint, raster, error);
  storage_close(opened);
  return decoded;
}
