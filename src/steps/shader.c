// --shader
#include "steps/shader/shader.h"
#include "steps/steps.h"

#include "steps/noise/lattice.h"

enum { MAX_ASSIGNMENTS = 256, SETTLING_STEPS = 100000 };
#define PASS_COST 50.0 // A guess, as a node's cost.

typedef struct {
  const char *path, *mask;
  double time[2];
  int64_t steps;
  int until, channels;
  const char *uniforms[MAX_ASSIGNMENTS]; // As typed.
  int uniform_count;
} Options;

// A number, true or false.
static bool read_value(const char **text, double *value) {
  static const char *const truths[] = {"false", "true"};
  for (int i = 0; i < COUNT(truths); i++)
    if (strncmp(*text, truths[i], strlen(truths[i])) == 0) {
      *text += strlen(truths[i]);
      *value = i;
      return true;
    }
  return read_real(text, -MAX_VALUE, MAX_VALUE, value);
}

static bool read_numbers(Graph *graph, const char *text, Assignment *assignment, Error *error) {
  double values[MAX_UNIFORM_VALUES];
  while (assignment->count < MAX_UNIFORM_VALUES && read_value(&text, &values[assignment->count])) {
    assignment->count++;
    if (!*text) {
      assignment->values = graph_copy(graph, values, (size_t)assignment->count * sizeof(double));
      return true;
    }
    if (!read_mark(&text, ','))
      break;
  }
  return refuse(error,
                "%s must be numbers with commas between them, true, false or an image's name",
                assignment->name);
}

// Gives the shader's node the image as RGBA, and says which of its inputs that is.
static bool add_image(Graph *graph, Node *node, Image image, int *input, Error *error) {
  static const Operation merge = {
      .name = "merge", .kind = NODE_LOCAL, .cost = 0.5, .shader = "merge.glsl"};
  if (node->input_count == MAX_INPUTS)
    return refuse(error, "a shader reads at most %d images", MAX_INPUTS);
  Node rgba = {&merge, .channels = 4};
  for (int i = 0; i < 3; i++)
    add_input(&rgba, colour_node(image, i));
  add_input(&rgba, alpha_node(graph, image));
  *input = add_input(node, graph_add(graph, rgba));
  return true;
}

static bool read_assignment(Plan *plan, const char *text, Node *node, Assignment *assignment,
                            Error *error) {
  static const char prefix[] = "uniform.";
  text += strncmp(text, prefix, sizeof prefix - 1) == 0 ? sizeof prefix - 1 : 0;
  const char *value = strchr(text, '=') + 1;
  assignment->name = arena_text(&plan->graph.arena, text, (size_t)(value - 1 - text));
  if (!assignment->name)
    return fail_memory(error);
  if (!*value || value[name_length(value)] || !strcmp(value, "true") || !strcmp(value, "false"))
    return read_numbers(&plan->graph, value, assignment, error);
  Image image;
  if (!plan_take_image(plan, value, &image, error))
    return false;
  return add_image(&plan->graph, node, image, &assignment->input, error);
}

static bool read_assignments(Plan *plan, const Options *options, ShaderUse *use, Node *node,
                             Error *error) {
  Assignment *assignments =
      graph_copy(&plan->graph, NULL, (size_t)options->uniform_count * sizeof(Assignment));
  if (!assignments)
    return fail_memory(error);
  use->assignments = assignments;
  for (; use->assignment_count < options->uniform_count; use->assignment_count++) {
    Assignment *assignment = &assignments[use->assignment_count];
    if (!read_assignment(plan, options->uniforms[use->assignment_count], node, assignment, error))
      return false;
    // That image takes the current one's place, and feedback starts from it.
    if (assignment->count == 0 && use->shader.current &&
        strcmp(assignment->name, use->shader.current) == 0)
      use->current_input = assignment->input;
  }
  return true;
}

