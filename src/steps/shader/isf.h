// The JSON header of an Interactive Shader Format file, of version 1 or 2.
#pragma once

#include "steps/shader/passes.h"

enum { MAX_ISF_INPUTS = 256 };

typedef struct {
  const char *name;
  const char *type; // In GLSL.
  const char *path; // Of an imported image, beside the shader; else NULL.
  double values[4]; // The default value.
  int count;        // How many values it has; 0 for an image.
} IsfInput;

// The uniforms that the header declares.
typedef struct {
  IsfInput *inputs;
  int input_count;
} Isf;

// Returns the header's text, or NULL if the file does not start with one.
const char *isf_header(const Code *code);

// Fills in `isf` and the pipeline. Every pass runs `code`.
bool isf_parse(const char *header, const char *path, const Code *code, Arena *arena, Isf *isf,
               Pipeline *pipeline, Error *error);

// Evaluates a buffer's width or height, such as "floor($WIDTH / 3.0)". `lookup` finds each $NAME.
typedef bool Lookup(const void *context, Token name, double *value);
bool expression_evaluate(const char *text, Lookup *lookup, const void *context, double *value,
                         Error *error);
