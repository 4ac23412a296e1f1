// --input
#include "steps/files/input.h"

#include <inttypes.h>

#include "io/names.h"
#include "steps/files/load.h"
#include "steps/filter/alpha.h"
#include "steps/filter/resample.h"
#include "steps/steps.h"
#include "steps/tone/formula/coordinate.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/meaning.h"

// Reads the file on the step's first call. Later calls return the same Reading.
static const Reading *find_reading(Plan *plan, const InputOptions *options, Error *error) {
  const Picture *picture = &plan->graph.picture;
  const Size size = options->fit == FIT_NONE ? picture->size : (Size){0};
  const ReadHint hint = {size.width,     size.height,       larger(picture->slices, 1),
                         options->depth, options->keys,     (int)options->level,
                         options->part,  options->as_stored};
  if (!raster_check_hint(options->path, hint, error))
    return NULL;
  return plan_read_image(plan, options->reader ? options->reader : options, options->path, hint,
                         error);
}

static int count_inputs(const void *options) {
  return name_has_only(((const InputOptions *)options)->path, NAME_SLICE) ? 2 : 1;
}

// A name whose only placeholder is {slice} stands for a file for each slice, unless a file has that
// literal name.
static bool names_slices(const Plan *plan, const char *name) {
  return name_has_only(name, NAME_SLICE) && !storage_has(plan->job->storage, name);
}

// Gives the options for one of those files.
static bool choose_slice(Plan *plan, const InputOptions *all, int64_t slice, InputOptions *own,
                         Error *error) {
  enum { MOST_FILES = 64 };
  const int64_t slices = plan->graph.picture.slices;
  if (!plan->slices_unknown && (slices < 2 || slices > MOST_FILES))
    return refuse(error, "for a name with {slice}, give --slices from 2 to %d", MOST_FILES);
  *own = *all;
  own->reader = all;
  own->path = expand_name_in(&plan->graph.arena, all->path,
                             (const int64_t[NAME_FIELDS]){[NAME_SLICE] = slice}, error);
  return own->path != NULL;
}

static bool find_size(Plan *plan, const void *step_options, Error *error) {
  const InputOptions *options = step_options;
  InputOptions first;
  if (options->fit == FIT_PLACE)
    return true;
  const bool is_sliced = names_slices(plan, options->path);
  if (is_sliced && !choose_slice(plan, options, 0, &first, error))
    return false;
  const Reading *reading = find_reading(plan, is_sliced ? &first : options, error);
  if (!reading)
    return false;
  const Raster *raster = reading->raster;
  Picture *picture = &plan->graph.picture;
  if (plan->dry_run) {
    plan->size_unknown = picture->size.width == 0;
    plan->slices_unknown = picture->slices == 0;
    return true;
  }
  if (picture->size.width == 0)
    picture->size = (Size){raster->width, raster->height};
  if (picture->slices == 0)
    picture->slices = raster->slices;
  return true;
}

// ---- Loading ----

// Fits the image to the job, and makes its alpha straight. Data is resampled as the
// file stores it. Colour is unpremultiplied first, because resampling weights it by alpha.
static void fit_image(Graph *graph, const Raster *raster, const InputOptions *options, Size size,
                      Image *image) {
  const bool is_premultiplied = raster->alpha == ALPHA_PREMULTIPLIED && !raster->is_opaque;
  const bool is_data = image->meaning.usage == USAGE_DATA;
  if (is_premultiplied && !is_data)
    unpremultiply(graph, image);
  resample_image(graph, image, size, options->interpolation);
  if (is_premultiplied && is_data)
    unpremultiply(graph, image);
  if (options->fit == FIT_PLACE)
    place_decal(graph, options->decal, image);
}

// ---- Checks ----

static Line shape_text(int64_t width, int64_t height, int64_t slices) {
  Line text = {0};
  line_add(&text, "%" PRId64 "x%" PRId64, width, height);
  if (slices > 1)
    line_add(&text, " in %" PRId64 " slices", slices);
  return text;
}

static bool check_shape(const Picture *picture, const Reading *reading, bool fits, Error *error) {
  const Raster *raster = reading->raster;
  const bool slices_match = raster->slices == picture->slices || raster->slices == 1;
  if (slices_match && fits)
    return true;
  return fail(error, "%s is %s, and the job is %s%s", reading->path,
              shape_text(raster->width, raster->height, raster->slices).text,
              shape_text(picture->size.width, picture->size.height, picture->slices).text,
              slices_match ? "; add fit=stretch, fit=cover, fit=repeat or fit=place" : "");
}

static void add_notices(Plan *plan, const Raster *raster, const InputOptions *options) {
  const Picture *picture = &plan->graph.picture;
  const Meaning *meaning = &raster->meaning;
  plan_notice(plan, NOTICE_DETAIL, "its usage is %s%s, because %s", usage_names[meaning->usage],
              meaning->green_down ? " with green down" : "", meaning->reason);
  if (picture->seamless && !picture->says_seamless && options->fit != FIT_PLACE &&
      !(raster->tiles[0] && raster->tiles[1]))
    plan_notice(plan, NOTICE_DETAIL, "it does not tile %s, so filters keep those edges apart",
                raster->tiles[0]   ? "from top to bottom"
                : raster->tiles[1] ? "from left to right"
                                   : "either way");
  if (options->fit == FIT_REPEAT && picture->seamless &&
      (picture->size.width % raster->width != 0 || picture->size.height % raster->height != 0))
    plan_notice(plan, NOTICE_WARNING,
                "the job's size is no multiple of the file's, so the result does not tile");
}

