// --math
#include <math.h>
#include <string.h>

#include "base/utf8.h"
#include "steps/steps.h"
#include "steps/tone/formula/coordinate.h"
#include "steps/tone/formula/formula.h"

typedef struct {
  const char *text;
  int64_t layer;
} Options;

typedef struct {
  Plan *plan;
  Image current;
  bool reads_current;
  bool reads_own_pixels;   // It reads the current image other than for the maps of a material.
  const Image *only_named; // The image that the formula does no more than name; may be NULL.
} Scope;

static bool refuse_name(const Plan *plan, const char *name, Error *error) {
  static const char *const built_in[] = {"v", "x", "y", "z", "pi", "size.x"};
  Guess guess = {.typed = name};
  Line known = {0};
  for (const NamedImage *named = plan->frame->names; named; named = named->next) {
    guess_offer(&guess, named->name);
    line_add(&known, "%s, ", named->name);
  }
  for (int i = 0; i < COUNT(built_in) && strlen(name) > 1; i++)
    guess_offer(&guess, built_in[i]);
  if (guess.best)
    return refuse(error, "unknown name %s; did you mean %s?", name, guess.best);
  return refuse(
      error, "unknown name %s; the names so far are %sv, x, y, z, size.x, size.y, size.z and pi%s",
      name, known.text,
      plan->job->steps[plan->step].name.origin ? "; a parameter needs braces" : "");
}

static bool find_built_in(Scope *scope, const char *name, Image *image, Error *error) {
  Graph *graph = &scope->plan->graph;
  if (strcmp(name, "v") == 0) {
    if (!plan_need_image(scope->plan, &scope->current, error))
      return false;
    scope->reads_current = true;
    *image = scope->current;
  } else if (name[0] >= 'x' && name[0] <= 'z' && !name[1]) {
    *image = grey_image(coordinate_node(graph, name[0] - 'x'));
  } else {
    return refuse_name(scope->plan, name, error);
  }
  return true;
}

// Parses the name of a constant: pi, size.x, size.y or size.z. The name must end at `end`, or be
// followed by a minus sign.
static bool read_number_name(const Picture *picture, const char **text, const char *end,
                             Term *term) {
  const struct {
    const char *name;
    double value;
  } numbers[] = {{"pi", M_PI},
                 {"size.x", (double)picture->size.width},
                 {"size.y", (double)picture->size.height},
                 {"size.z", (double)picture->slices}};
  for (int i = 0; i < COUNT(numbers); i++) {
    const size_t length = strlen(numbers[i].name);
    if (strncmp(*text, numbers[i].name, length) == 0 &&
        (*text + length == end || (*text)[length] == '-')) {
      *text += length;
      *term = (Term){.number = numbers[i].value};
      return true;
    }
  }
  return false;
}

// `whole` is the named image, and `part` is the same image or one of its fields or channels. A
// channel of the current colour image keeps that image's alpha, so that rgb(v.b, v.g, v.r) does
// too.
static Value value_of_image(Formula *formula, Image whole, Image part, bool is_current) {
  Value value = {{formula->channel == GREY_CHANNEL ? luma_node(formula->graph, part)
                                                   : colour_node(part, formula->channel)},
                 part.meaning,
                 .units = part.units};
  const Node *first = part.nodes[0];
  const bool is_colour_channel =
      first == whole.nodes[0] || first == whole.nodes[1] || first == whole.nodes[2];
  const bool has_alpha = is_current ? part.channels == 4 : has_transparency(part);
  if (has_alpha || (is_current && has_coverage(whole) && is_colour_channel)) {
    value.alpha_source = is_current ? ALPHA_OF_CURRENT : ALPHA_OF_NAMED;
    value.alpha = (Term){part.channels == 4 ? part.nodes[3] : whole.nodes[3]};
  } else if (part.channels > 1 && first == whole.nodes[0]) {
    value.alpha_source = ALPHA_OF_OPAQUE;
  } else if (whole.channels == 4 && first == whole.nodes[3]) {
    value.alpha_it_reads = first;
  }
  return value;
}

// Whether a path of fields, `length` bytes long, starts with neither a channel nor the albedo.
static bool names_map(const char *fields, size_t length) {
  return length > 2 && fields[2] != '.' && strncmp(fields, ".albedo", strlen(".albedo")) != 0;
}

// Parses an image's name with its fields, or a built-in name. A - is part of the name only if an
// image has such a name. Otherwise it is a minus sign.
static bool read_name(Formula *formula, const char **text, Value *value, Error *error) {
  Scope *scope = formula->context;
  const NamedImage *named = frame_find_name(scope->plan->frame, *text, ".-");
  const char *end = *text;
  while (end < *text + name_length(*text) && !space_length(end))
    end++;
  Line name = {0};
  line_add(&name, "%.*s", (int)smaller(end - *text, (int64_t)strcspn(*text, ".-")), *text);
  if (!named && read_number_name(&scope->plan->graph.picture, text, end, &value->term))
    return true;
  Image image = {0};
  if (named) {
    image = named->image;
    scope->plan->taken[named->maker] = true;
  } else if (!find_built_in(scope, name.text, &image, error)) {
    return false;
  }
  *text += strlen(named ? named->name : name.text);
  const size_t fields = (size_t)smaller(end - *text, (int64_t)strcspn(*text, "-"));
  const Image whole = image;
  if (!follow_fields(scope->plan, *text, fields, &image, error))
    return false;
  const bool is_map = whole.material && names_map(*text, fields);
  scope->reads_own_pixels |= !named && name.text[0] == 'v' && !is_map;
  *text += fields;
  formula->is_colour |= image.channels > 1;
  *value = value_of_image(formula, whole, image, !named);
  value->image = graph_copy(formula->graph, &image, sizeof image);
  return true;
}

