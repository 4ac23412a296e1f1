// The functions of gpunoise.h. They check their arguments, and run commands on a worker thread.
#include <stdlib.h>
#include <string.h>

#include "api/jobs.h"
#include "api/recipe_report.h"
#include "base/utf8.h"
#include "io/text_file.h"
#include "lang/lines.h"
#include "os/worker.h"

_Static_assert((int)GPUNOISE_FAILED == STATUS_FAILED && (int)GPUNOISE_REFUSED == STATUS_USAGE,
               "statuses are converted by a cast");
_Static_assert((int)GPUNOISE_READ == ACCESS_READ && (int)GPUNOISE_WRITE == ACCESS_WRITE,
               "access flags are converted by a cast");

#define MIN_MEMORY (32 * MEGABYTE)

const char *gpunoise_version(void) {
  return VERSION;
}

// ---- Contexts ----

gpunoise_context *gpunoise_create(const gpunoise_options *options) {
  if (!options)
    return gpunoise_create(&(gpunoise_options){0});
  const int64_t memory = options->memory ? larger(options->memory, MIN_MEMORY) : 0;
  Context *context = malloc(sizeof *context);
  Engine *engine =
      context ? engine_create(larger(options->threads, 0), memory, options->allow_glfw) : NULL;
  if (!engine) {
    free(context);
    return NULL;
  }
  *context = (Context){*options, engine};
  return context;
}

static void destroy_engine(void *engine) {
  engine_destroy(engine);
}

void gpunoise_destroy(gpunoise_context *context) {
  if (!context)
    return;
  if (context->worker) { // An OpenGL context must be closed on the thread that uses it.
    worker_call(context->worker, destroy_engine, NULL, context->engine);
    worker_stop(context->worker);
  } else {
    engine_destroy(context->engine);
  }
  raster_cache_free(&context->images);
  storage_free(&context->storage);
  buffer_free(&context->outputs);
  free(context);
}

static gpunoise_status end_call(Context *context, bool succeeded) {
  Error *error = &context->error;
  if (succeeded) {
    error->message[0] = 0;
    return GPUNOISE_OK;
  }
  const Error plain = *error;
  escape_controls(plain.message, error->message, sizeof error->message);
  return (gpunoise_status)error->status;
}

const char *gpunoise_error(const gpunoise_context *context) {
  return context ? context->error.message : "the context is NULL";
}

// ---- Inputs ----

static bool check_input(const char *name, const void *data, size_t size, Error *error) {
  if (!name || !*name || strlen(name) >= LONGEST_PATH)
    return refuse(error, "an input needs a name, of under %d bytes", LONGEST_PATH);
  return data || size == 0 ? true : refuse(error, "the data of %s is NULL", name);
}

// Appends `data` to `bytes`, which may hold a header, and stores the result as an input.
static bool store_input(Context *context, const char *name, Buffer bytes, const void *data,
                        size_t size) {
  if (buffer_append(&bytes, data, size, &context->error))
    return storage_set_input(&context->storage, name, bytes, &context->error);
  buffer_free(&bytes);
  return false;
}

gpunoise_status gpunoise_set_input(gpunoise_context *context, const char *name, const void *data,
                                   size_t size) {
  if (!context)
    return GPUNOISE_REFUSED;
  return end_call(context, check_input(name, data, size, &context->error) &&
                               store_input(context, name, (Buffer){0}, data, size));
}

static bool check_shape(gpunoise_shape shape, size_t size, Error *error) {
  const Raster raster = {shape.width, shape.height, shape.slices, shape.channels,
                         .depth = shape.depth};
  if ((shape.channels != 1 && shape.channels != 3 && shape.channels != 4) ||
      (shape.depth != 8 && shape.depth != 16 && shape.depth != 32))
    return refuse(error, "pixels have 1, 3 or 4 channels of 8, 16 or 32 bits, and not %d of %d",
                  shape.channels, shape.depth);
  if (smaller(shape.slices, smaller(shape.width, shape.height)) < 1)
    return refuse(error, "its width, height and slices must each be at least 1");
  if (!raster_check(&raster, error))
    return refuse(error, "%s", error->message);
  if (size != raster_bytes(&raster))
    return refuse(error, "its shape takes %zu bytes, and the buffer has %zu", raster_bytes(&raster),
                  size);
  return true;
}