// `name` is that of the first file, as the command gave it; may be NULL.
static bool note_files(Plan *plan, const char *name, const Code *code, Error *error) {
  const char *const *paths = (const char *const *)code->files.data;
  for (size_t i = 0; i < code->files.size / sizeof *paths; i++)
    if (!plan_note_text(plan, i == 0 && name ? name : paths[i], paths[i], error))
      return false;
  return true;
}

static void free_shader(void *shader) {
  shader_free(shader);
}

static bool load(Plan *plan, const char *name, Shader *shader, Error *error) {
  const char *path = plan_input_path(plan, name, error);
  plan_on_free(plan, free_shader, shader);
  if (!path || plan->graph.exhausted)
    return fail_memory(error);
  const bool loaded = shader_load(shader, path, &plan->graph.arena, error);
  if (!loaded) {
    plan_postpone(plan, error);
    shader->current = ""; // It may have read the current image, so the step before is no fault.
  }
  if (!note_files(plan, name, &shader->code, error) ||
      !note_files(plan, NULL, &shader->vertex, error))
    return false;
  for (int i = 0; loaded && i < shader->isf.input_count; i++) {
    IsfInput *input = &shader->isf.inputs[i];
    if (!input->path)
      continue;
    const Reading *reading =
        plan_read_image(plan, input, input->path, (RawHint){.slices = 1}, error);
    if (!reading)
      return false;
    input->raster = reading->raster;
  }
  return true;
}

static bool ends_in_buffer(const Isf *isf) {
  return isf->pass_count > 0 && isf->passes[isf->pass_count - 1].target;
}

static bool add_mask(Plan *plan, const char *name, ShaderUse *use, Node *node, Error *error) {
  Image mask;
  if (!plan_take_image(plan, name, &mask, error))
    return false;
  return add_image(&plan->graph, node, grey_image(luma_node(&plan->graph, mask)), &use->mask_input,
                   error);
}

static bool connect_images(Plan *plan, const Options *options, Image current, ShaderUse *use,
                           Node *node, Error *error) {
  if (options->mask && ends_in_buffer(&use->shader.isf))
    return refuse(error, "mask= needs a shader whose last pass has no TARGET");
  if (!read_assignments(plan, options, use, node, error))
    return false;
  if (options->mask && !add_mask(plan, options->mask, use, node, error))
    return false;
  if (use->current_input == NO_INPUT && (use->shader.current || options->mask || use->settles)) {
    plan_take_current_image(plan);
    if (!add_image(&plan->graph, node, current, &use->current_input, error))
      return false;
  }
  if (plan->job->implied_noise && plan->noises == 1 && !plan->taken[0] && !plan->names) {
    plan->noises = 0; // The shader is a source, so that noise was never there.
    plan->notices = NULL;
  }
  return true;
}

// A shader that reads nothing, not even its own pixels, can be drawn in pieces.
static bool reads_pixels(const ShaderUse *use, const Node *node) {
  const Shader *shader = &use->shader;
  return node->input_count > 0 || use->steps > 1 || shader->isf.pass_count > 1 ||
         ends_in_buffer(&shader->isf) || shader->vertex.files.size > 0;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Operation in_pieces = {
      .name = "shader", .kind = NODE_LOCAL, .render = shader_render};
  static const Operation at_once = {.name = "shader", .kind = NODE_GATHER, .render = shader_render};
  static const int channel_counts[] = {0, 1, 3, 4};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const ShaderUse settings = {.picture = &graph->picture,
                              .current_input = NO_INPUT,
                              .mask_input = NO_INPUT,
                              .time = {options->time[0], options->time[1]},
                              .steps = options->steps != AUTO ? options->steps
                                       : options->until       ? SETTLING_STEPS
                                                              : 1,
                              .settles = options->until,
                              .channels = channel_counts[options->channels]};
  ShaderUse *use = graph_copy(graph, &settings, sizeof settings);
  if (!use)
    return fail_memory(error);
  Node node = {
      .data = use, .channels = 4, .cost = PASS_COST * (double)use->steps, .bound = INFINITY};
  if (!load(plan, options->path, &use->shader, error) ||
      !connect_images(plan, options, *image, use, &node, error))
    return false;

  if (use->channels == 0)
    use->channels = use->shader.dialect == DIALECT_SHADERTOY ? 3 : 4;
  if (!plan->dry_run && shader_uses_noise(&use->shader)) {
    Random random = random_start((uint32_t)graph->picture.seed, UINT32_MAX);
    use->tables[0] = white_table(plan, &random, ON_CIRCLE, 1);
    use->tables[1] = white_table(plan, &random, IN_CUBE, 0.5);
  }
  node.operation = reads_pixels(use, &node) ? &at_once : &in_pieces;
  // It samples a copy of each input, and draws into one or two results.
  node.render_bytes = (node.input_count + (use->steps > 1 ? 2 : 1)) * (int)sizeof(vec4);
  *image = split_channels(graph, graph_add(graph, node), use->channels, NULL);
  return true;
}

