#include "lang/settings.h"

#include <string.h>

#include "device/cpu/pool.h"

#define AT(field) offsetof(Settings, field)

enum { MAX_SHARDS = 1000000, MAX_TILES = 4096 };

static bool parse_shard(const Param *param, const char *text, void *value) {
  (void)param;
  Shard *shard = value;
  return read_integer(&text, 1, MAX_SHARDS, &shard->index) && read_mark(&text, '/') &&
         read_integer(&text, shard->index, MAX_SHARDS, &shard->count) && !*text;
}

static void describe_shard(const Param *param, Line *line) {
  (void)param;
  line_add(line, "I/N, with I from 1 to N, and N at most %d", MAX_SHARDS);
}

static const ParamType param_shard = {sizeof(Shard), parse_shard, describe_shard};

enum { MIN_MEGABYTES = 16, MAX_GIGABYTES = 1 << 16 };

static bool parse_memory(const Param *param, const char *text, void *value) {
  (void)param;
  int64_t *bytes = value;
  *bytes = AUTO;
  if (strcmp(text, "auto") == 0)
    return true;
  double amount = 0;
  if (!read_real(&text, 0, 1024.0 * MAX_GIGABYTES, &amount))
    return false;
  if (read_mark(&text, 'g'))
    amount *= 1024;
  else if (!read_mark(&text, 'm'))
    return false;
  read_mark(&text, 'i');
  read_mark(&text, 'b');
  *bytes = (int64_t)(amount * MEGABYTE);
  return !*text && amount >= MIN_MEGABYTES && amount <= 1024.0 * MAX_GIGABYTES;
}

static void describe_memory(const Param *param, Line *line) {
  (void)param;
  line_add(line, "auto, or a size such as 512M or 1.5G, from %dM to %dG", MIN_MEGABYTES,
           MAX_GIGABYTES);
}

static const ParamType param_memory = {sizeof(int64_t), parse_memory, describe_memory};