// Returns a random key for hash(). The kernel takes it as a float, so a random exponent is added to
// the random mantissa, to give 2^29 different keys.
static double random_key(Random random) {
  const double mantissa = 1 + random_unit(&random);
  return ldexp(mantissa, (int)(random_bits(&random) % 64));
}

// Parses the formula once for each channel. All of one channel's nodes are added before the next
// channel's, so that a fused stage holds few values at once.
static bool add_channels(Formula *formula, Image *image, Error *error) {
  Scope *scope = formula->context;
  Value value;
  for (formula->channel = 0; formula->channel < (formula->is_colour ? 3 : 1); formula->channel++) {
    if (!formula_read(formula, (Term){0}, &value, error))
      return false;
    image->nodes[image->channels++] = term_node(formula->graph, value.term);
  }
  image->meaning = value.meaning;
  image->units = value.units;
  scope->only_named = value.image;
  // If no colour image decides the result's alpha, and the formula reads v, the result keeps the
  // alpha of v.
  const bool keeps_alpha = scope->reads_own_pixels && scope->current.channels == 4;
  if (!value_has_alpha(&value) && !(keeps_alpha && value.alpha_source == ALPHA_OF_NOTHING))
    return true;
  const Term plain = {keeps_alpha ? scope->current.nodes[3] : NULL, 1};
  formula->channel = GREY_CHANNEL;
  if (!formula_read(formula, plain, &value, error))
    return false;
  if (!value_has_alpha(&value))
    image->meaning.independent_alpha = scope->current.meaning.independent_alpha;
  for (int i = 0; i < 3; i++)
    image->nodes[i] = colour_node(*image, i);
  image->nodes[3] = term_node(formula->graph, value_has_alpha(&value) ? value.alpha : plain);
  image->channels = 4;
  return true;
}

static bool count_operations(Plan *plan, int count, Error *error) {
  plan->frame->operations += count;
  plan->called_operations += plan->frame->caller ? count : 0;
  if (plan->frame->operations > MAX_OPERATIONS)
    return refuse(error, "a job's formulas have at most %d operations, over all their channels",
                  MAX_OPERATIONS);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Scope scope = {plan, *image};
  Formula formula = {&plan->graph, options->text,
                     .key = random_key(plan_random(plan, options->layer)), .read_name = read_name,
                     .context = &scope};
  *image = (Image){0};
  if (!add_channels(&formula, image, error))
    return false;
  if (scope.only_named) {
    image->fields = scope.only_named->fields;
    image->material = scope.only_named->material;
    image->tile_ids = scope.only_named->tile_ids;
  } else if (scope.reads_own_pixels) {
    image->material = scope.current.material;
  }
  if (scope.reads_current) {
    image->fields = scope.current.fields;
    plan_take_current_image(plan);
  }
  return count_operations(plan, formula.operations, error);
}

static bool parse_formula(const Param *param, const char *text, void *value) {
  (void)param;
  *(const char **)value = text;
  return *text && strlen(text) <= MAX_FORMULA_BYTES;
}

static void describe_formula(const Param *param, Line *line) {
  (void)param;
  line_add(line, "a formula in quotes, of up to %d bytes", MAX_FORMULA_BYTES);
}

static const ParamType param_formula = {sizeof(const char *), parse_formula, describe_formula,
                                        .takes_any_word = true};

const Step step_math = {
    .name = "math",
    .role = STEP_GENERATOR,
    .summary = "Work out a formula at each pixel",
    .details =
        "v is the current image; a formula without it is a source. Other images and their fields "
        "go by name, as in wall, wall.id or v.r. x, y and z are the pixel's centre, from 0 to 1, "
        "and size.x, size.y and size.z count the pixels. "
        "There are pi, colours such as #c2b280, C's + - * / < <= > >= == != && || ! ?: and GLSL's "
        "abs sign min max clamp mix step smoothstep floor round fract mod sqrt pow exp log sin cos "
        "tan asin acos; and atan2(y, x), hypot(a, b), hash(a, b) for a seeded 0..1, rgb(r, g, b), "
        "rgba(r, g, b, a), hsv(h, s, v), and linear(a) and srgb(a), which convert colour. Colour "
        "is "
        "worked a channel at a time, except by dot, length, normalize, luma, hue and saturation. "
        "mean(a), lowest(a) and highest(a) cover the whole picture, and sample(a, x, y) or "
        "sample(a, x, y, z) reads it elsewhere. What is undefined, such as 1 / 0, is 0.",
    .example = "--math '0.5 + 0.5 * sin(2 * pi * (6 * x + 4 * v))' -o veins.png",
    .main = {"formula", &param_formula, offsetof(Options, text), .placeholder = "EXPR",
             .help = "What each pixel becomes"},
    .keys = (const Param[]){{"layer", &param_integer, offsetof(Options, layer), 0, UINT32_MAX,
                             .fallback = "0", .placeholder = "N",
                             .help = "Mixed with the seed, for hash"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
