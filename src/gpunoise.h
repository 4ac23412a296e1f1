// gpunoise as a library: the words of the command, run on files in memory.
//
//     gpunoise_context *context = gpunoise_create(NULL);
//     if (gpunoise_run(context, "--size 256 --noise cellular --normal-map -o normal.r8") ==
//     GPUNOISE_OK)
//       upload(gpunoise_find_output(context, "normal.r8")->data);
//     else
//       puts(gpunoise_error(context));
//     gpunoise_destroy(context);
//
// A context keeps its threads, buffers and OpenGL programs between runs, so keep one for many jobs.
// Use each from one thread at a time; any number may run side by side.
//
// The context copies what it is given. What it gives back belongs to it, and is valid until its
// next run. It touches no file unless gpunoise_allow_folder says so.
//
// The work is done on the context's own threads. So the caller's locale, floating-point mode and
// current OpenGL context neither matter nor change. The library never prints, exits, sets the
// environment or takes a signal. After any error, the context still works.
#ifndef GPUNOISE_H
#define GPUNOISE_H

#include <stddef.h>
#include <stdint.h>

#ifndef GPUNOISE_API // The build defines it, to export the functions.
#define GPUNOISE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gpunoise_context gpunoise_context;

// The first three are the command's exit statuses.
typedef enum {
  GPUNOISE_OK,
  GPUNOISE_FAILED,  // The work failed: an input is missing or damaged, or memory ran out.
  GPUNOISE_REFUSED, // The words or the arguments are wrong, or past a limit.
  GPUNOISE_CANCELLED,
} gpunoise_status;

typedef enum {
  GPUNOISE_REPORT,  // Whole lines from --stats, --explain or --json.
  GPUNOISE_DETAIL,  // From -v.
  GPUNOISE_WARNING, // Unless -q.
  GPUNOISE_ERROR,   // Why one of several jobs failed. The others go on.
} gpunoise_message;

// Zero gives each field its default. The callbacks run on a thread of the context, one at a time,
// while gpunoise_run waits. Of this header, they may call only gpunoise_cancel.
typedef struct {
  int threads; // The most that a run may compute on. The default is one for each processor.
  int64_t
      memory; // The bytes that a run may plan for, beside its inputs and outputs; at least 32 MiB.
  int (*progress)(void *user,
                  double fraction); // From 0 to 1. A result other than 0 cancels the run.
  void (*message)(void *user, gpunoise_message kind, const char *text);
  void *user;
} gpunoise_options;

// The shape of pixels: slice by slice, from the top row down, with no padding and channels
// interleaved.
typedef struct {
  int64_t width, height, slices;
  int channels; // 1, 3 or 4.
  int depth;    // 8 or 16 for unsigned integers, 32 for floats.
} gpunoise_shape;

typedef struct {
  const char *name; // As -o gave it, with its placeholders filled in.
  const void *data; // The bytes of the file. Those of .r8, .r32 and .raw are plain pixels.
  size_t size;
  gpunoise_shape shape;
  const char *usage; // "data", "color", "linear" or "normal".
} gpunoise_output;

GPUNOISE_API const char *gpunoise_version(void);

// `options` may be NULL. Returns NULL if memory ran out, which every other function takes as an
// error.
GPUNOISE_API gpunoise_context *gpunoise_create(const gpunoise_options *options);
GPUNOISE_API void gpunoise_destroy(gpunoise_context *context);

// Gives the context a file for -i, --recipe, --shader or --batch, in place of any of that name.
GPUNOISE_API gpunoise_status gpunoise_set_input(gpunoise_context *context, const char *name,
                                                const void *data, size_t size);

// Likewise for pixels. Their usage follows from the name, or from usage= after it in the words.
GPUNOISE_API gpunoise_status gpunoise_set_pixels(gpunoise_context *context, const char *name,
                                                 const void *data, size_t size,
                                                 gpunoise_shape shape);

GPUNOISE_API void gpunoise_clear_inputs(gpunoise_context *context);

enum { GPUNOISE_READ = 1, GPUNOISE_WRITE = 2 };

// Lets runs read or write the files beneath a folder; `access` is either flag, or both. Names are
// taken from the working folder, as the command takes them, and links may not lead out. An output
// whose name lies in such a folder is written there, and any other is kept in memory.
GPUNOISE_API gpunoise_status gpunoise_allow_folder(gpunoise_context *context, const char *folder,
                                                   int access);

// Runs a command, written as in a recipe, to its end. It drops the outputs of the run before.
GPUNOISE_API gpunoise_status gpunoise_run(gpunoise_context *context, const char *words);

// Stops the run in progress, if there is one. Any thread may call this.
GPUNOISE_API void gpunoise_cancel(gpunoise_context *context);

// Why the last call that returns a status did not succeed; empty if it did.
GPUNOISE_API const char *gpunoise_error(const gpunoise_context *context);

// The outputs in memory, in the order of their jobs. A job gives all of its outputs or none. Each
// returns NULL if there is no such output.
GPUNOISE_API const gpunoise_output *gpunoise_output_at(const gpunoise_context *context,
                                                       size_t index);
GPUNOISE_API const gpunoise_output *gpunoise_find_output(const gpunoise_context *context,
                                                         const char *name);

#ifdef __cplusplus
}
#endif

#endif
