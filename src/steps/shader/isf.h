// The JSON header of an Interactive Shader Format file, version 2.
#pragma once

#include "io/raster.h"
#include "steps/shader/code.h"

enum { MAX_ISF_INPUTS = 256, MAX_ISF_PASSES = 64 };

typedef struct {
  const char *name;
  const char *type;     // In GLSL.
  const char *path;     // Of an imported image, beside the shader; else NULL.
  double values[4];     // Its default.
  int count;            // Of those; 0 for an image.
  const Raster *raster; // The planner's, for an imported image.
} IsfInput;

typedef struct {
  const char *target;         // NULL draws the result.
  const char *width, *height; // Expressions.
  bool persistent, floats;
  int buffer; // The first pass with this target, whose size and kind it has.
} IsfPass;

typedef struct {
  IsfInput *inputs;
  int input_count;
  IsfPass passes[MAX_ISF_PASSES];
  int pass_count; // At least 1.
} Isf;

// The header's text, if the file starts with one; else NULL.
const char *isf_header(const Code *code);

bool isf_parse(const char *header, const char *path, Arena *arena, Isf *isf, Error *error);