// Pixels are stored as a NumPy file, so that they need no reader of their own.
static bool add_pixels(Context *context, const char *name, const void *data, size_t size,
                       gpunoise_shape shape) {
  Error *error = &context->error;
  if (!check_input(name, data, size, error))
    return false;
  if (!check_shape(shape, size, error))
    return blame(error, "%s", name);
  const int64_t sides[] = {shape.slices, shape.height, shape.width, shape.channels};
  Buffer header = {0};
  return npy_add_header(&header, shape.depth, sides, COUNT(sides), error) &&
         store_input(context, name, header, data, size);
}

gpunoise_status gpunoise_set_pixels(gpunoise_context *context, const char *name, const void *data,
                                    size_t size, gpunoise_shape shape) {
  return context ? end_call(context, add_pixels(context, name, data, size, shape))
                 : GPUNOISE_REFUSED;
}

void gpunoise_clear_inputs(gpunoise_context *context) {
  if (!context)
    return;
  storage_clear_inputs(&context->storage);
  raster_cache_free(&context->images);
}

gpunoise_status gpunoise_allow_folder(gpunoise_context *context, const char *folder, int access) {
  if (!context)
    return GPUNOISE_REFUSED;
  Error *error = &context->error;
  if (!folder || !*folder || access < ACCESS_READ || access > ACCESS_EITHER)
    return end_call(
        context, refuse(error, "a folder needs a name, and GPUNOISE_READ, GPUNOISE_WRITE or both"));
  return end_call(context, storage_allow_folder(&context->storage, folder, (Access)access, error));
}

// ---- Runs ----

// `text` may point into an output of the last run, so it is copied before the outputs are freed.
static bool parse_text(Context *context, const char *text, Command *command, Error *error) {
  Buffer tidy = {0}, words = {0};
  bool good = buffer_append(&tidy, text, strlen(text), error);
  context_keep_outputs(context, 0);
  if (good)
    text_tidy(&tidy);
  good = good && scan_recipe_text("words", &tidy, &command->arena, &words, error) &&
         parse_command((const Word *)words.data, word_count(&words), NULL, command, error);
  buffer_free(&tidy);
  buffer_free(&words);
  return good;
}

typedef struct {
  Context *context;
  const char *words;
  bool done;
} Call;

static void run_words(void *argument) {
  Call *call = argument;
  Context *context = call->context;
  Command command = {.storage = &context->storage};
  const bool parsed = parse_text(context, call->words, &command, &context->error);
  context_tell_notices(context, &command.settings, command.expansion.notices);
  const char *option = command_line_option(&command.settings);
  BatchCheck check = {0};
  Text lines = {0};
  if (parsed && command.settings.help && command.settings.json && command.topic)
    call->done = report_parameters(&lines, &context->storage, command.topic, &context->error) &&
                 context_report(context, &lines, &context->error);
  else if (parsed && option)
    (void)refuse(&context->error, "%s is for the command, and not for the library", option);
  else if (parsed)
    call->done = check_command(context, &command, &check, &context->error) &&
                 run_jobs(&check, &context->error);
  check_free(&check);
  command_free(&command);
}

static void ask_host(void *argument) {
  Context *context = ((Call *)argument)->context;
  if (context->options.waiting && context->options.waiting(context->options.user))
    gpunoise_cancel(context);
}

gpunoise_status gpunoise_run(gpunoise_context *context, const char *words) {
  if (!context)
    return GPUNOISE_REFUSED;
  Error *error = &context->error;
  context->cancelled = false;
  context->first_failure.message[0] = 0;
  if (!words)
    return end_call(context, refuse(error, "the words are NULL"));
  if (!context->worker && !(context->worker = worker_start(error)))
    return end_call(context, false);
  Call call = {context, words};
  worker_call(context->worker, run_words, ask_host, &call);
  if (!call.done && context->cancelled) {
    error_set(error, STATUS_FAILED, "the run was cancelled");
    return GPUNOISE_CANCELLED;
  }
  if (!call.done && context->first_failure.message[0])
    error_set(error, error->status, "%s; the first: %s", error->message,
              context->first_failure.message);
  return end_call(context, call.done);
}

void gpunoise_cancel(gpunoise_context *context) {
  if (context)
    context->cancelled = true;
}

// ---- Outputs ----

const gpunoise_output *gpunoise_output_at(const gpunoise_context *context, size_t index) {
  if (!context || index >= context->outputs.size / sizeof(gpunoise_output))
    return NULL;
  return (const gpunoise_output *)context->outputs.data + index;
}

const gpunoise_output *gpunoise_find_output(const gpunoise_context *context, const char *name) {
  const gpunoise_output *output = NULL;
  for (size_t i = 0; name && (output = gpunoise_output_at(context, i)); i++)
    if (strcmp(output->name, name) == 0)
      break;
  return output;
}
