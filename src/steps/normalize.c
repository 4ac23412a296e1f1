// --normalize: stretches the picture's own range to 0..1.
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "levels.glsl"

static const Kernel levels_kernel = {
    .shader = "levels.glsl",
    .cpu = CPU_LEVELS(levels),
    .params_size = sizeof(Levels),
};

static Levels levels_between(float low, float high) {
  const double range = (double)high - low;
  const float magnitude = fabs(range) > 0x1p100 ? 0x1p-64f : fabs(range) < 0x1p-60 ? 0x1p64f : 1;
  const float prescale = range < 0 ? -magnitude : magnitude;
  return (Levels){.prescale = prescale,
                  .low = low * prescale,
                  .high = high * prescale,
                  .scale = range == 0 ? 0 : (float)(1 / (range * prescale))};
}

static bool apply(const Measurement *measurement, Error *error) {
  Summary all = EMPTY_SUMMARY;
  for (int i = 0; i < measurement->image.channels; i++)
    summary_merge(&all, measurement->summaries[i]);
  if (!isfinite(all.min) || !isfinite(all.max))
    return fail(error, "--normalize: the picture has no finite range");
  *(Levels *)measurement->context = levels_between(all.min, all.max);
  return true;
}

static bool plan(Graph *graph, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  Levels *levels = graph_keep(graph, NULL, sizeof(Levels));
  Image colour = *image;
  colour.channels = colour_channels(*image);
  graph_measure(graph, (Measurement){.image = colour, .apply = apply, .context = levels});
  for (int i = 0; i < colour.channels; i++)
    image->planes[i] = graph_add(graph, (Pass){.kernel = &levels_kernel,
                                               .params = levels,
                                               .input_count = 1,
                                               .inputs = {{.plane = image->planes[i]}}});
  return true;
}

const Step step_normalize = {
    .name = "normalize",
    .role = STEP_FILTER,
    .summary = "Stretch the picture's range to exactly 0..1",
    .details = "It measures the whole picture, whatever --region writes of it, so that pieces "
               "agree. A flat picture becomes 0.5.",
    .example = "--size 1009 --normalize -o height.r16",
    .plan = plan,
};
