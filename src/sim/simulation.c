#include "sim/simulation.h"

#include <inttypes.h>

#include "gl/surface.h"
#include "os/clock.h"

enum { PACED_MS = 20, PACED_TURNS = 64 }; // Whichever comes first.
enum { TEXEL_BYTES = 16, INPUT_BYTES = 4 };
#define UNSTATED_MEMORY (INT64_C(4) << 30) // For a driver that does not tell.
#define FLAT_RANGE 1e-4

typedef struct {
  Simulation simulation;
  const Picture *picture;
} Plan;

// Keeps the device's queue short, so that progress is true and an interrupt is felt at once.
static void run_until(Lab *lab, const Simulation *simulation, void *state, int64_t *done,
                      int64_t end) {
  double paced_ms = clock_ms();
  for (int64_t turn = 1; *done < end && !lab->failed; turn++) {
    *done += simulation->model->advance(lab, state, end - *done);
    if (turn % PACED_TURNS != 0 && clock_ms() - paced_ms < PACED_MS && *done < end)
      continue;
    gl_pace(lab->render->gl);
    lab->render->advance(lab->render, (double)*done / (double)simulation->steps);
    paced_ms = clock_ms();
  }
}

static bool render(const Render *render, Error *error) {
  const Plan *plan = render->pass->data;
  const Simulation *simulation = &plan->simulation;
  const int64_t slices = plan->picture->slices;
  Lab lab = {.render = render, .error = error};
  const Field picture =
      slices > 1 ? lab_picture_field(&lab, TEXELS_VEC4)
                 : (Field){render->target, (int)render->rect.width, (int)render->rect.height};
  void *state = lab_memory(&lab, 1, simulation->model->state_size);
  if (state)
    simulation->model->start(&lab, state, simulation->settings);
  for (int64_t slice = 0, done = 0; slice < slices && !lab.failed; slice++) {
    run_until(&lab, simulation, state, &done, simulation->steps * (slice + 1) / slices);
    simulation->model->show(&lab, state, picture);
    if (slices > 1 && !lab.failed)
      gl_copy(render->gl, picture.texture, render->rect, render->target,
              atlas_cell(plan->picture, slice), false);
  }
  lab_close(&lab);
  return !lab.failed || blame(error, "%s", simulation->model->name);
}

static bool check_room(Measurement *measurement, Means means, Error *error) {
  const Plan *plan = measurement->context;
  const Picture *picture = plan->picture;
  const Model *model = plan->simulation.model;
  const GlInfo *gl = gl_info(means.gl);
  const Rect atlas = atlas_rect(picture);
  if (larger(atlas.width, atlas.height) > gl->max_side)
    return refuse(error,
                  "%s: it needs %" PRId64 "x%" PRId64
                  " pixels at once%s, and the device's images end at %d a side",
                  model->name, atlas.width, atlas.height,
                  picture->slices > 1 ? ", with all the slices" : "", gl->max_side);
  const int64_t memory = gl->memory ? gl->memory / 4 * 3 : UNSTATED_MEMORY;
  const int64_t most =
      memory / (model->pixel_bytes + plan->simulation.pass.input_count * INPUT_BYTES +
                (picture->slices + 1) * TEXEL_BYTES);
  return picture->size.width * picture->size.height <= most ||
         refuse(error,
                "%s: the picture is too large for the device, whose limit here is %" PRId64
                " pixels, or %.0f a side",
                model->name, most, floor(sqrt((double)most)));
}

static bool examine(Measurement *measurement, Means means, Error *error) {
  (void)means;
  const Plan *plan = measurement->context;
  bool flat = true;
  for (int i = 0; i < measurement->image.channels; i++) {
    const Summary *range = &measurement->summaries[i];
    if (!isfinite(range->min) || !isfinite(range->max))
      return fail_blown_up(error) || blame(error, "%s", plan->simulation.model->name);
    flat &= range->max - range->min < FLAT_RANGE;
  }
  measurement->flat_step = flat ? plan->simulation.model->name : NULL;
  return true;
}

// Measuring the last moment is also what makes the simulation run, while the sweep is at slice 0.
Image add_simulation(Graph *graph, Simulation simulation) {
  static const Kernel kernel = {.render = render, .rgba = true};
  Plan *plan = graph_keep(graph, &(Plan){simulation, &graph->picture}, sizeof(Plan));
  Pass pass = simulation.pass;
  pass.kernel = &kernel;
  pass.data = plan;
  pass.whole = pass.every_slice = true;
  pass.bound = INFINITY;
  const Image image = add_drawn_image(graph, pass, simulation.channels);
  graph_measure(graph, (Measurement){.image = last_slice(graph, image),
                                     .simulates = true,
                                     .prepare = check_room,
                                     .apply = examine,
                                     .context = plan});
  return image;
}
