// Gets a file's bytes, and finds the decoder for them.
#include "io/raster.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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
static bool read_stream(int descriptor, const Format *labelled, Buffer *bytes, Error *error) {
  for (;;) {
    uint8_t piece[READ_BYTES];
    const ssize_t size = read(descriptor, piece, sizeof piece);
    if (size < 0 && errno != EINTR)
      return fail(error, "%s", strerror(errno));
    if (size > 0 && !buffer_append(bytes, piece, (size_t)size, error))
      return false;
    if (bytes->size > MAX_STREAM_BYTES)
      return fail(error, "a pipe may bring at most 4 GiB");
    if (size == 0 || (bytes->size >= LONGEST_SIGNATURE && !is_raw(labelled) &&
                      !find_decoder((Content){bytes->data, bytes->size}, labelled)))
      return true;
  }
}

// A mapped file costs no memory until its header has been checked.
static bool read_descriptor(int descriptor, const Format *labelled, RawHint hint, Raster *raster,
                            Error *error) {
  struct stat status;
  void *mapped = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)
                     ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                     : MAP_FAILED;
  if (mapped != MAP_FAILED) {
    const bool good =
        decode((Content){mapped, (size_t)status.st_size}, labelled, hint, raster, error);
    munmap(mapped, (size_t)status.st_size);
    return good;
  }
  Buffer bytes = {0};
  const bool good = read_stream(descriptor, labelled, &bytes, error) &&
                    decode((Content){bytes.data, bytes.size}, labelled, hint, raster, error);
  buffer_free(&bytes);
  return good;
}

bool raster_check_hint(const char *path, RawHint hint, Error *error) {
  const Format *labelled = format_of_path(path);
  if (labelled == &format_raw)
    return hint.depth ||
           refuse(error, "a .raw does not say its depth; add depth=8, depth=16 or depth=32");
  return !is_raw(labelled) || !hint.depth || hint.depth == labelled->depths[0] ||
         refuse(error, "a .%s has depth %d, not %d", labelled->extension, labelled->depths[0],
                hint.depth);
}

bool raster_read(const char *path, RawHint hint, Raster *raster, Error *error) {
  *raster = (Raster){.slices = 1};
  const bool standard = strcmp(path, "-") == 0;
  const Format *labelled = format_of_path(path);
  if (!labelled && hint.depth)
    labelled = &format_raw;
  const int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  const bool good = descriptor >= 0 ? read_descriptor(descriptor, labelled, hint, raster, error)
                                    : fail(error, "%s", strerror(errno));
  if (descriptor >= 0)
    close(descriptor);
  return good || blame(error, "cannot read %s", standard ? "stdin" : path);
}

bool raster_check(const Raster *raster, Error *error) {
  if (raster->width < 1 || raster->height < 1 || raster->slices < 1)
    return fail(error, "the image has no pixels");
  if (larger(raster->width, larger(raster->height, raster->slices)) <= MAX_RASTER_SIDE &&
      raster->width * raster->height <= MAX_RASTER_PIXELS / raster->slices)
    return true;
  Line slices = {0};
  if (raster->slices > 1)
    line_add(&slices, "x%" PRId64, raster->slices);
  return fail(error,
              "it claims to be %" PRId64 "x%" PRId64
              "%s, and the limit is 2^30 pixels and 2^24 a side",
              raster->width, raster->height, slices.text);
}

bool raster_allocate(Raster *raster, Error *error) {
  return raster_check(raster, error) &&
         ((raster->samples = calloc(1, raster_bytes(raster))) || fail_memory(error));
}

void raster_free(Raster *raster) {
  free(raster->samples);
  raster->samples = NULL;
}
