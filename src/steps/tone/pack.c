// --pack
#include "steps/steps.h"

typedef struct {
  int count;
  struct {
    const char *name; // Not terminated.
    size_t length;    // 0 for a number.
    double number;
  } parts[MAX_CHANNELS];
} Options;

static bool parse_parts(const Param *param, const char *text, void *value) {
  (void)param;
  Options *options = value;
  do {
    const int i = options->count++;
    if (i == MAX_CHANNELS)
      return false;
    options->parts[i].name = text;
    text += options->parts[i].length = name_length(text);
    if (!options->parts[i].length &&
        !read_real(&text, -MAX_VALUE, MAX_VALUE, &options->parts[i].number))
      return false;
  } while (read_mark(&text, ','));
  return options->count >= 3 && !*text;
}

static const ParamType param_parts = {
    sizeof(Options), parse_parts,
    .allowed = "three or four names or numbers, with commas between them"};

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  *image = (Image){.channels = options->count};
  for (int i = 0, images = 0; i < options->count; i++) {
    if (!options->parts[i].length) {
      image->nodes[i] = constant_node(&plan->graph, options->parts[i].number);
      continue;
    }
    Image part;
    if (!plan_take_image(plan, options->parts[i].name, &part, error))
      return false;
    image->nodes[i] = luma_node(&plan->graph, part);
    if (i < 3) // Numbers and alpha do not affect the units.
      image->units = images++ ? units_of_channels(image->units, part.units) : part.units;
  }
  return true;
}

const Step step_pack = {
    .name = "pack",
    .role = STEP_BUILDER,
    .summary = "Build colour from named images or numbers",
    .details = "A colour image gives its luma. The current image is not used unless it is named.",
    .example = "--as height --invert --as rough --pack height,rough,0 -o packed.png",
    .main = {"channels", &param_parts, 0, .placeholder = "R,G,B[,A]", .help = "The channels"},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
