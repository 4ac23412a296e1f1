// A parameter is described once, in a table row. The parser, its messages and --help follow from
// it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/scan.h"
#include "graph/picture.h"

typedef struct Param Param;

typedef struct {
  size_t size; // Of the field that holds the value.
  // Whether the text is valid. The value may point into the text.
  bool (*parse)(const Param *param, const char *text, void *value);
  // Completes "must be ...".
  void (*describe)(const Param *param, Line *line);
  // Optional: says which part of an invalid text is at fault. It may leave the line empty.
  void (*find_fault)(const Param *param, const char *text, Line *line);
} ParamType;

struct Param {
  const char *name; // NULL ends a table.
  const ParamType *type;
  size_t offset; // Of its field in the options.
  double min, max;
  const char *const *choices; // Ends with NULL. For an input, words that are not files.
  const char *fallback;       // The default, as a user would type it. NULL leaves the field zero.
  const char *placeholder;    // Stands for the value in --help.
  const char *help;
  bool required; // A key that must be given.
  bool setting;  // A step's key that takes its description and its default from that setting.
};

extern const ParamType param_integer;   // int64_t; "auto" gives AUTO if that is the fallback.
extern const ParamType param_real;      // double; likewise.
extern const ParamType param_choice;    // int, an index into the choices
extern const ParamType param_flag;      // bool
extern const ParamType param_file;      // const char *, a file to write
extern const ParamType param_input;     // const char *, a file to read, found beside its recipe
extern const ParamType param_name;      // const char *, the name of an image
extern const ParamType param_size;      // Size
extern const ParamType param_region;    // Rect
extern const ParamType param_frequency; // Frequency
extern const ParamType param_format;    // const Format *
extern const ParamType param_depth;     // int

// Stores the value in `options`. On failure the message says what is allowed; the caller adds the
// option's name.
bool param_parse(const Param *param, const char *text, void *options, Error *error);

static inline bool param_is_path(const Param *param) {
  return param->type == &param_file || param->type == &param_input;
}

// The length of the image name that the text starts with; 0 if none.
size_t name_length(const char *text);

#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
