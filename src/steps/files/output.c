// --output: writes the current image.
#include <string.h>

#include "io/names.h"
#include "steps/files/game_engine.h"
#include "steps/files/gltf.h"
#include "steps/files/image_file.h"
#include "steps/files/maps.h"
#include "steps/files/shown.h"
#include "steps/filter/resample.h"
#include "steps/steps.h"

static bool choose_format(const Storage *storage, const char *path, Encoding *encoding,
                          Error *error) {
  if (!encoding->format)
    encoding->format = format_of_path(path);
  if (!encoding->format && storage_is_stream(storage, path))
    encoding->format = &format_png;
  if (!encoding->format)
    return refuse(error, "the extension must be one of %s; or give --format", format_names().text);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  OutputOptions given = *(const OutputOptions *)step_options, *options = &given;
  if (!options->path) {
    show_final_image(&plan->graph, *image);
    return true;
  }
  if (!choose_format(plan->job->storage, options->path, &options->encoding, error))
    return false;
  if (options->maps && (options->encoding.format->assemble || !name_has_map(options->path)))
    return refuse(error, "maps= is for an image file whose name has {map}");
  if (options->encoding.format->assemble)
    return add_gltf(plan, options, *image, error);
  if (options->mesh)
    return refuse(error, "mesh= is for .glb and .gltf");
  const Rect region = plan->graph.picture.region;
  if (!name_has_map(options->path))
    return add_file(plan, options,
                    (Output){.image = choose_lone_map(plan, options, *image), .region = region},
                    error);
  MapFile files[MOST_MAP_FILES];
  const int count = list_map_files(&plan->graph, options, *image, files, error);
  for (int i = 0; i < count; i++)
    if (!add_file(plan, &files[i].options, (Output){.image = files[i].image, .region = region},
                  error))
      return blame(error, "its %s map", files[i].name);
  return count > 0;
}

static bool parse_depth(const Param *param, const char *text, void *value) {
  *(int *)value = DEPTH_HIGH;
  return strcmp(text, "high") == 0 || param_depth.parse(param, text, value);
}

static const ParamType param_output_depth = {
    sizeof(int), parse_depth, .allowed = "8, 16 or 32; or high, for the format's best for heights"};

#define AT(field) offsetof(OutputOptions, field)

const Step step_output = {
    .name = "output",
    .letter = 'o',
    .role = STEP_SINK,
    .summary = "Write the current image; - is stdout",
    .details =
        "It may appear many times. Missing folders are created, and the file appears whole or not "
        "at all. Stdout gets a PNG unless --format says otherwise, and reports then go to stderr. "
        "A volume goes to an image format as an atlas, or as a file for each slice when the name "
        "has {slice}. A material goes to a file for each map when the name has {map}, and each key "
        "then applies to the maps that can take it. A .glb or .gltf is the material on a mesh. "
        "Colour is converted to what the format holds.",
    .example = "-o height.png depth=16 --blur 4 -o soft.npy",
    .main = {"file", &param_file, AT(path), .placeholder = "FILE",
             .help = "Its extension gives the format"},
    .keys =
        (const Param[]){
            {"depth", &param_output_depth, AT(encoding.depth), .placeholder = "BITS",
             .help = "Bits a sample, in place of --depth"},
            {.name = "format", .offset = AT(encoding.format), .setting = true},
            {.name = "flip", .offset = AT(encoding.flip), .setting = true},
            {"size", &param_output_size, AT(size), .placeholder = "N|WxH|P%|pow2",
             .help = "Resample it, averaged by area where it shrinks; pow2 is the nearest powers "
                     "of two"},
            {"max", &param_integer, AT(size.most), 1, MAX_SIDE, .placeholder = "N",
             .help = "Shrink it in proportion, until no side is longer"},
            INTERPOLATION_KEY(AT(interpolation)),
            {"usage", &param_choice, AT(keys.usage), CHOICES("auto", USAGE_NAMES),
             .fallback = "auto", .help = "What the image holds, in place of its own usage"},
            {"y", &param_choice, AT(keys.green), CHOICES(GREEN_CHOICES), .fallback = "auto",
             .help = "Convert normals so that their green points this way"},
            {"codec", &param_choice, AT(codec), CHOICES("auto", CODEC_NAMES), .fallback = "auto",
             .help = "The compression of .dds and .ktx2; auto is bc4 for grey data, bc5 for "
                     "normals, bc6h for linear light, and else bc7; or none at 16 and 32 bits"},
            {"mips", &param_integer, AT(mips), 0, 1, .fallback = "auto", .placeholder = "1|0",
             .help = "Whether to add every smaller level; auto does in .dds and .ktx2"},
            {"coverage", &param_real, AT(coverage), 0, 1, .fallback = "auto", .placeholder = "T",
             .help = "Each level keeps the share of pixels whose alpha is at least T; auto is 0.5 "
                     "for a cut-out, and 0 is off"},
            {"layout", &param_choice, AT(layout), CHOICES("auto", LAYERING_NAMES, "atlas"),
             .fallback = "auto",
             .help = "What a texture's slices become; a cube may also be made of a panorama, and "
                     "auto is an input's own layout, or a volume"},
            {"engine", &param_choice, AT(engine), CHOICES(ENGINE_NAMES), .fallback = "gltf",
             .help = "Follow this engine's packing, green, row order and formats",
             .hint = "for Blender and others, write a .glb or leave the key out"},
            {"maps", &param_maps, AT(maps), .placeholder = "A,B",
             .help = "What {map} writes, in place of albedo, normal, height, the packed map and "
                     "any emissive"},
            {"mesh", &param_choice, AT(mesh), CHOICES("auto", MESH_NAMES), .fallback = "auto",
             .help = "What a .glb or .gltf has the material on; auto is a plane, and terrain is "
                     "the height as geometry"},
            {"alpha", &param_choice, AT(keys.alpha), CHOICES(ALPHA_CHOICES), .fallback = "auto",
             .help = "Whether to multiply the colours by alpha, as auto does in EXR; independent "
                     "means that the fourth channel is not opacity"},
            {"columns", &param_integer, AT(columns), 1, MAX_SIDE, .fallback = "auto",
             .placeholder = "N",
             .help = "The columns of a volume's atlas; auto makes it nearly square"},
            {0},
        },
    .options_size = sizeof(OutputOptions),
    .add_nodes = add_nodes,
};
