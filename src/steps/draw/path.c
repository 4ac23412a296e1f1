// --path
#include "steps/draw/path_data.h"
#include "steps/draw/rasteriser.h"
#include "steps/steps.h"

typedef struct {
  const char *data;
  double stroke, view[2];
  int rule;
} Options;

// Whether each contour only goes to a point and straight back.
static bool has_only_lines(const Outline *outline) {
  const Segment *segments = (const Segment *)outline->segments.data;
  for (int i = 0; i < outline_count(outline); i += 2)
    if (i + 1 == outline_count(outline) || segments[i + 1].to.x != segments[i].from.x ||
        segments[i + 1].to.y != segments[i].from.y)
      return false;
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  const Picture *picture = &plan->graph.picture;
  const Paint paint = {options->stroke * (double)picture->size.width / 2, options->rule};
  if (options->rule && paint.radius > 0)
    return refuse(error, "rule is for a filled path, and stroke= draws a line");
  Outline outline = {.closes = paint.radius == 0};
  const bool good =
      read_path_data(options->data, options->view, picture->size, &outline, error) &&
      check_outline(picture, &outline, paint,
                    "coordinates run from 0 to 1, unless view= gives the size of an SVG's viewBox",
                    error);
  if (good && outline.closes && has_only_lines(&outline))
    plan_notice(plan, NOTICE_WARNING, "the path encloses nothing; add stroke=WIDTH to draw a line");
  if (good)
    *image = grey_image(outline_node(&plan->graph, &outline, paint));
  buffer_free(&outline.segments);
  return good;
}

#define AT(field) offsetof(Options, field)

const Step step_path = {
    .name = "path",
    .role = STEP_SOURCE,
    .summary = "Draw an SVG path: 1 inside and 0 outside",
    .details =
        "It takes every command of SVG's path data, with coordinates from 0 to 1 across and "
        "down the picture. Edges are antialiased, and in a seamless picture the path goes on "
        "across the wrap.",
    .example = "--path M.5,.95C.1,.6,.3,.3,.5,.05C.7,.3,.9,.6,.5,.95 -o leaf.png",
    .main = {"data", &param_text, AT(data), .placeholder = "DATA", .help = "In quotes"},
    .keys =
        (const Param[]){
            {"stroke", &param_widths, AT(stroke), 0, 1, .fallback = "0", .placeholder = "WIDTH",
             .help = "Draw a line this wide, in picture widths and with round ends; 0 fills"},
            {"rule", &param_choice, AT(rule), CHOICES("nonzero", "evenodd"), .fallback = "nonzero",
             .help = "As SVG's fill-rule: evenodd makes a hole of every overlap"},
            {"view", &param_scale, AT(view), 1e-6, 1e9, .fallback = "1", .placeholder = "W[xH]",
             .help = "The coordinates of the picture's far corner, as in an SVG's viewBox"},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
