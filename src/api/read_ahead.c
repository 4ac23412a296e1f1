#include "api/read_ahead.h"

#include <stdlib.h>

typedef struct {
  int32_t job;
  const char *path;
  ReadHint hint;
  int threads;    // Those of its job.
  int64_t budget; // Likewise.
} InputImage;

typedef struct Decoding {
  Task task;
  InputImage input;
  FileStamp stamp;
  StoredFile opened;
  Raster raster;
} Decoding;

bool read_ahead_add(ReadAhead *ahead, int32_t job, const Machine *machine, const char *path,
                    ReadHint hint, Error *error) {
  const Limits limits = engine_cpu_limits(ahead->context->engine, machine);
  if (hint.part && !(hint.part = arena_string(&ahead->paths, hint.part)))
    return fail_memory(error);
  const InputImage input = {job, arena_string(&ahead->paths, path), hint, limits.threads,
                            limits.budget};
  return input.path ? buffer_append(&ahead->inputs, &input, sizeof input, error)
                    : fail_memory(error);
}

static const InputImage *input_at(const ReadAhead *ahead, size_t index) {
  const bool exists = index < ahead->inputs.size / sizeof(InputImage);
  return exists ? (const InputImage *)ahead->inputs.data + index : NULL;
}

static bool decode(void *context, int64_t item, int worker, Error *error) {
  (void)item;
  (void)worker;
  Decoding *decoding = context;
  return raster_decode(decoding->opened, decoding->input.path, decoding->input.hint,
                       &decoding->raster, error);
}

// Returns NULL for a pipe, an image that is cached already, or a file that does not open. Only this
// thread may use the storage, so it opens the file.
static Decoding *start_decoding(ReadAhead *ahead, InputImage input) {
  Context *context = ahead->context;
  FileStamp stamp;
  if (!storage_stamp(&context->storage, input.path, &stamp) ||
      raster_cache_has(&context->images, input.path, stamp, input.hint))
    return NULL;
  Decoding *decoding = calloc(1, sizeof *decoding);
  if (!decoding || !storage_open(&context->storage, input.path, &decoding->opened, &(Error){0})) {
    free(decoding);
    return NULL;
  }
  decoding->task = (Task){decode, decoding, 1};
  decoding->input = input;
  decoding->stamp = stamp;
  if (!engine_submit(context->engine, input.threads, &decoding->task, &(Error){0})) {
    storage_close(decoding->opened);
    free(decoding);
    return NULL;
  }
  ahead->reserved_bytes += input.hint.most_bytes;
  return decoding;
}

// The images that wait for their jobs may take what the latest job left of the budget, up to half.
// An image's size is unknown until it is decoded, so each reserves a share of that, or as much as
// the largest image so far. An image that needs more is left to its job.
static void start_more(ReadAhead *ahead) {
  for (const InputImage *next; (next = input_at(ahead, ahead->started));) {
    InputImage input = *next;
    const int64_t at_once = smaller(input.threads, MAX_DECODING);
    const int64_t room = smaller(input.budget / 2, input.budget - ahead->job_bytes);
    input.hint.most_bytes = larger(larger(room / at_once, ahead->largest_bytes), 1);
    if (at_once == 1 || ahead->started >= ahead->delivered + (size_t)at_once ||
        ahead->reserved_bytes + input.hint.most_bytes > room)
      return;
    ahead->decodings[ahead->started++ % MAX_DECODING] = start_decoding(ahead, input);
  }
}

// Waits for the next input, and caches its image if that is `wanted`.
static void finish_next(ReadAhead *ahead, bool wanted) {
  if (ahead->delivered++ == ahead->started) {
    ahead->started++;
    return;
  }
  Decoding *decoding = ahead->decodings[(ahead->delivered - 1) % MAX_DECODING];
  if (!decoding)
    return;
  Context *context = ahead->context;
  const InputImage *input = &decoding->input;
  if (engine_await(context->engine, &decoding->task, &(Error){0}) && wanted)
    raster_cache_put(&context->images, input->path, decoding->stamp, input->hint, decoding->raster);
  else
    raster_free(&decoding->raster);
  ahead->reserved_bytes -= input->hint.most_bytes;
  storage_close(decoding->opened);
  free(decoding);
}

void read_ahead_deliver(ReadAhead *ahead, int32_t job) {
  // A lone image gains nothing from another thread.
  if (!input_at(ahead, 1))
    return;
  ahead->largest_bytes =
      larger(ahead->largest_bytes, raster_cache_largest(&ahead->context->images));
  start_more(ahead);
  for (const InputImage *next; (next = input_at(ahead, ahead->delivered)) && next->job <= job;) {
    finish_next(ahead, next->job == job);
    start_more(ahead);
  }
}

void read_ahead_free(ReadAhead *ahead) {
  while (ahead->delivered < ahead->started)
    finish_next(ahead, false);
  buffer_free(&ahead->inputs);
  arena_free(&ahead->paths);
}
