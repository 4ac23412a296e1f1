// libFuzzer's entry for each of our parsers. GPUNOISE_PARSER names one. scripts/fuzz runs it in a
// scratch folder. Commands are planned and never run.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/check.h"
#include "io/bytes.h"
#include "io/signature.h"
#include "steps/shader/shader.h"

enum { MOST_WORDS = 256, MOST_FILES = 64 };

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
FILE *__real_fopen(const char *path, const char *mode);

// No input may reach outside the folder.
FILE *__wrap_fopen(const char *path, const char *mode) {
  errno = ENOENT;
  return mode[0] == 'r' && mode[1] == 'b' && (path[0] == '/' || strstr(path, ".."))
             ? NULL
             : __real_fopen(path, mode);
}
// NOLINTEND(bugprone-reserved-identifier)

// The input is a file, or up to three with a form feed between them.
static void save(const char *const names[3], const char *text, size_t size) {
  for (int i = 0; i < 3; i++) {
    const char *end = i < 2 ? memchr(text, '\f', size) : NULL;
    const size_t length = end ? (size_t)(end - text) : size;
    FILE *file = fopen(names[i], "w");
    if (!file || fwrite(text, 1, length, file) != length || fclose(file) != 0)
      abort();
    text += length + (end != NULL);
    size -= length + (end != NULL);
  }
}

// Listing a million files is allowed, and teaches the fuzzer nothing.
static bool is_small(const Command *command) {
  const Picture *picture = &command->job.picture;
  return (double)command_variants(command) * (double)command->settings.seeds.count *
             (double)section_count(picture) * (double)(picture->slices + 1) <=
         MOST_FILES;
}

static void plan_words(const Word *words, int count) {
  Error error;
  Context context = {.engine = engine_create(1, 0, false), .storage = {.has_whole_disk = true}};
  Command command = {.storage = &context.storage};
  Batch batch = {.outer = &command};
  bool good = parse_command(words, count, NULL, &command, &error) &&
              (command.job.step_count || command.settings.batch) && batch_open(&batch, &error);
  if (good)
    batch_rewind(&batch);
  while (good && !batch_is_done(&batch)) {
    BatchLine line;
    good = batch_next(&batch, &line, &error);
    if (good && line.command) {
      Plan *plan = plan_dry_run(&line.command->job, &error);
      good = plan && is_small(line.command);
      plan_free(plan);
    }
    batch_line_free(&line);
  }
  if (good) {
    BatchCheck check;
    (void)check_command(&context, &command, &check, &error);
    check_free(&check);
  }
  raster_cache_free(&context.images);
  batch_close(&batch);
  command_free(&command);
  engine_destroy(context.engine);
}

static void try_words(char *text, size_t size) {
  (void)size;
  Word words[MOST_WORDS];
  int count = 0;
  for (char *word; count < MOST_WORDS && (word = strsep(&text, " "));)
    words[count++] = (Word){word};
  plan_words(words, count);
}

static const char *const command_files[] = {"a", "b", "c"};

static void try_recipe(char *text, size_t size) {
  save(command_files, text, size);
  plan_words((const Word[]){{"--recipe"}, {"a"}}, 2);
}

// The first line is the command, which sets and sweeps the parameters of the recipes after it.
static void try_parameters(char *text, size_t size) {
  const char *command = strsep(&(char *){text}, "\n");
  const size_t skipped = strlen(command) + (strlen(command) < size);
  save(command_files, text + skipped, size - skipped);
  try_words(text, 0);
}

static void try_batch(char *text, size_t size) {
  save(command_files, text, size);
  plan_words((const Word[]){{"--batch"}, {"a"}}, 2);
}

static void try_ramp(char *text, size_t size) {
  (void)size;
  plan_words((const Word[]){{"--ramp"}, {text}, {"--stats"}}, 3);
}

static void try_formula(char *text, size_t size) {
  (void)size;
  plan_words(
      (const Word[]){{"--pattern"}, {"hex"}, {"--as"}, {"a-b"}, {"--math"}, {text}, {"--stats"}},
      7);
}

