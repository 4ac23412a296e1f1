// --displace
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "displace.glsl"

typedef struct {
  double pixels;
  const char *by;
} Options;

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  static const Kernel kernel = {FORMULA_KERNEL(displace, Displace), .costly = true};
  const Options *options = step_options;
  Image by;
  if (!take_image(graph, options->by, &by, error))
    return false;
  const Displace *params = graph_keep(graph, &(Displace){(float)options->pixels}, sizeof(Displace));
  const int reach = (int)ceil(fabs(options->pixels)) + 1;
  for (int *plane = image->planes; plane < image->planes + image->channels; plane++)
    *plane = graph_add(
        graph,
        (Pass){.kernel = &kernel,
               .params = params,
               .input_count = 3,
               .inputs = {{*plane, reach, reach}, {colour_plane(by, 0)}, {colour_plane(by, 1)}}});
  return true;
}

const Step step_displace = {
    .name = "displace",
    .role = STEP_FILTER,
    .summary = "Push pixels around by a named image",
    .details = "Each pixel is read (2v - 1) x PIXELS away, with bilinear interpolation, where v is "
               "the named image clamped to 0..1: red rightward and green downward. A grey image "
               "moves pixels along the diagonal.",
    .example = "--noise --as x --noise --as y --pack x,y,0 --as flow --noise cellular --displace "
               "40 by=flow -o swirl.png",
    .main = {"pixels", &param_real, offsetof(Options, pixels), -4096, 4096, .placeholder = "PIXELS",
             .help = "How far the value 1 reads"},
    .keys = (const Param[]){{"by", &param_name, offsetof(Options, by), .placeholder = "NAME",
                             .help = "The image of offsets", .required = true},
                            {0}},
    .options_size = sizeof(Options),
    .plan = plan,
};
