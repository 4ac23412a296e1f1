// --shader
#include "steps/shader/assign.h"
#include "steps/steps.h"

#include "steps/noise/lattice.h"

enum { MAX_ASSIGNMENTS = 256, SETTLING_STEPS = 100000 };
#define PASS_COST 50.0 // A guess, in the unit of a node's cost.

typedef struct {
  const char *path, *mask, *include;
  Range time;
  int64_t steps;
  int until, channels;
  AssignmentWord uniforms[MAX_ASSIGNMENTS];
  int uniform_count;
} Options;

static void free_shader(void *shader) {
  shader_free(shader);
}

static bool load(Plan *plan, const Options *options, Shader *shader, Error *error) {
  const char *path = plan_input_path(plan, options->path, error);
  plan_on_free(plan, free_shader, shader);
  if (!path || plan->graph.exhausted)
    return fail_memory(error);
  const CodeLoader loader = {&plan->graph.arena, options->include, plan->job->storage};
  if (!shader_load(shader, path, loader, error)) {
    plan_postpone(plan, error);
    // The shader might read the current image, so do not report that as unused.
    shader->current = "";
    shader->pipeline.bindings = NULL;
  }
  for (const SourceFile *file = shader->files; file; file = file->next)
    if (!plan_note_text(plan, file == shader->files ? options->path : file->path, file->path,
                        error))
      return false;
  return true;
}

static bool add_mask(Plan *plan, const char *name, ShaderUse *use, Node *node, Error *error) {
  Image mask;
  if (!plan_take_image(plan, name, &mask, error))
    return false;
  return shader_add_image(&plan->graph, node, grey_image(luma_node(&plan->graph, mask)),
                          &use->mask_input, error);
}

static bool connect_images(Plan *plan, const Options *options, Image *current, ShaderUse *use,
                           Node *node, Error *error) {
  if (options->mask && pipeline_ends_in_buffer(&use->shader.pipeline))
    return refuse(error, "mask= needs a shader whose last pass has no TARGET");
  if (!shader_read_assignments(plan, options->uniforms, options->uniform_count, use, node, error))
    return false;
  if (options->mask && !add_mask(plan, options->mask, use, node, error))
    return false;
  if (use->current_input == NO_INPUT &&
      (shader_reads_current(use) || options->mask || use->settles)) {
    if (!plan_need_image(plan, current, error))
      return false;
    plan_take_current_image(plan);
    return shader_add_image(&plan->graph, node, *current, &use->current_input, error);
  }
  return true;
}

// A shader that reads no pixels, not even its own, can be drawn in pieces.
static bool reads_pixels(const ShaderUse *use, const Node *node) {
  const Shader *shader = &use->shader;
  return node->input_count > 0 || use->steps > 1 || shader->pipeline.pass_count > 1 ||
         shader->pipeline.buffer_count > 0 || shader->vertex.lines.size > 0;
}

static void warn_of_omissions(Plan *plan, const ShaderUse *use) {
  if (use->shader.warning)
    plan_notice(plan, NOTICE_WARNING, "%s", use->shader.warning);
  const char *unset = viewer_unset_scene_uniform(use);
  if (unset)
    plan_notice(plan, NOTICE_WARNING,
                "there is no 3D scene as in glslViewer, so %s is 0 unless you give %s=", unset,
                unset);
}

// A filter keeps the colour space of a colour or linear input. A source in any dialect but the
// native one draws for a screen, so its result is sRGB. Anything else is data.
static Meaning result_meaning(const ShaderUse *use, const Node *node, Image current) {
  if (use->channels > 1 && use->current_input != NO_INPUT && shader_reads_current(use) &&
      usage_is_light(current.meaning.usage))
    return current.meaning;
  const bool is_picture =
      use->channels > 1 && node->input_count == 0 && use->shader.dialect != DIALECT_NATIVE;
  return (Meaning){is_picture ? USAGE_COLOUR : USAGE_DATA};
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Kernel in_pieces = {
      .name = "shader", .kind = NODE_LOCAL, .algorithm = shader_render, .needs = NEEDS_OPENGL};
  static const Kernel at_once = {
      .name = "shader", .kind = NODE_GATHER, .algorithm = shader_render, .needs = NEEDS_OPENGL};
  static const int channel_counts[] = {0, 1, 3, 4};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const ShaderUse settings = {.picture = &graph->picture,
                              .seed = plan->frame->seed,
                              .current_input = NO_INPUT,
                              .mask_input = NO_INPUT,
                              .time = {options->time.from, options->time.to},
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
  if (!load(plan, options, &use->shader, error) ||
      !connect_images(plan, options, image, use, &node, error))
    return false;

  warn_of_omissions(plan, use);
  if (use->channels == 0)
    use->channels = use->shader.dialect == DIALECT_SHADERTOY ? 3 : 4;
  if (!plan->dry_run && shader_uses_noise(&use->shader)) {
    Random random = random_start(plan->frame->seed, UINT32_MAX);
    use->tables[0] = white_table(plan, &random, ON_CIRCLE, 1);
    use->tables[1] = white_table(plan, &random, IN_CUBE, 0.5);
  }
  node.kernel = reads_pixels(use, &node) ? &at_once : &in_pieces;
  // The renderer holds a copy of each input, one or two results, and two textures for each buffer.
  // ISF's buffers are not counted, since they have their own sizes and are mostly far smaller.
  const int buffers = use->shader.dialect == DIALECT_ISF ? 0 : use->shader.pipeline.buffer_count;
  node.gpu_scratch =
      (node.input_count + (use->steps > 1 ? 2 : 1) + 2 * buffers) * (int)sizeof(vec4);
  const Meaning meaning = result_meaning(use, &node, *image);
  *image = split_channels(graph, graph_add(graph, node), use->channels, NULL);
  image->meaning = meaning;
  return true;
}

static bool other_key(void *step_options, const char *text, const char *recipe, Error *error) {
  Options *options = step_options;
  if (options->uniform_count == MAX_ASSIGNMENTS)
    return refuse(error, "a step sets at most %d uniforms", MAX_ASSIGNMENTS);
  options->uniforms[options->uniform_count++] = (AssignmentWord){text, recipe};
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_shader = {
    .name = "shader",
    .role = STEP_GENERATOR,
    .summary = "Run your own GLSL, or a Shadertoy, glslViewer or ISF file",
    .details =
        "A native file defines vec4 kernel(ivec2 pixel). A Shadertoy export is JSON, and each step "
        "is a frame. Any other name=value sets a uniform, "
        "to numbers with commas between them, to an image's name or to a file, and uniform.NAME= "
        "does so "
        "even where NAME is a key. --help FILE lists a shader's uniforms. A shader is code: run "
        "only those that you trust.",
    .example = "--shader examples/shaders/add.glsl amount=0.25 channels=1 -o sum.csv",
    .main = {"file", &param_input, AT(path), .placeholder = "FILE", .help = "The shader"},
    .keys =
        (const Param[]){
            {"time", &param_range, AT(time), -1e9, 1e9, .fallback = "0", .placeholder = "T|A..B",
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
            {"include", &param_input, AT(include), .placeholder = "FOLDER",
             .help = "Where to look for what an #include does not find beside its file"},
            {0},
        },
    .other_key = other_key,
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