static void try_path(char *text, size_t size) {
  (void)size;
  plan_words((const Word[]){{"--path"}, {text}, {"--stats"}}, 3);
}

// No pattern may reach outside it.
static void try_glob(char *text, size_t size) {
  save(command_files, "", 0);
  if (size > 0 && text[0] != '/' && !strstr(text, ".."))
    plan_words((const Word[]){{"--each"}, {text}, {"-i"}, {"{file}"}, {"-o"}, {"{dir}/{name}.png"}},
               6);
}

// Other BMPs are stb's, and one of run lengths may rightly be far larger than its file.
static bool is_small_bmp(Content file) {
  enum { HEADER = 14, WIDTH = 18, HEIGHT = 22, BITS = 28 };
  return file.size > BITS && file.data[HEADER] != 12 && file.data[BITS] <= 8 &&
         read_unsigned(file.data + WIDTH, 4, false) < 256 &&
         read_unsigned(file.data + HEIGHT, 4, false) < 256 && file.size > BITS + 1 &&
         file.data[BITS + 1] == 0;
}

// The text has a zero byte after it, which would hide a read of one too many.
static void try_image(char *text, size_t size) {
  uint8_t *exact = memcpy(malloc(size ? size : 1), text, size);
  const Content content = {exact, size};
  Raster raster = {0};
  Decoder *decode = signature_decoder(content, false);
  if (decode == decode_jpeg)
    (void)jpeg_read_segments(content, &raster, &(int){0}, &(Error){0});
  else if (decode == decode_npy || decode == decode_pnm || decode == decode_dds ||
           decode == decode_ktx2 || (decode == decode_bmp && is_small_bmp(content)))
    (void)decode(content, (ReadHint){.most_bytes = 1 << 26}, &raster, &(Error){0});
  raster_free(&raster);
  free(exact);
}

static bool any_name(const void *context, Token name, double *value) {
  (void)context;
  *value = (double)name.length;
  return name.length > 1;
}

static void try_isf(char *text, size_t size) {
  (void)size;
  Error error;
  Arena arena = {0};
  Isf isf = {0};
  double value = 0;
  Pipeline pipeline = {0};
  const bool good = isf_parse(text, "a.fs", NULL, &arena, &isf, &pipeline, &error);
  for (int i = 0; good && i < pipeline.buffer_count; i++)
    if (expression_evaluate(pipeline.buffers[i].width, any_name, NULL, &value, &error))
      (void)expression_evaluate(pipeline.buffers[i].height, any_name, NULL, &value, &error);
  arena_free(&arena);
}

static void try_include(char *text, size_t size) {
  save((const char *const[]){"a.fs", "b", "a.vs"}, text, size);
  plan_words((const Word[]){{"--shader"}, {"a.fs"}, {"--stats"}}, 3);
}

static void try_shadertoy(char *text, size_t size) {
  save((const char *const[]){"a.json", "b", "c"}, text, size);
  plan_words((const Word[]){{"--shader"}, {"a.json"}, {"--stats"}}, 3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const struct {
    const char *name;
    void (*try)(char *text, size_t size);
  } parsers[] = {
      {"words", try_words},         {"recipe", try_recipe},   {"batch", try_batch},
      {"ramp", try_ramp},           {"image", try_image},     {"isf", try_isf},
      {"include", try_include},     {"formula", try_formula}, {"parameters", try_parameters},
      {"shadertoy", try_shadertoy}, {"pnm", try_image},       {"exif", try_image},
      {"texture", try_image},       {"glob", try_glob},       {"path", try_path}};
  const char *name = getenv("GPUNOISE_PARSER");
  for (int i = 0; name && i < COUNT(parsers); i++)
    if (strcmp(name, parsers[i].name) == 0) {
      char *text = memcpy(calloc(size + 1, 1), data, size);
      parsers[i].try(text, size);
      free(text);
      return 0;
    }
  abort();
}
