// --nbody
#include <inttypes.h>

#include "io/names.h"
#include "steps/simulation/gravity.h"
#include "steps/steps.h"

enum { DEFAULT_BODIES = 8192 };

typedef struct {
  int64_t count, steps;
  double dt, softening, view;
  const char *start, *save;
} Options;

static bool read_bodies(Plan *plan, const Options *options, Bodies *bodies, Error *error) {
  if (format_of_path(options->start) != &format_npy)
    return refuse(error, "start=%s: must be galaxy, collision, cluster or a .npy file",
                  options->start);
  const Reading *reading =
      plan_read_image(plan, options, options->start, (ReadHint){.slices = 1}, error);
  if (!reading)
    return false;
  if (plan->dry_run)
    return true;
  const Raster *raster = reading->raster;
  if (!check_body_file(raster, error))
    return blame(error, "%s", reading->path);
  *bodies = (Bodies){raster->height, raster->samples};
  if (options->count != AUTO && options->count != bodies->count)
    return fail(error, "%s has %" PRId64 " bodies, and --nbody asks for %" PRId64, reading->path,
                bodies->count, options->count);
  return true;
}

static bool make_bodies(Plan *plan, const Options *options, const BodyPreset *preset,
                        Bodies *bodies, Error *error) {
  Graph *graph = &plan->graph;
  if (!preset->make && !read_bodies(plan, options, bodies, error))
    return false;
  if (plan->dry_run)
    return true;
  if (preset->make) {
    bodies->count = options->count == AUTO ? DEFAULT_BODIES : options->count;
    bodies->bodies = graph_copy(graph, NULL, (size_t)bodies->count * sizeof(Body));
  }
  bodies->looks = graph_copy(graph, NULL, (size_t)bodies->count * sizeof(Look));
  if (graph->exhausted)
    return fail_memory(error);
  Random random = random_start(plan->frame->seed, 0);
  if (preset->make)
    preset->make(*bodies, &random);
  else
    give_plain_looks(*bodies);
  return true;
}

static bool save_bodies(Graph *graph, const char *path, Image image, Error *error) {
  bool used[NAME_FIELDS] = {0};
  if (!find_name_fields(path, used, error))
    return false;
  if (format_of_path(path) != &format_npy || used[NAME_X] || used[NAME_Y] || used[NAME_SLICE])
    return refuse(error, "save=%s: must be one .npy file; its name may have {seed}", path);
  const Node *simulation = image.nodes[0]->inputs[0].node;
  graph_add_output(graph, (Output){.sink = SINK_ARRAY,
                                   .path = path,
                                   .encoding = {&format_npy, 32},
                                   .image = grey_image(simulation)});
  return true;
}

static double or_else(double value, double fallback) {
  return value == AUTO ? fallback : value;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const BodyPreset *preset = find_body_preset(options->start);
  GravitySettings settings = {.dt = or_else(options->dt, preset->dt),
                              .softening = or_else(options->softening, preset->softening)};
  if (!make_bodies(plan, options, preset, &settings.first, error))
    return false;
  settings.camera =
      (Camera){or_else(options->view, preset->make ? preset->view : fitting_view(settings.first)),
               graph->picture.seamless};
  settings.draws = !options->save || plan_result_may_be_used(plan);
  settings.steps = options->steps == AUTO ? preset->steps : options->steps;
  *image = add_gravity(graph, &settings);
  image->meaning.usage = USAGE_COLOUR;
  return options->save ? save_bodies(graph, options->save, *image, error) : true;
}

#define AT(field) offsetof(Options, field)

const Step step_nbody = {
    .name = "nbody",
    .role = STEP_SOURCE,
    .summary = "Let bodies fall together, and draw them as stars",
    .details =
        "Every body pulls every other, with G = 1. The picture is centred on the origin, with x "
        "rightward, y upward and z towards you. A body file is a NumPy array of shape (N, 7): x, "
        "y, z, vx, vy, vz and mass. Keys left on auto suit the start. It needs OpenGL.",
    .example = "--nbody 2048 start=collision -o collision.png",
    .main = {"count", &param_integer, AT(count), 1, MAX_BODIES, .fallback = "auto",
             .placeholder = "COUNT", .help = "How many bodies; auto is 8192, or a file's"},
    .keys =
        (const Param[]){
            {"start", &param_input, AT(start), .choices = body_preset_names, .fallback = "galaxy",
             .placeholder = "PRESET|FILE", .help = "galaxy, collision, cluster, or a body file"},
            {"steps", &param_integer, AT(steps), 0, MAX_SIMULATION_STEPS, .fallback = "auto",
             .placeholder = "N", .help = "How long it runs"},
            {"dt", &param_real, AT(dt), 1e-12, 1e12, .fallback = "auto", .placeholder = "T",
             .help = "The time step"},
            {"softening", &param_real, AT(softening), 0, 1e12, .fallback = "auto",
             .placeholder = "S", .help = "Bodies closer than this pull less"},
            {"view", &param_real, AT(view), 1e-12, 1e12, .fallback = "auto", .placeholder = "W",
             .help = "The width of space across the picture's shorter side"},
            {"save", &param_file, AT(save), .placeholder = "FILE",
             .help = "Write the last bodies as a body file, in their first order"},
            {0},
        },
    .options_size = sizeof(Options),
    .output_key = "save",
    .add_nodes = add_nodes,
};