static bool load_file(Plan *plan, const InputOptions *options, Image *image, Error *error) {
  Graph *graph = &plan->graph;
  if (options->fit != FIT_PLACE && decal_is_given(options->decal))
    return refuse(error, "at and width are keys of fit=place only");
  const Reading *reading = find_reading(plan, options, error);
  if (!reading)
    return false;
  if (plan->dry_run) {
    *image = grey_image(constant_node(graph, 0));
    return true;
  }
  const Raster *raster = reading->raster;
  const Picture *picture = &graph->picture;
  const Size file = {raster->width, raster->height};
  const Size size = options->fit == FIT_PLACE ? decal_size(options->decal, file, picture->size)
                    : options->fit == FIT_NONE && plan_next_step_takes_any_size(plan)
                        ? file
                        : picture->size;
  if (!check_shape(picture, reading, options->fit != FIT_NONE || size_equals(size, file), error))
    return false;
  if (options->fit == FIT_PLACE && !check_decal(options->decal, file, picture, error))
    return false;
  add_notices(plan, raster, options);
  *image = load_channels(graph, raster, options);
  if (raster->codec == CODEC_BC5) // It has no blue.
    repair_normals(graph, image);
  fit_image(graph, raster, options, size, image);
  return true;
}

// The image has the first file's usage, and alpha or colour if any file has.
static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const InputOptions *options = step_options;
  Graph *graph = &plan->graph;
  if (!names_slices(plan, options->path))
    return load_file(plan, options, image, error);
  for (int64_t slice = 0; slice < graph->picture.slices; slice++) {
    InputOptions own;
    Image added;
    if (!choose_slice(plan, options, slice, &own, error) || !load_file(plan, &own, &added, error))
      return false;
    const Image earlier = slice > 0 ? *image : added;
    convert_light(graph, &added, earlier.meaning.usage);
    point_green(graph, &added, earlier.meaning.green_down);
    *image = (Image){(int)larger(earlier.channels, added.channels), .meaning = earlier.meaning,
                     .units = (Units)larger(earlier.units, added.units)};
    for (int i = 0; i < image->channels; i++)
      image->nodes[i] = FORMULA_NODE(graph, "a < b ? c : d", {coordinate_node(graph, AXIS_Z)},
                                     {.number = (double)slice / (double)graph->picture.slices},
                                     {i < 3 ? colour_node(earlier, i) : alpha_node(graph, earlier)},
                                     {i < 3 ? colour_node(added, i) : alpha_node(graph, added)});
  }
  return true;
}

#define AT(field) offsetof(InputOptions, field)

const Step step_input = {
    .name = "input",
    .letter = 'i',
    .role = STEP_SOURCE,
    .summary = "Load an image; - is stdin",
    .details =
        "It reads PNG, TIFF, EXR, DDS, KTX2, WebP, NumPy arrays, JPEG, BMP, PGM, PPM, PFM and "
        "Radiance HDR by their content, and TGA, SRTM .hgt and raw files by their extension. -v "
        "says what it takes the file to hold. The first input gives the job its size unless --size "
        "does, and the others must match or have fit=.",
    .example = "-i height.png --normal-map -o normal.png",
    .main =
        {"file", &param_input, AT(path), .placeholder = "FILE",
         .help =
             "The image, of up to 2^30 pixels; its name may have {seed}, or with --slices {slice}"},
    .keys =
        (const Param[]){
            {"depth", &param_depth, AT(depth), .placeholder = "BITS",
             .help = "Bits a sample, which a .raw needs"},
            {"flip", &param_flag, AT(flip), .fallback = "0",
             .help = "The file has its bottom row first"},
            {"fit", &param_choice, AT(fit), CHOICES("none", "stretch", "cover", "repeat", "place"),
             .fallback = "none",
             .help = "For a file of another size: resample it, resample and crop it, repeat it, or "
                     "place it as a decal with transparency around"},
            {"at", &param_point, AT(decal.at), -16, 16, .fallback = "0.5,0.5", .placeholder = "X,Y",
             .help = "A decal's centre, from 0 to 1 across and down the picture"},
            {"width", &param_widths, AT(decal.width), 0, 4, .fallback = "auto",
             .placeholder = "WIDTH",
             .help = "A decal's width, in picture widths; auto is the most that fits"},
            INTERPOLATION_KEY(AT(interpolation)),
            {"usage", &param_choice, AT(keys.usage), CHOICES("auto", USAGE_NAMES),
             .fallback = "auto", .help = "What the file holds"},
            {"y", &param_choice, AT(keys.green), CHOICES(GREEN_CHOICES), .fallback = "auto",
             .help = "The file holds normals, whose green points this way"},
            {"alpha", &param_choice, AT(keys.alpha), CHOICES(ALPHA_CHOICES), .fallback = "auto",
             .help = "Whether the colours are multiplied by alpha; independent means that the "
                     "fourth channel is not opacity"},
            {"level", &param_integer, AT(level), 0, 31, .fallback = "0", .placeholder = "N",
             .help = "The mipmap of a DDS or KTX2 to read"},
            {"part", &param_text, AT(part), .placeholder = "NAME",
             .help = "The part or the layer of an EXR to read"},
            {"as-stored", &param_flag, AT(as_stored), .fallback = "0",
             .help = "Take the samples as they are stored, and ignore the file's orientation, "
                     "window, profile, alpha, scale and holes"},
            {0},
        },
    .options_size = sizeof(InputOptions),
    .count_inputs = count_inputs,
    .find_size = find_size,
    .add_nodes = add_nodes,
};
