// Does most of the work of a PNG's encoder on the device. Samples go to a buffer there, are
// filtered into another, and are deflated from that into mapped memory.
#pragma once

#include "device/gl/readback.h"
#include "schedule/schedule.h"

// Makes room for a band's samples. A kernel may stream to the buffer. NULL on failure.
Readback *gl_begin_staging(Gl *gl, size_t bytes, Error *error);

// Rows of 8-bit or 16-bit samples, from a texture's first column on, and their place in that
// buffer.
typedef struct {
  Texture *texture;
  bool
      blank; // They count as zeros. llvmpipe does not finish a clear before a compute shader reads.
  Rect rect;
  size_t offset;
  int64_t row_texels;
} TileRows;

// What gl_read is for a pixel buffer.
bool gl_stage_samples(Gl *gl, TileRows rows, Error *error);

typedef struct {
  const Layout *layout; // A row has at least 4 bytes.
  size_t offset;        // Of the samples, and also of their pieces in the result.
} StagedFile;

// A band's samples in that buffer.
typedef struct {
  int64_t rows, strip_rows;
  bool flip;
  int file_count;
  StagedFile files[MAX_TARGETS];
} StagedBand;

// Call it between gl_begin_readback and gl_end_readback. shaders/files/lib/png.glsl describes the
// result.
bool gl_encode_png(Gl *gl, const StagedBand *band, Readback *to, Error *error);
