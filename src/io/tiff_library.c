#include "io/tiff_library.h"

#include <string.h>

#include "io/decoder.h"
#include "os/library.h"
#include "os/thread.h"

TiffLibrary libtiff;

// libtiff's error handlers are global, and a host may use libtiff too. Our handlers take a message
// only while this thread has a TiffFile open, and otherwise call the previous handlers.
static _Thread_local TiffFile *open_file;
static TIFFErrorHandler earlier_on_error, earlier_on_warning;

static void on_error(const char *module, const char *format, va_list arguments) {
  if (open_file && !open_file->first_error.message[0])
    vsnprintf(open_file->first_error.message, sizeof open_file->first_error.message, format,
              arguments);
  else if (!open_file && earlier_on_error)
    earlier_on_error(module, format, arguments);
}

static void on_warning(const char *module, const char *format, va_list arguments) {
  if (!open_file && earlier_on_warning)
    earlier_on_warning(module, format, arguments);
}

#define IMPORT(name) LINKABLE(TIFF##name, &libtiff.name),

bool tiff_load(Error *error) {
  static const Import imports[] = {EACH_TIFF_FUNCTION(IMPORT)};
  static Lock lock = NEW_LOCK;
  static bool is_loaded;
  lock_acquire(&lock);
  if (!is_loaded && library_import(TIFF_LIBRARY, imports, COUNT(imports), error)) {
    earlier_on_warning = libtiff.SetWarningHandler(on_warning);
    earlier_on_error = libtiff.SetErrorHandler(on_error);
    is_loaded = true;
  }
  const bool loaded = is_loaded;
  lock_release(&lock);
  return loaded ? true : blame(error, "TIFF needs libtiff");
}

// ---- The file ----

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t wanted) {
  TiffFile *file = handle;
  const size_t start = file->position < file->content.size ? file->position : file->content.size;
  const tmsize_t size = smaller(wanted, (int64_t)(file->content.size - start));
  if (size > 0)
    memcpy(to, file->content.data + start, (size_t)size);
  file->position += (uint64_t)size;
  file->overran |= size < wanted;
  return size;
}

static tmsize_t write_bytes(thandle_t handle, void *from, tmsize_t size) {
  TiffFile *file = handle;
  Buffer *written = &file->written;
  while (written->size < file->position)
    if (!buffer_append(written, "", 1, &file->first_error))
      return -1;
  const size_t replaced = (size_t)smaller(size, (int64_t)(written->size - file->position));
  if (!buffer_append(written, (char *)from + replaced, (size_t)size - replaced, &file->first_error))
    return -1;
  memcpy(written->data + file->position, from, replaced);
  file->content = (Content){written->data, written->size};
  file->position += (uint64_t)size;
  return size;
}

static toff_t file_size(thandle_t handle) {
  return ((const TiffFile *)handle)->content.size;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
  TiffFile *file = handle;
  file->position = offset + (origin == SEEK_END   ? file_size(file)
                             : origin == SEEK_CUR ? file->position
                                                  : 0);
  return file->position;
}

static int close_nothing(thandle_t handle) {
  (void)handle;
  return 0;
}

bool tiff_open(TiffFile *file, const char *mode, Error *error) {
  if (!tiff_load(error))
    return false;
  open_file = file;
  file->tiff = libtiff.ClientOpen("TIFF", mode, file, read_bytes, write_bytes, seek, close_nothing,
                                  file_size, NULL, NULL);
  return file->tiff ? true : tiff_fail(file, error);
}

void tiff_close(TiffFile *file) {
  if (file->tiff)
    libtiff.Close(file->tiff);
  file->tiff = NULL;
  open_file = NULL;
}

bool tiff_fail(const TiffFile *file, Error *error) {
  if (file->overran)
    return fail_truncated(error);
  return fail(error, "bad TIFF: %s",
              file->first_error.message[0] ? file->first_error.message : "it is corrupt");
}
