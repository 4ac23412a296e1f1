// Gets a file's bytes, and finds the decoder for them.
#include "io/raster.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/rect.h"
#include "io/format.h"

#define MAX_STREAM_BYTES ((size_t)1 << 32)
enum { READ_BYTES = 1 << 16, LONGEST_SIGNATURE = 16 };

static const struct {
  const char *signature;
  Decoder *decode;
} signatures[] = {
    {"\x89PNG", decode_png},    {"\x76\x2F\x31\x01", decode_exr}, {"\x93NUMPY", decode_npy},
    {"#?RADIANCE", decode_stb}, {"#?RGBE", decode_stb},           {"\xFF\xD8\xFF", decode_stb},
    {"BM", decode_stb},
};

static bool is_raw(const Format *format) {
  return format == &format_raw || format == &format_r8 || format == &format_r16 ||
         format == &format_r32;
}

// TGA has no signature, but few values of its second and third bytes are valid.
static bool may_be_tga(Content content) {
  return content.size >= 3 && content.data[1] <= 1 && (content.data[2] & ~8) >= 1 &&
         (content.data[2] & ~8) <= 3;
}

// NULL for raw samples, and for what is no image. Raw samples may start with a short signature by
// chance.
static Decoder *find_decoder(Content content, const Format *labelled) {
  for (int i = 0; i < COUNT(signatures); i++) {
    const size_t length = strlen(signatures[i].signature);
    if (content.size >= length && (length >= 4 || !is_raw(labelled)) &&
        memcmp(content.data, signatures[i].signature, length) == 0)
      return signatures[i].decode;
  }
  return labelled == &format_tga && may_be_tga(content) ? decode_stb : NULL;
}

static bool decode(Content content, const Format *labelled, RawHint hint, Raster *raster,
                   Error *error) {
  if (content.size == 0)
    return fail(error, "the file is empty");
  Decoder *decoder = find_decoder(content, labelled);
  if (decoder)
    return decoder(content, raster, error);
  if (labelled == &format_csv)
    return fail(error, "gpunoise writes .csv, but does not read it; use .npy");
  if (!is_raw(labelled) && labelled)
    return fail(error, "its content is not a .%s, nor any other image that gpunoise reads",
                labelled->extension);
  if (!labelled)
    return fail(
        error,
        "it is no image that gpunoise knows by its content; a TGA or raw file needs its extension");

  if (labelled != &format_raw)
    hint.depth = labelled->depths[0];
  return decode_raw(content, hint, raster, error);
}

// Stops early at something that is no image, since a device may never end.
static bool read_stream(FILE *file, const Format *labelled, Buffer *bytes, Error *error) {
  for (size_t wanted = LONGEST_SIGNATURE; !feof(file); wanted = READ_BYTES) {
    uint8_t piece[READ_BYTES];
    const size_t size = fread(piece, 1, wanted, file);
    if (ferror(file))
      return fail(error, "%s", strerror(errno));
    if (!buffer_append(bytes, piece, size, error))
      return false;
    if (bytes->size > MAX_STREAM_BYTES)
      return fail(error, "a pipe may bring at most 4 GiB");
    if (!is_raw(labelled) && !find_decoder((Content){bytes->data, bytes->size}, labelled))
      break;
  }
  return true;
}

// A mapped file costs no memory until its header has been checked.
static bool read_file(FILE *file, const Format *labelled, RawHint hint, Raster *raster,
                      Error *error) {
  Content mapped;
  if (input_map(file, &mapped)) {
    const bool decoded = decode(mapped, labelled, hint, raster, error);
    input_unmap(mapped);
    return decoded;
  }
  Buffer bytes = {0};
  bool decoded = false;
  if (read_stream(file, labelled, &bytes, error))
    decoded = decode((Content){bytes.data, bytes.size}, labelled, hint, raster, error);
  buffer_free(&bytes);
  return decoded;
}

bool raster_check_hint(const char *path, RawHint hint, Error *error) {
  const Format *labelled = format_of_path(path);
  if (labelled == &format_raw && !hint.depth)
    return refuse(error, "a .raw does not say its depth; add depth=8, depth=16 or depth=32");
  if (labelled != &format_raw && is_raw(labelled) && hint.depth &&
      hint.depth != labelled->depths[0])
    return refuse(error, "a .%s has depth %d, not %d", labelled->extension, labelled->depths[0],
                  hint.depth);
  return true;
}

// Some OpenGL drivers would compute with denormals, which the CPU's kernels take as zero.
static void settle_floats(Raster *raster) {
  float *samples = raster->samples, bound = 1;
  for (size_t i = 0; raster->depth == 32 && i < raster_bytes(raster) / sizeof(float); i++) {
    const float size = fabsf(samples[i]);
    if (size < FLT_MIN)
      samples[i] = copysignf(0, samples[i]);
    if (!(size <= bound))
      bound = isnan(size) ? INFINITY : size;
  }
  raster->bound = bound;
}

bool raster_read(const char *path, RawHint hint, Raster *raster, Error *error) {
  *raster = (Raster){.slices = 1};
  const Format *labelled = format_of_path(path);
  if (!labelled && hint.depth)
    labelled = &format_raw;
  FILE *file = input_open(path);
  if (!file)
    return fail(error, "cannot read %s: %s", path, strerror(errno));
  const bool decoded = read_file(file, labelled, hint, raster, error);
  input_close(file);
  if (!decoded)
    return blame(error, "cannot read %s", strcmp(path, "-") == 0 ? "stdin" : path);
  settle_floats(raster);
  return true;
}
