// --output: writes the current image.
#include <inttypes.h>
#include <string.h>

#include "steps/steps.h"

typedef struct {
  const char *path;
  Encoding encoding;
} Options;

static bool choose_format(const char *path, Encoding *encoding, Error *error) {
  if (!encoding->format)
    encoding->format = format_of_path(path);
  if (!encoding->format && path_is_stream(path))
    encoding->format = &format_png;
  return encoding->format ||
         refuse(error, "the extension must be one of %s; or give --format", format_names().text);
}

// The setting is a wish for all outputs, so a format with one depth passes it over. A key is not.
static bool choose_depth(const Picture *picture, Encoding *encoding, Error *error) {
  const int *depths = encoding->format->depths;
  if (!encoding->depth && depths[1])
    encoding->depth = picture->encoding.depth;
  if (!encoding->depth)
    encoding->depth = depths[0];
  Line allowed = {0};
  for (int i = 0; i < COUNT(encoding->format->depths) && depths[i]; i++) {
    if (depths[i] == encoding->depth)
      return true;
    line_add(&allowed, "%s%d", i ? " or " : "", depths[i]);
  }
  return refuse(error, "the depth of a .%s must be %s, not %d", encoding->format->extension,
                allowed.text, encoding->depth);
}

static bool check_size(const Picture *picture, const Format *format, Error *error) {
  const int64_t width = picture->region.width, height = picture->region.height;
  const int64_t most = format->max_pixels ? format->max_pixels : MAX_FILE_PIXELS;
  if (format->max_side && larger(width, height) > format->max_side)
    return refuse(error,
                  "%" PRId64 "x%" PRId64 " is too large: a .%s has at most %" PRId64 " a side",
                  width, height, format->extension, format->max_side);
  if (width * height > most)
    return refuse(error,
                  "%" PRId64 "x%" PRId64 " is too large: a .%s holds at most %" PRId64 " pixels",
                  width, height, format->extension, most);
  return true;
}

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Output output = {.path = options->path, .encoding = options->encoding, .image = *image};
  for (const Output *other = graph->outputs; other; other = other->next)
    if (strcmp(other->path, output.path) == 0 && strcmp(output.path, "/dev/null") != 0)
      return refuse(error, "an earlier -o writes the same file");
  if (!choose_format(output.path, &output.encoding, error) ||
      !choose_depth(&graph->picture, &output.encoding, error) ||
      !check_size(&graph->picture, output.encoding.format, error))
    return false;
  graph_write(graph, output);
  return true;
}

const Step step_output = {
    .name = "output",
    .letter = 'o',
    .role = STEP_SINK,
    .summary = "Write the current image; - is stdout",
    .details = "It may appear many times. A lone one that stands before every step writes the "
               "final image. Missing folders are created, and the file appears whole or not at "
               "all. Stdout gets a PNG unless --format says otherwise, and reports then go to "
               "stderr.",
    .example = "-o height.png depth=16 --blur 4 -o soft.npy",
    .main = {.name = "file",
             .type = &param_file,
             .offset = offsetof(Options, path),
             .placeholder = "FILE",
             .help = "Its extension gives the format"},
    .keys =
        (const Param[]){
            {.name = "depth",
             .type = &param_depth,
             .offset = offsetof(Options, encoding.depth),
             .placeholder = "BITS",
             .help = "Bits a sample, in place of --depth"},
            {.name = "format", .offset = offsetof(Options, encoding.format), .setting = true},
            {.name = "flip", .offset = offsetof(Options, encoding.flip), .setting = true},
            {0},
        },
    .options_size = sizeof(Options),
    .plan = plan,
};
