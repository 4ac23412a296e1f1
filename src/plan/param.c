#include "plan/param.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "os/path.h"
#include "os/text.h"

static bool allows_auto(const Param *param) {
  return param->fallback && strcmp(param->fallback, "auto") == 0;
}

static bool parse_integer(const Param *param, const char *text, void *value) {
  *(int64_t *)value = AUTO;
  return (allows_auto(param) && strcmp(text, "auto") == 0) ||
         (read_integer(&text, (int64_t)param->min, (int64_t)param->max, value) && !*text);
}

void param_describe_range(const Param *param, Line *line) {
  line_add(line, "from %.10g to %.10g", param->min, param->max);
  if (allows_auto(param))
    line_add(line, ", or auto");
}

const ParamType param_integer = {sizeof(int64_t), parse_integer, param_describe_range};

static bool parse_real(const Param *param, const char *text, void *value) {
  *(double *)value = AUTO;
  return (allows_auto(param) && strcmp(text, "auto") == 0) ||
         (read_real(&text, param->min, param->max, value) && !*text);
}

const ParamType param_real = {sizeof(double), parse_real, param_describe_range,
                              .has_decimals = true};

bool read_length(const char **text, const Param *param, Length *length) {
  if (!read_real(text, param->min, param->max, &length->value))
    return false;
  length->is_percent = read_mark(text, '%');
  return true;
}

static bool parse_length(const Param *param, const char *text, void *value) {
  return read_length(&text, param, value) && !*text;
}

static void describe_length(const Param *param, Line *line) {
  param_describe_range(param, line);
  line_add(line, ", or a share of the width, as in 0.5%%");
}

const ParamType param_length = {sizeof(Length), parse_length, describe_length,
                                .has_decimals = true};

// A number, or a percentage.
static bool read_fraction(const char **text, const Param *param, double *value) {
  if (!read_real(text, -DBL_MAX, DBL_MAX, value))
    return false;
  if (read_mark(text, '%'))
    *value /= 100;
  return *value >= param->min && *value <= param->max;
}

static bool parse_widths(const Param *param, const char *text, void *value) {
  return parse_real(param, text, value) || (read_fraction(&text, param, value) && !*text);
}

static void describe_widths(const Param *param, Line *line) {
  param_describe_range(param, line);
  line_add(line, "; 1%% is 0.01 of the picture's width");
}

const ParamType param_widths = {sizeof(double), parse_widths, describe_widths,
                                .has_decimals = true};

static bool parse_scale(const Param *param, const char *text, void *value) {
  double *scale = value;
  if (!read_fraction(&text, param, &scale[0]))
    return false;
  scale[1] = scale[0];
  return (!read_mark(&text, 'x') || read_fraction(&text, param, &scale[1])) && !*text;
}

const ParamType param_scale = {sizeof(double[2]), parse_scale, param_describe_range,
                               .allowed = "one number, or two with an x between them, each ",
                               .has_decimals = true};

static bool parse_point(const Param *param, const char *text, void *value) {
  double *point = value;
  return read_fraction(&text, param, &point[0]) && read_mark(&text, ',') &&
         read_fraction(&text, param, &point[1]) && !*text;
}

const ParamType param_point = {sizeof(double[2]), parse_point, param_describe_range,
                               .allowed = "two numbers with a comma between them, each "};

static bool parse_range(const Param *param, const char *text, void *value) {
  Range *range = value;
  if (!read_real(&text, param->min, param->max, &range->from))
    return false;
  range->to = range->from;
  if (strncmp(text, "..", 2) != 0)
    return !*text;
  text += 2;
  return read_real(&text, param->min, param->max, &range->to) && !*text;
}

const ParamType param_range = {sizeof(Range), parse_range, param_describe_range,
                               .allowed = "a number or A..B, ", .has_decimals = true};

static bool parse_choice(const Param *param, const char *text, void *value) {
  for (int i = 0; param->choices[i]; i++)
    if (strcmp(text, param->choices[i]) == 0) {
      *(int *)value = i;
      return true;
    }
  return false;
}

static void describe_choice(const Param *param, Line *line) {
  for (int i = 0; param->choices[i]; i++)
    line_add(line, "%s%s", i == 0 ? "" : param->choices[i + 1] ? ", " : " or ", param->choices[i]);
}

const ParamType param_choice = {sizeof(int), parse_choice, describe_choice};

