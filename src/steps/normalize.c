// --normalize: stretches the picture's own range to 0..1.
#include "steps/levels.h"
#include "steps/steps.h"

static bool apply(Measurement *measurement, Means means, Error *error) {
  (void)means;
  Summary all = EMPTY_SUMMARY;
  for (int i = 0; i < measurement->image.channels; i++)
    summary_merge(&all, measurement->summaries[i]);
  if (!isfinite(all.min) || !isfinite(all.max))
    return fail(error,
                "--normalize: the picture has no finite range; clamp it first, with --levels");
  levels_set(measurement->context, all.min, all.max);
  return true;
}

static bool plan(Graph *graph, const void *options, Image *image, Error *error) {
  (void)options;
  (void)error;
  Image colour = *image;
  colour.channels = colour_channels(*image);
  graph_measure(
      graph, (Measurement){.image = colour, .apply = apply, .context = add_levels(graph, image)});
  return true;
}

const Step step_normalize = {
    .name = "normalize",
    .role = STEP_FILTER,
    .summary = "Stretch the picture's range to exactly 0..1",
    .details = "It measures the whole picture, whatever --region writes of it, so that pieces "
               "agree. One range serves red, green and blue, and alpha is left alone. A flat "
               "picture becomes 0.5.",
    .example = "--size 1009 --normalize -o height.r16",
    .plan = plan,
};