static bool other_key(void *step_options, const char *text, Error *error) {
  Options *options = step_options;
  if (options->uniform_count == MAX_ASSIGNMENTS)
    return refuse(error, "a step sets at most %d uniforms", MAX_ASSIGNMENTS);
  options->uniforms[options->uniform_count++] = text;
  return true;
}

static bool parse_time(const Param *param, const char *text, void *value) {
  (void)param;
  double *time = value;
  // Reading "1..2" from its start would take the first dot for a decimal point.
  const char *dots = strstr(text, ".."), *last = dots ? dots + 2 : text;
  Line first = {0};
  line_add(&first, "%.*s", (int)(dots ? (size_t)(dots - text) : strlen(text)), text);
  const char *next = first.text;
  return read_real(&next, -1e9, 1e9, &time[0]) && !*next && read_real(&last, -1e9, 1e9, &time[1]) &&
         !*last;
}

static void describe_time(const Param *param, Line *line) {
  (void)param;
  line_add(line, "a number of seconds, or a range as in 0..2.5");
}

static const ParamType param_time = {sizeof(double[2]), parse_time, describe_time};

#define AT(field) offsetof(Options, field)

const Step step_shader = {
    .name = "shader",
    .role = STEP_BUILDER,
    .summary = "Run your own GLSL, or a Shadertoy, Book of Shaders or ISF file",
    .details =
        "A native file defines vec4 kernel(ivec2 pixel). Any other name=value sets a uniform, "
        "to numbers with commas between them or to an image's name, and uniform.NAME= does so "
        "even where NAME is a key. --help FILE lists a shader's uniforms. A shader is code: run "
        "only those that you trust.",
    .example = "--shader examples/shaders/add.glsl amount=0.25 channels=1 -o sum.csv",
    .main = {"file", &param_input, AT(path), .placeholder = "FILE", .help = "The shader"},
    .keys =
        (const Param[]){
            {"time", &param_time, AT(time), .fallback = "0", .placeholder = "T|A..B",
             .help = "A range is spread over the slices, and stops one short of B"},
            {"steps", &param_integer, AT(steps), 1, 1e9, .fallback = "auto", .placeholder = "N",
             .help =
                 "Passes, each reading the one before; auto is 1, or a cap of 100000 with until"},
            {"until", &param_choice, AT(until), CHOICES("end", "settled"), .fallback = "end",
             .help = "Run all the steps, or stop once a pass changes no pixel"},
            {"mask", &param_name, AT(mask), .placeholder = "NAME",
             .help = "Run only where this image is at least 0.5"},
            {"channels", &param_choice, AT(channels), CHOICES("auto", "1", "3", "4"),
             .fallback = "auto", .help = "Keep the first that many; auto is 4, or 3 for Shadertoy"},
            {0},
        },
    .other_key = other_key,
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