static bool parse_flag(const Param *param, const char *text, void *value) {
  (void)param;
  *(bool *)value = strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
  return *(bool *)value || strcmp(text, "0") == 0 || strcmp(text, "false") == 0;
}

const ParamType param_flag = {sizeof(bool), parse_flag, .allowed = "0 or 1"};

static bool parse_file(const Param *param, const char *text, void *value) {
  (void)param;
  *(const char **)value = text;
  return *text;
}

static bool ends_in_folder(const char *text) {
  return *text && !*path_name(text);
}

static bool parse_output(const Param *param, const char *text, void *value) {
  return parse_file(param, text, value) && !ends_in_folder(text);
}

static void find_output_fault(const Param *param, const char *text, Line *line) {
  (void)param;
  if (ends_in_folder(text))
    line_add(line, "that names a folder; add a file's name after the /");
}

const ParamType param_file = {sizeof(const char *), parse_output, .allowed = "a file name",
                              .find_fault = find_output_fault, .takes_any_word = true};

const ParamType param_input = {sizeof(const char *), parse_file, .allowed = "a file name",
                               .takes_any_word = true};

static bool check_folder(const char *pattern, Error *error) {
  Arena arena = {0};
  const char *filled = fill_map_name(&arena, pattern, "map");
  const bool good = filled ? find_name_fields(filled, NULL, error) : fail_memory(error);
  arena_free(&arena);
  return good;
}

static bool parse_folder(const Param *param, const char *text, void *value) {
  return parse_file(param, text, value) && check_folder(text, &(Error){0});
}

static void find_folder_fault(const Param *param, const char *text, Line *line) {
  (void)param;
  Error error;
  if (!check_folder(text, &error))
    line_add(line, "%s", error.message);
}

const ParamType param_folder = {sizeof(const char *), parse_folder, .allowed = "a folder's name",
                                .find_fault = find_folder_fault};

// Bytes outside ASCII count as letters.
size_t name_length(const char *text) {
  size_t length = 0;
  for (unsigned char next; (next = (unsigned char)text[length]); length++)
    if (!isalpha(next) && next < 0x80 && !(length && (isdigit(next) || strchr("_-.", next))))
      break;
  return length;
}

const ParamType param_text = {sizeof(const char *), parse_file, .allowed = "some text",
                              .takes_any_word = true};

static bool parse_name(const Param *param, const char *text, void *value) {
  return parse_file(param, text, value) && !text[name_length(text)];
}

const ParamType param_name = {sizeof(const char *), parse_name,
                              .allowed = "a name: a letter, then letters, digits, _, - or ."};

static bool parse_colour(const Param *param, const char *text, void *value) {
  (void)param;
  return read_colour(&text, value) && !*text;
}

const ParamType param_colour = {sizeof(float[3]), parse_colour,
                                .allowed = "a colour, as #rgb or #rrggbb"};

static bool parse_image(const Param *param, const char *text, void *value) {
  return parse_name(param, text, value) || parse_colour(param, text, (float[3]){0}) ||
         (read_real(&text, -MAX_VALUE, MAX_VALUE, &(double){0}) && !*text);
}

const ParamType param_image = {sizeof(const char *), parse_image,
                               .allowed = "an image's name or v, a number or a colour",
                               .has_decimals = true};

static bool read_size(const char **text, int64_t *width, int64_t *height) {
  if (!read_integer(text, 1, MAX_SIDE, width))
    return false;
  *height = *width;
  return !read_mark(text, 'x') || read_integer(text, 1, MAX_SIDE, height);
}

static bool parse_size(const Param *param, const char *text, void *value) {
  (void)param;
  Size *size = value;
  return read_size(&text, &size->width, &size->height) && !*text;
}

static void describe_size(const Param *param, Line *line) {
  (void)param;
  line_add(line, "N or WxH, each from 1 to %d", MAX_SIDE);
}

const ParamType param_size = {sizeof(Size), parse_size, describe_size};

static bool parse_grid(const Param *param, const char *text, void *value) {
  const Size *grid = value;
  if (allows_auto(param) && strcmp(text, "auto") == 0)
    return true;
  return parse_size(param, text, value) && (double)larger(grid->width, grid->height) <= param->max;
}

static void describe_grid(const Param *param, Line *line) {
  line_add(line, "N or CxR, each from 1 to %.0f", param->max);
}

const ParamType param_grid = {sizeof(Size), parse_grid, describe_grid};

