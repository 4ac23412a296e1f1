// --text
#include <string.h>

#include "base/exact.h"
#include "base/utf8.h"
#include "io/text_file.h"
#include "steps/draw/font.h"
#include "steps/draw/rasteriser.h"
#include "steps/steps.h"

enum { MOST_CHARACTERS = 10000, LARGEST_FONT = 256 << 20 };

#define FITTED_SHARE 0.9 // Of the room, for size=auto.

typedef struct {
  const char *text, *font, *newline;
  double size, at[2], rotate;
  int align; // In halves of a line's width, before the anchor.
} Options;

// In these scripts, letters join, reorder or run leftward: Hebrew to Myanmar without Thai and Lao,
// then Khmer and Mongolian.
static bool needs_shaping(uint32_t code) {
  return (code >= 0x590 && code < 0xE00) || (code >= 0xF00 && code < 0x10A0) ||
         (code >= 0x1780 && code < 0x18B0);
}

static bool check_text(const char *text, Error *error) {
  int count = 0;
  for (const char *next = text; *next; next += utf8_length(next), count++) {
    if (utf8_length(next) == 0)
      return refuse(error, "the text is not UTF-8");
    if (needs_shaping(utf8_code(next)))
      return refuse(error,
                    "\"%.*s\" is of a script that must be shaped, and --text only sets letters "
                    "from left to right; convert the text to outlines, and give those to --path",
                    (int)utf8_length(next), next);
  }
  return count <= MOST_CHARACTERS ||
         refuse(error, "the text has over %d characters", MOST_CHARACTERS);
}

// ---- Layout ----

// Returns a copy with a newline in place of each `mark`, or NULL when out of memory.
static const char *break_lines(Arena *arena, const char *text, const char *mark) {
  char *copy = arena_alloc(arena, strlen(text) + 1, 1);
  for (char *to = copy; to && *text; to++) {
    const bool is_mark = strncmp(text, mark, strlen(mark)) == 0;
    *to = *(is_mark ? "\n" : text);
    text += is_mark ? strlen(mark) : 1;
  }
  return copy;
}

// Returns NULL after the last line.
static const char *next_line(const char *line) {
  const char *end = strchr(line, '\n');
  return end && end[1] ? end + 1 : NULL;
}

// The largest em, in pixels, at which the corners of the turned block of text stay in the picture.
static double fitting_em(const Options *options, Size picture, Point block, Turn turn) {
  const double sides[] = {(double)picture.width, (double)picture.height};
  double em = fmax(sides[0], sides[1]);
  for (int corner = 0; corner < 4; corner++) {
    const double x = block.x * (corner % 2 - options->align / 2.0),
                 y = block.y * (corner < 2 ? -0.5 : 0.5);
    const double offsets[] = {x * turn.cosine - y * turn.sine, x * turn.sine + y * turn.cosine};
    for (int axis = 0; axis < 2; axis++) {
      const double room = offsets[axis] > 0 ? 1 - options->at[axis] : options->at[axis];
      if (room > 0 && offsets[axis] != 0)
        em = fmin(em, room * sides[axis] / fabs(offsets[axis]));
    }
  }
  return FITTED_SHARE * em;
}

static bool set_text(Font *font, const Options *options, Size picture, Outline *outline,
                     Error *error) {
  const LineMetrics metrics = font_metrics(font);
  Point block = {0, metrics.ascent + metrics.descent - metrics.spacing};
  double width = 0;
  for (const char *line = options->text; line; line = next_line(line)) {
    if (!font_set_line(font, line, (Point){0}, NULL, &width, error))
      return false;
    block = (Point){fmax(block.x, width), block.y + metrics.spacing};
  }
  const Turn turn = exact_turn(options->rotate);
  const double em = options->size != AUTO ? options->size * (double)picture.width
                                          : fitting_em(options, picture, block, turn);
  outline->basis =
      (Basis){{options->at[0] * (double)picture.width, options->at[1] * (double)picture.height},
              {em * turn.cosine, em * turn.sine},
              {-em * turn.sine, em * turn.cosine}};
  Point start = {0, metrics.ascent - block.y / 2};
  for (const char *line = options->text; line; line = next_line(line), start.y += metrics.spacing) {
    if (!font_set_line(font, line, start, NULL, &width, error))
      return false;
    start.x = -width * options->align / 2;
    if (!font_set_line(font, line, start, outline, &width, error))
      return false;
  }
  return outline_finish(outline, error);
}

static bool read_outline(const Plan *plan, const Options *options, const char *path,
                         Outline *outline, Error *error) {
  Buffer bytes = {0};
  Font *font = read_whole_file(plan->job->storage, path, LARGEST_FONT, &bytes, error)
                   ? font_open((Content){bytes.data, bytes.size}, path, error)
                   : NULL;
  const bool good = font && set_text(font, options, plan->graph.picture.size, outline, error);
  font_close(font);
  buffer_free(&bytes);
  return good;
}

// ---- The step ----

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  Graph *graph = &plan->graph;
  Options copy = *(const Options *)step_options;
  const Options *options = &copy;
  if (copy.newline && !(copy.text = break_lines(&graph->arena, copy.text, copy.newline)))
    return fail_memory(error);
  const char *path = plan_input_path(plan, options->font, error);
  if (!path || !check_text(options->text, error) ||
      !plan_note_text(plan, options->font, path, error))
    return false;
  Outline outline = {.closes = true};
  if (!plan->dry_run && !read_outline(plan, options, path, &outline, error))
    plan_postpone(plan, error);
  const bool good =
      plan->dry_run || check_outline(&graph->picture, &outline, (Paint){0}, "lower size=", error);
  *image = grey_image(good && !plan->dry_run ? outline_node(graph, &outline, (Paint){0})
                                             : constant_node(graph, 0));
  buffer_free(&outline.segments);
  return good;
}

#define AT(field) offsetof(Options, field)

const Step step_text = {
    .name = "text",
    .role = STEP_SOURCE,
    .summary = "Draw text in a font: 1 inside and 0 outside",
    .details = "Letters are set from left to right, with the kerning of the font's kern table and "
               "no ligatures. A newline starts a line. They are drawn as --path draws, so the "
               "pixels are the same wherever the font's file is the same.",
    .example = "--text DANGER font=sign.ttf rotate=-8 -o label.png",
    .main = {"text", &param_text, AT(text), .placeholder = "STRING", .help = "In UTF-8"},
    .keys =
        (const Param[]){
            {"font", &param_input, AT(font), .placeholder = "FILE",
             .help = "A TrueType or OpenType font", .required = true},
            {"size", &param_widths, AT(size), 0, 4, .fallback = "auto", .placeholder = "SIZE",
             .help = "Of an em, in picture widths; auto fits the text in the picture"},
            {"at", &param_point, AT(at), -4, 4, .fallback = "0.5,0.5", .placeholder = "X,Y",
             .help = "The anchor, halfway down the text, from 0 to 1 across and down the picture"},
            {"rotate", &param_real, AT(rotate), -MAX_DEGREES, MAX_DEGREES, .fallback = "0",
             .placeholder = "DEGREES", .help = "Clockwise, about the anchor"},
            {"align", &param_choice, AT(align), CHOICES("left", "center", "right"),
             .fallback = "center", .help = "Which part of each line lies at the anchor"},
            {"newline", &param_text, AT(newline), .placeholder = "MARK",
             .help = "Starts a line wherever it stands, since a recipe cannot hold a newline"},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