const Setting settings_table[] = {
    {{"size", &param_size, AT(picture.size), .placeholder = "N|WxH",
      .help = "The picture, in pixels (default 1024, or the first --input's)"},
     .letter = 's',
     .is_common = true,
     .heading = "The picture"},
    {.param = {"seed", &param_seed, AT(seeds), 0, UINT32_MAX, .fallback = "0", .placeholder = "N",
               .help = "Picks the pattern"},
     .is_common = true},
    {.param = {"octaves", &param_integer, AT(picture.fractal.octaves), 1, 16, .fallback = "6",
               .placeholder = "N", .help = "Layers of ever finer noise"},
     .is_common = true},
    {.param = {"frequency", &param_frequency, AT(picture.fractal.frequency), .fallback = "8",
               .placeholder = "F[xG[xD]]", .help = "Cells across, down and deep; square without G"},
     .is_common = true},
    {.param = {"lacunarity", &param_real, AT(picture.fractal.lacunarity), 1, 16, .fallback = "2",
               .placeholder = "L", .help = "How much finer each octave is"}},
    {.param = {"gain", &param_real, AT(picture.fractal.gain), 0, 1, .fallback = "0.5",
               .placeholder = "G", .help = "How much of its strength each octave passes on"}},
    {{"seamless", &param_flag, AT(picture.seamless), .fallback = "1",
      .help = "The picture tiles (the default); given outright, so does every input"},
     .implied = "1"},
    {{"no-seamless", &param_flag, AT(picture.seamless),
      .help = "Noise goes on for ever past the picture's edge"},
     .is_common = true,
     .implied = "0"},
    {.param = {"slices", &param_integer, AT(picture.slices), 1, MAX_SIDE, .placeholder = "N",
               .help = "Make a volume of 3D noise (default 1, or the first --input's)"}},
    {.param = {"region", &param_region, AT(picture.region), .placeholder = "X,Y,WxH",
               .help = "Write this window of the plane, not the picture"}},

    {{"depth", &param_depth, AT(picture.encoding.depth), .placeholder = "BITS",
      .help = "Bits a sample, where the format has a choice"},
     .heading = "Files"},
    {.param = {"format", &param_format, AT(picture.encoding.format), .placeholder = "EXT",
               .help = "The format, whatever the extension"}},
    {{"flip", &param_flag, AT(picture.encoding.flip), .help = "Write the bottom row first"},
     .implied = "1"},

    {{"recipe", &param_input, AT(expanded), .placeholder = "FILE [NAME=VALUE ...]",
      .help = "A saved command, as if typed here, with its parameters set"},
     .is_common = true,
     .heading = "Many files"},
    {.param = {"param", &param_name, AT(expanded), .placeholder = "NAME=DEFAULT [HELP]",
               .help = "In a recipe: {NAME} in its later words becomes the value; range=A..B, "
                       "choices=A,B or type=number|color|image|text may follow"}},
    {.param = {"sweep", &param_name, AT(expanded), .placeholder = "NAME VALUE ...",
               .help = "A job for each value, of that parameter and of {NAME} in any word"},
     .is_common = true},
    {.param = {"each", &param_input, AT(expanded), .placeholder = "GLOB ...",
               .help = "A job for each file, as {file}, {name} and {dir}; ** crosses folders"},
     .is_common = true},
    {{"update", &param_flag, AT(update),
      .help = "Skip jobs whose words, inputs and outputs have not changed"},
     .implied = "1"},
    {.param = {"out-dir", &param_folder, AT(out_dir), .placeholder = "DIR",
               .help = "Put relative outputs beneath it; it takes their placeholders"},
     .is_common = true},
    {.param = {"batch", &param_input, AT(batch), .placeholder = "FILE",
               .help = "Run each line as a command, with these settings as defaults; - is stdin"}},
    {.param = {"seeds", &param_seeds, AT(seeds), .placeholder = "A..B|A,B,C",
               .help = "A job for each seed; put {seed} or {seed:04} in names"},
     .is_common = true},
    {.param = {"tiles", &param_grid, AT(picture.sections), .max = MAX_TILES, .fallback = "1x1",
               .placeholder = "CxR",
               .help = "Cut each output into files; put {x} and {y} in names"}},
    {.param = {"overlap", &param_integer, AT(picture.overlap), 0, MAX_SIDE - 1, .fallback = "0",
               .placeholder = "N", .help = "Pixels that neighbouring tiles share"}},
    {.param = {"shard", &param_shard, AT(shard), .fallback = "1/1", .placeholder = "I/N",
               .help = "Split all lines, seeds and tiles into N parts, and run part I"}},
    {.param = {"depfile", &param_file, AT(depfile), .placeholder = "FILE",
               .help = "List the files that were read, for Make or Ninja"}},

    {{"watch", &param_flag, AT(watch),
      .help = "Run again whenever a recipe, shader or input is saved; errors do not end it"},
     .is_common = true,
     .implied = "1",
     .heading = "While you edit"},
    {{"show", &param_flag, AT(show),
      .help = "Watch, and show the final image, or the lit material, in a window; it counts as an "
              "output"},
     .is_common = true,
     .implied = "1"},

    {{"backend", &param_choice, AT(machine.backend), CHOICES("auto", "gpu", "cpu"),
      .fallback = "auto", .help = "OpenGL or native kernels; also GPUNOISE_BACKEND"},
     .is_common = true,
     .heading = "How it runs (never changes a pixel of an exact step)"},
    {.param = {"stage", &param_choice, AT(machine.shader_kind),
               CHOICES("auto", "fragment", "compute"), .fallback = "auto",
               .help = "Use OpenGL, with these shaders"}},
    {.param = {"context", &param_choice, AT(machine.context), CHOICES("auto", "egl", "glfw"),
               .fallback = "auto", .help = "Headless, or a hidden window"}},
    {.param = {"device", &param_integer, AT(machine.device), 0, 63, .fallback = "auto",
               .placeholder = "N",
               .help = "An OpenGL device from --info; auto prefers a discrete GPU"}},
    {.param = {"vector", &param_choice, AT(machine.vector),
               CHOICES("auto", "scalar", "baseline", "avx2", "avx512"), .fallback = "auto",
               .placeholder = "LEVEL", .help = "The instructions of the native kernels"}},
    {.param = {"threads", &param_integer, AT(machine.threads), 1, MAX_THREADS, .fallback = "auto",
               .placeholder = "N", .help = "Threads for kernels and encoders"}},
    {.param = {"work-tile", &param_integer, AT(machine.work_tile), 16, MAX_SIDE, .fallback = "auto",
               .placeholder = "N", .help = "The side of the pieces that are computed"}},
    {.param = {"memory", &param_memory, AT(machine.memory), .fallback = "auto",
               .placeholder = "SIZE",
               .help = "The budget for tiles, not for steps that need the whole picture"}},

    {{"bench", &param_flag, AT(bench), .help = "Time the job on each backend"},
     .is_common = true,
     .implied = "1",
     .heading = "Reports"},
    {{"explain", &param_flag, AT(explain),
      .help = "Print the stages that would run, and do no work"},
     .implied = "1"},
    {.param = {"identify", &param_input, AT(identify), .placeholder = "FILE ...",
               .help = "Print each image's size, channels, depth, usage, codec and levels, and "
                       "whether it tiles"}},
    {{"info", &param_flag, AT(info), .help = "List devices, limits and what auto chooses"},
     .implied = "1"},
    {{"json", &param_flag, AT(json), .help = "Print each report as one JSON object a line"},
     .implied = "1"},
    {{"verbose", &param_flag, AT(verbose), .help = "Say what runs where, and how long it takes"},
     .is_common = true,
     .letter = 'v',
     .implied = "1"},
    {{"quiet", &param_flag, AT(quiet), .help = "Print no messages but errors"},
     .letter = 'q',
     .implied = "1"},
    {{"help", &param_flag, AT(help), .placeholder = "[all|NAME|FILE]",
      .help = "Show a short page, or every option; or the details of a step or a setting, a "
              "recipe's parameters or a shader's uniforms"},
     .letter = 'h',
     .implied = "1"},
    {{"list", &param_flag, AT(list), .placeholder = "[NAME]",
      .help = "List the library's materials and parts, or print the recipe of one"},
     .is_common = true,
     .implied = "1"},
    {{"version", &param_flag, AT(version), .help = "Print the version"}, .implied = "1"},
    {.param = {0}},
};

const Setting *setting_named(const char *name) {
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    if (strcmp(setting->param.name, name) == 0)
      return setting;
  return NULL;
}

Param describe_key(const Param *key) {
  Param param = key->setting ? setting_named(key->name)->param : *key;
  param.offset = key->offset;
  return param;
}