static bool parse_region(const Param *param, const char *text, void *value) {
  (void)param;
  Rect *rect = value;
  return read_integer(&text, -MAX_ORIGIN, MAX_ORIGIN, &rect->x) && read_mark(&text, ',') &&
         read_integer(&text, -MAX_ORIGIN, MAX_ORIGIN, &rect->y) && read_mark(&text, ',') &&
         read_size(&text, &rect->width, &rect->height) && !*text;
}

static void describe_region(const Param *param, Line *line) {
  (void)param;
  line_add(line, "X,Y,WxH, with X and Y within 2^40 of 0, and W and H from 1 to %d", MAX_SIDE);
}

const ParamType param_region = {sizeof(Rect), parse_region, describe_region};

static bool parse_frequency(const Param *param, const char *text, void *value) {
  (void)param;
  double cells[3] = {0};
  int axis = 0;
  do {
    if (axis == COUNT(cells) || !read_real(&text, DBL_MIN, MAX_CELLS, &cells[axis++]))
      return false;
  } while (read_mark(&text, 'x'));
  *(Frequency *)value = (Frequency){cells[0], cells[1], cells[2]};
  return !*text;
}

const ParamType param_frequency = {sizeof(Frequency), parse_frequency,
                                   .allowed = "F, FxG or FxGxD, each above 0 and at most 2^31",
                                   .has_decimals = true};

static bool parse_format(const Param *param, const char *text, void *value) {
  (void)param;
  return (*(const Format **)value = format_named(text)) != NULL;
}

static void describe_format(const Param *param, Line *line) {
  (void)param;
  line_add(line, "one of %s", format_names().text);
}

const ParamType param_format = {sizeof(const Format *), parse_format, describe_format};

static bool parse_depth(const Param *param, const char *text, void *value) {
  (void)param;
  int64_t depth = 0;
  const bool number = read_integer(&text, 8, 32, &depth) && !*text;
  *(int *)value = (int)depth;
  return number && (depth == 8 || depth == 16 || depth == 32);
}

const ParamType param_depth = {sizeof(int), parse_depth, .allowed = "8, 16 or 32"};

// Points out a common mistake, where the allowed range alone would not explain the refusal.
static void add_hint(const Param *param, const char *text, Line *line) {
  const size_t digits = strspn(text, "+-0123456789");
  const char *brace = strchr(text, '{');
  Guess guess = {.typed = text};
  for (const char *const *known = param->choices; known && *known && strlen(text) > 2; known++)
    guess_offer(&guess, *known);
  if (brace)
    line_add(line, "; no --param or --sweep gives %.*s}", (int)strcspn(brace, "}"), brace);
  else if ((param->type == &param_name || param->type == &param_image) && format_of_path(text))
    line_add(line, "; " FILE_AS_NAME_ADVICE, text);
  else if ((param->type == &param_name || param->type == &param_image) && strpbrk(text, "(*+"))
    line_add(line, "; give the formula a name first, with --math and --as");
  else if (param->type == &param_size && strchr(text, 'x') != strrchr(text, 'x'))
    line_add(line, "; --slices gives a volume its depth");
  else if (param->type->has_decimals && text[digits] == ',' &&
           isdigit((unsigned char)text[digits + 1]))
    line_add(line, "; write a decimal point, not a comma");
  else if (param->type == &param_integer && (text[digits] || !digits))
    line_add(line, ", as a whole number");
  else if (param->type == &param_real && text[strspn(text, "+-.0123456789")])
    line_add(line, ", as a plain number");
  else if (guess.best)
    line_add(line, "; did you mean %s?", guess.best);
  else if (param->hint)
    line_add(line, "; %s", param->hint);
}

void param_describe(const Param *param, Line *line) {
  if (param->type->allowed)
    line_add(line, "%s", param->type->allowed);
  if (param->type->describe)
    param->type->describe(param, line);
}

bool param_parse(const Param *param, const char *text, void *options, Error *error) {
  if (param->type->parse(param, text, (char *)options + param->offset))
    return true;
  Line fault = {0}, allowed = {0};
  if (param->type->find_fault)
    param->type->find_fault(param, text, &fault);
  if (fault.text[0])
    return refuse(error, "%s", fault.text);
  param_describe(param, &allowed);
  add_hint(param, text, &allowed);
  return refuse(error, "must be %s", allowed.text);
}
