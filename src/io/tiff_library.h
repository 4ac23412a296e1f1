// Runs libtiff on files in memory. The library is loaded on first use, because loading it and its
// codecs takes longer than a small job.
#pragma once

#include <tiffio.h>

#include "base/buffer.h"

// clang-format off
#define EACH_TIFF_FUNCTION(DO) \
  DO(ClientOpen) DO(Close) DO(SetErrorHandler) DO(SetWarningHandler) \
  DO(GetField) DO(GetFieldDefaulted) DO(SetField) DO(IsTiled) DO(IsCODECConfigured) \
  DO(ComputeStrip) DO(ComputeTile) DO(ReadEncodedStrip) DO(ReadEncodedTile) DO(ReadDirectory) \
  DO(WriteRawStrip) DO(WriteDirectory) DO(GetStrileByteCount) DO(FindField) \
  DO(FieldPassCount)
// clang-format on

#define TIFF_MEMBER(name) __typeof__(TIFF##name) *name; // NOLINT(bugprone-macro-parentheses)

typedef struct {
  EACH_TIFF_FUNCTION(TIFF_MEMBER)
} TiffLibrary;

extern TiffLibrary libtiff;

// Set `content` for reading, or leave it empty for writing. An open TiffFile must not move.
typedef struct {
  Content content;
  Buffer written; // The caller frees it.
  TIFF *tiff;
  uint64_t position;
  bool overran;      // A read has gone past the end.
  Error first_error; // The first error that libtiff reported.
} TiffFile;

// Any thread may call these. Opening loads the library too. `mode` is TIFFOpen's.
bool tiff_load(Error *error);
bool tiff_open(TiffFile *file, const char *mode, Error *error);
void tiff_close(TiffFile *file); // Safe in any state.

// Sets `error` to the cause of a failed libtiff call, and returns false.
bool tiff_fail(const TiffFile *file, Error *error);
