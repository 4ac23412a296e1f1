#include "codec/astc.h"

#include <stdlib.h>

#include "os/library.h"
#include "os/thread.h"

// ---- The library ----

// Its header is C++, so this declares the part that is the same in versions 3 to 5.
enum { PROFILE_SRGB, PROFILE_LINEAR };
enum { BLOCK_BYTES = 16 };
#define QUALITY_FAST 10.0f

typedef struct {
  uint64_t unread[64]; // Larger than that of any version.
} Config;

typedef struct {
  unsigned width, height, depth;
  int type; // 0 is bytes.
  uint8_t **slices;
} Pixels;

static const int as_they_are[] = {0, 1, 2, 3}; // A swizzle.

static struct {
  int (*config_init)(int profile, unsigned width, unsigned height, unsigned depth, float quality,
                     unsigned flags, Config *config);
  // Versions before 5.4 do not have the last argument, and ignore it.
  int (*context_alloc)(const Config *config, unsigned threads, void **context, const void *parent);
  int (*compress_image)(void *context, Pixels *pixels, const int *swizzle, uint8_t *blocks,
                        size_t size, unsigned thread);
  int (*decompress_image)(void *context, const uint8_t *blocks, size_t size, Pixels *pixels,
                          const int *swizzle, unsigned thread);
  const char *(*get_error_string)(int status);
} astcenc;

#define IMPORT(name)                                                                               \
  { "astcenc_" #name, &astcenc.name }

static bool check(int status, Error *error) {
  return status == 0 || fail(error, "libastcenc reports %s", astcenc.get_error_string(status));
}

// ---- Contexts ----

// A context serves one thread at a time. It takes milliseconds to make, so idle ones are kept for
// as long as the library is.
typedef struct Coder {
  struct Coder *next;
  Codec codec;
  bool srgb;
  void *context;
} Coder;

static Lock lock = NEW_LOCK;
static Coder *idle;

static Coder *make_coder(Codec codec, bool srgb, Error *error) {
  static const Import imports[] = {IMPORT(config_init), IMPORT(context_alloc),
                                   IMPORT(compress_image), IMPORT(decompress_image),
                                   IMPORT(get_error_string)};
  if (!library_import(ASTC_LIBRARY, imports, COUNT(imports), error)) {
    error_prefix(error, "ASTC needs libastcenc");
    return NULL;
  }
  const unsigned side = (unsigned)codec_side(codec);
  Config config;
  Coder *coder = malloc(sizeof *coder);
  if (!coder) {
    (void)fail_memory(error);
    return NULL;
  }
  *coder = (Coder){NULL, codec, srgb};
  if (check(astcenc.config_init(srgb ? PROFILE_SRGB : PROFILE_LINEAR, side, side, 1, QUALITY_FAST,
                                0, &config),
            error) &&
      check(astcenc.context_alloc(&config, 1, &coder->context, NULL), error))
    return coder;
  free(coder);
  return NULL;
}

// Making a context writes to the library's own tables, so that happens under the lock too.
static Coder *take_coder(Codec codec, bool srgb, Error *error) {
  lock_acquire(&lock);
  Coder **link = &idle;
  while (*link && ((*link)->codec != codec || (*link)->srgb != srgb))
    link = &(*link)->next;
  Coder *coder = *link;
  if (coder)
    *link = coder->next;
  else
    coder = make_coder(codec, srgb, error);
  lock_release(&lock);
  return coder;
}

static void give_back(Coder *coder) {
  lock_acquire(&lock);
  coder->next = idle;
  idle = coder;
  lock_release(&lock);
}

// ---- Coding ----

static size_t block_bytes(Codec codec, Size size) {
  const int side = codec_side(codec);
  return (size_t)(divide_up(size.width, side) * divide_up(size.height, side) * BLOCK_BYTES);
}

bool astc_encode(Codec codec, bool srgb, uint8_t *pixels, Size size, Buffer *blocks, Error *error) {
  const size_t bytes = block_bytes(codec, size);
  Coder *coder = buffer_reserve(blocks, bytes, error) ? take_coder(codec, srgb, error) : NULL;
  if (!coder)
    return false;
  Pixels image = {(unsigned)size.width, (unsigned)size.height, 1, .slices = &pixels};
  const int status =
      astcenc.compress_image(coder->context, &image, as_they_are, blocks->data, bytes, 0);
  blocks->size = bytes;
  give_back(coder);
  return check(status, error);
}

bool astc_decode(Codec codec, bool srgb, const uint8_t *blocks, Size size, uint8_t *pixels,
                 Error *error) {
  Coder *coder = take_coder(codec, srgb, error);
  if (!coder)
    return false;
  Pixels image = {(unsigned)size.width, (unsigned)size.height, 1, .slices = &pixels};
  const int status = astcenc.decompress_image(coder->context, blocks, block_bytes(codec, size),
                                              &image, as_they_are, 0);
  give_back(coder);
  return check(status, error);
}
