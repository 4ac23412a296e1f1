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
  // Returns whether the text is valid. The value may point into the text.
  bool (*parse)(const Param *param, const char *text, void *value);
  // Optional: appends the allowed values that depend on the parameter, such as its range.
  void (*describe)(const Param *param, Line *line);
  // Optional: explains what is wrong with an invalid text. It may leave the line empty.
  void (*find_fault)(const Param *param, const char *text, Line *line);
  const char *allowed; // Optional: fixed text that comes before what `describe` appends.
  bool has_decimals;   // Values have decimals but no commas, so a comma among digits is a mistake.
  // As a step's main value, it accepts even a word that looks like an option or a key.
  bool takes_any_word;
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
  const char *hint; // Advice for a refused value that matches no common mistake; may be NULL.
  bool required;    // A key that must be given.
  bool setting;     // The key takes its description and default from the setting of the same name.
};

// In pixels, or as a percentage of the picture's width.
typedef struct {
  double value;
  bool is_percent;
} Length;

// The range of a random value.
typedef struct {
  double from, to;
} Range;

extern const ParamType param_integer;   // int64_t; "auto" gives AUTO if that is the fallback.
extern const ParamType param_real;      // double; also accepts "auto".
extern const ParamType param_length;    // Length; `min` and `max` are in pixels.
extern const ParamType param_widths;    // double, in picture widths; 5% is 0.05, or "auto".
extern const ParamType param_scale;     // double[2], from S or SxT; 50% is 0.5.
extern const ParamType param_point;     // double[2], from X,Y; 50% is 0.5.
extern const ParamType param_range;     // Range, from A or A..B
extern const ParamType param_grid;      // Size, from N or CxR, each at most `max`; "auto" leaves 0
extern const ParamType param_choice;    // int, an index into the choices
extern const ParamType param_flag;      // bool
extern const ParamType param_file;      // const char *, a file to write
extern const ParamType param_input;     // const char *, a file to read, found beside its recipe
extern const ParamType param_folder;    // const char *
extern const ParamType param_text;      // const char *, not empty
extern const ParamType param_name;      // const char *, the name of an image
extern const ParamType param_image;     // const char *, such a name, a number or a colour
extern const ParamType param_colour;    // float[3]
extern const ParamType param_size;      // Size
extern const ParamType param_region;    // Rect
extern const ParamType param_frequency; // Frequency
extern const ParamType param_format;    // const Format *
extern const ParamType param_depth;     // int

// Stores the value in `options`. On failure the message says what is allowed; the caller adds the
// option's name.
bool param_parse(const Param *param, const char *text, void *options, Error *error);

// Appends the allowed values, in words that complete "must be ...".
void param_describe(const Param *param, Line *line);
void param_describe_range(const Param *param, Line *line); // "from MIN to MAX"

static inline bool param_is_path(const Param *param) {
  return param->type == &param_file || param->type == &param_input || param->type == &param_folder;
}

// Reads a length and advances `text`, like the functions of base/scan.h.
bool read_length(const char **text, const Param *param, Length *length);

// The length of the image name that the text starts with; 0 if none.
size_t name_length(const char *text);

#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

// For a file that was given where an image's name belongs.
#define FILE_AS_NAME_ADVICE "for a file, write -i %s --as NAME earlier, and give that name"
