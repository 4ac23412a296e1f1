// The JSON header of an Interactive Shader Format file, of version 1 or 2.
#pragma once

#include "steps/shader/passes.h"

enum { MAX_ISF_INPUTS = 256 };

typedef struct {
  const char *name;
  const char *type; // In GLSL.
  const char *path; // Of an imported image, beside the shader; else NULL.
  double values[4]; // Its default.
  int count;        // Of those; 0 for an image.
} IsfInput;

// The uniforms that the header declares.
typedef struct {
  IsfInput *inputs;
  int input_count;
} Isf;

// The header's text, if the file starts with one; else NULL.
const char *isf_header(const Code *code);

// `code` is the file's, for its passes.
bool isf_parse(const char *header, const char *path, const Code *code, Arena *arena, Isf *isf,
               Pipeline *pipeline, Error *error);

// Evaluates a buffer's width or height, such as "floor($WIDTH / 3.0)". `lookup` finds each $NAME.
typedef bool Lookup(const void *context, Token name, double *value);
bool expression_evaluate(const char *text, Lookup *lookup, const void *context, double *value,
                         Error *error);
