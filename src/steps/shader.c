// --shader
#include "graph/planes.h"
#include "shader/passes.h"
#include "steps/steps.h"

#include "graph/lattice.h"

enum { MAX_ASSIGNMENTS = 256, SETTLING_STEPS = 100000 };

typedef struct {
  const char *path, *mask;
  double time[2];
  int64_t steps;
  int until, channels;
  const char *uniforms[MAX_ASSIGNMENTS]; // As typed.
  int uniform_count;
} Options;

static bool read_numbers(Graph *graph, const char *text, Assignment *assignment, Error *error) {
  double values[MAX_UNIFORM_VALUES];
  bool good = true;
  do {
    const size_t truth = !strncmp(text, "true", 4) ? 4 : !strncmp(text, "false", 5) ? 5 : 0;
    good = assignment->count < MAX_UNIFORM_VALUES;
    if (good && truth)
      values[assignment->count++] = *text == 't';
    good = good && (truth || read_real(&text, -MAX_VALUE, MAX_VALUE, &values[assignment->count++]));
    text += truth;
  } while (good && read_mark(&text, ','));
  assignment->values = graph_keep(graph, values, (size_t)assignment->count * sizeof(double));
  return (good && !*text) ||
         refuse(error,
                "%s must be numbers with commas between them, true, false or an image's name",
                assignment->name);
}

static bool read_assignment(Graph *graph, const char *text, Pass *pass, Assignment *assignment,
                            Error *error) {
  static const char prefix[] = "uniform.";
  text += strncmp(text, prefix, sizeof prefix - 1) == 0 ? sizeof prefix - 1 : 0;
  const char *value = strchr(text, '=') + 1;
  assignment->name = arena_text(&graph->arena, text, (size_t)(value - 1 - text));
  if (!assignment->name)
    return fail_memory(error);
  if (!*value || value[name_length(value)] || !strcmp(value, "true") || !strcmp(value, "false"))
    return read_numbers(graph, value, assignment, error);
  Image image;
  return take_image(graph, value, &image, error) &&
         add_shader_input(graph, pass, image, &assignment->input, error);
}

static bool read_assignments(Graph *graph, const Options *options, ShaderRun *run, Pass *pass,
                             Error *error) {
  Assignment *assignments =
      graph_keep(graph, NULL, (size_t)options->uniform_count * sizeof(Assignment));
  if (!assignments)
    return fail_memory(error);
  run->assignments = assignments;
  for (; run->assignment_count < options->uniform_count; run->assignment_count++) {
    Assignment *assignment = &assignments[run->assignment_count];
    if (!read_assignment(graph, options->uniforms[run->assignment_count], pass, assignment, error))
      return false;
    // That image takes the current one's place, and feedback starts from it.
    if (assignment->count == 0 && run->shader.current &&
        strcmp(assignment->name, run->shader.current) == 0)
      run->current_input = assignment->input;
  }
  return true;
}

static bool note_files(Graph *graph, const Code *code, Error *error) {
  for (size_t i = 0; i < code->files.size / sizeof(const char *); i++)
    if (!graph_note_reading(graph, NULL, ((const char *const *)code->files.data)[i], error))
      return false;
  return true;
}

static bool load(Graph *graph, const char *path, Shader *shader, Error *error) {

  const bool loaded = shader_load(shader, path, &graph->arena, error);
  if (!note_files(graph, &shader->code, error) || !note_files(graph, &shader->vertex, error))
    return false;
  // A file that cannot be read fails its own job when that starts, and not the whole batch.
  if (!loaded) {
    shader->current = "";
    return graph->rehearsal;
  }
  for (int i = 0; i < shader->isf.input_count; i++) {
    IsfInput *input = &shader->isf.inputs[i];
    Reading *reading = input->path ? graph_note_reading(graph, input, input->path, error) : NULL;
    if (input->path &&
        !(reading && (graph->rehearsal ||
                      raster_read(input->path, (RawHint){.slices = 1}, &reading->raster, error))))
      return false;
    input->raster = reading ? &reading->raster : NULL;
  }
  return true;
}

static bool connect_images(Graph *graph, const Options *options, Image current, ShaderRun *run,
                           Pass *pass, Error *error) {
  const Isf *isf = &run->shader.isf;
  const bool buffered = isf->pass_count > 0 && isf->passes[isf->pass_count - 1].target;
  if (options->mask && buffered)
    return refuse(error, "mask= needs a shader whose last pass has no TARGET");
  Image mask;
  if (!read_assignments(graph, options, run, pass, error) ||
      (options->mask && !(take_image(graph, options->mask, &mask, error) &&
                          add_shader_input(graph, pass, grey_image(luma_plane(graph, mask)),
                                           &run->mask_input, error))))
    return false;
  if (run->current_input == NO_INPUT && (run->shader.current || options->mask || run->settles)) {
    graph->taken[current.maker] = true;
    if (!add_shader_input(graph, pass, current, &run->current_input, error))
      return false;
  }
  if (graph->implied_noise && graph->noises == 1 && !graph->taken[0] && !graph->names)
    graph->noises = 0; // The shader is a source, so that noise was never there.
  pass->whole |= run->steps > 1 || isf->pass_count > 1 || buffered || run->shader.vertex.files.size;
  return true;
}

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  static const int channel_counts[] = {0, 1, 3, 4};
  const Options *options = step_options;
  const Picture *picture = &graph->picture;
  Pass pass;
  ShaderRun *run = new_shader_run(graph, &pass, error);
  if (!run)
    return false;
  memcpy(run->time, options->time, sizeof run->time);
  run->steps = options->steps != AUTO ? options->steps : options->until ? SETTLING_STEPS : 1;
  run->settles = options->until;
  run->channels = channel_counts[options->channels];
  if (!load(graph, options->path, &run->shader, error) ||
      !connect_images(graph, options, *image, run, &pass, error))
    return false;

  if (run->channels == 0)
    run->channels = run->shader.dialect == DIALECT_SHADERTOY ? 3 : 4;
  if (shader_uses_noise(&run->shader)) {
    Random random = random_start((uint32_t)picture->seed, UINT32_MAX);
    run->tables[0] = white_table(graph, &random, ON_CIRCLE, 1);
    run->tables[1] = white_table(graph, &random, IN_CUBE, 0.5);
  }
  *image = add_drawn_image(graph, pass, run->channels);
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
    .plan = plan,
};
