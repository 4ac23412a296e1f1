// gpunoise as a library. A context runs the same words as the command line, on files in memory.
//
//     gpunoise_context *context = gpunoise_create(NULL);
//     const char *words = "--size 256 --noise cellular --normal-map -o normal.r8";
//     if (gpunoise_run(context, words) == GPUNOISE_OK)
//       upload_rgb(gpunoise_find_output(context, "normal.r8")->data);
//     else
//       puts(gpunoise_error(context));
//     gpunoise_destroy(context);
//
// Contexts. A context reuses its threads, buffers and OpenGL programs, so keep one for many runs.
// Use a context from one thread at a time. Different contexts may run at the same time.
//
// Ownership. The context copies every name and buffer that you pass in. It owns every pointer that
// it returns; each function says how long that pointer is valid.
//
// Files. Inputs and outputs are named buffers in memory. The words cannot read or write a file on
// disk unless gpunoise_allow_folder has allowed its folder.
//
// Errors. A call that fails returns a status, and gpunoise_error gives the message. The context is
// still usable afterwards.
//
// Your process. Work runs on the context's own threads, so your locale, floating-point mode and
// current OpenGL context neither affect it nor are changed. The library never prints, exits,
// changes the environment or installs a signal handler.
#ifndef GPUNOISE_H
#define GPUNOISE_H

#include <stddef.h>
#include <stdint.h>

#ifndef GPUNOISE_API // The library's own build defines this, to export the functions.
#define GPUNOISE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gpunoise_context gpunoise_context;

// The first three values equal the command's exit statuses.
typedef enum {
  GPUNOISE_OK,
  GPUNOISE_FAILED,    // The work failed: for example, an input is missing or memory ran out.
  GPUNOISE_REFUSED,   // The words or the arguments are invalid, or exceed a limit.
  GPUNOISE_CANCELLED, // gpunoise_cancel or the progress callback stopped the run.
} gpunoise_status;

typedef enum {
  GPUNOISE_REPORT,  // Lines from --stats, --explain or --json. Only these end with a newline.
  GPUNOISE_DETAIL,  // Sent only with -v.
  GPUNOISE_WARNING, // Not sent with -q.
  GPUNOISE_ERROR,   // Why one of several jobs failed. The other jobs continue.
} gpunoise_message;

// A field that is zero takes its default. Callbacks are called during gpunoise_run, one at a time,
// on a thread of the context. The only function that they may call on it is gpunoise_cancel.
typedef struct {
  // The most threads that a run may compute on. The default is one for each processor.
  // A value here also limits --threads.
  int threads;
  // The memory budget of a run in bytes, apart from its inputs and outputs. A value under 32 MiB is
  // raised to that. The default is the memory that the system allows the process. A value here
  // also limits --memory, to half of it.
  int64_t memory;
  // Receives the run's progress, from 0 to 1. A value may repeat, and 1 comes before the outputs
  // are ready. Return 0 to continue, or anything else to cancel.
  int (*progress)(void *user, double fraction);
  // Receives what the command would print. `text` is valid only during the call.
  void (*message)(void *user, gpunoise_message kind, const char *text);
  // Unlike the other callbacks, this is called on your own thread, about every 50 ms while
  // gpunoise_run waits. Return 0 to continue, or anything else to cancel.
  int (*waiting)(void *user);
  void *user; // Passed to each callback.
  // If not zero, the context may use a hidden GLFW window for OpenGL where EGL is missing, as on
  // Windows. It starts and terminates GLFW, so leave this zero if your program uses GLFW itself.
  int allow_glfw;
  void *reserved[4]; // Room for later options. Leave it zero.
} gpunoise_options;

// Pixels are stored slice by slice, top row first, with interleaved channels and no padding.
typedef struct {
  int64_t width, height, slices; // A 2D image has one slice.
  int channels;                  // 1, 3 or 4. An output in BC5 has 2.
  int depth;                     // Bits per channel: 8 or 16 for unsigned integers, 32 for floats.
} gpunoise_shape;

typedef struct {
  const char *name;     // The name given to -o, with its placeholders filled in.
  const void *data;     // The file's bytes. For .raw, .r8, .r16 and .r32, bare pixels.
  size_t size;          // In bytes.
  gpunoise_shape shape; // Of the pixels that were encoded. Half floats have a depth of 16.
  const char *usage;    // "data", "color", "linear" or "normal".
} gpunoise_output;

// Returns a static string, such as "2.0.0".
GPUNOISE_API const char *gpunoise_version(void);

// `options` may be NULL, for the defaults. Returns NULL if memory runs out. Every function accepts
// a NULL context, and does nothing with it; those that return a status return GPUNOISE_REFUSED.
GPUNOISE_API gpunoise_context *gpunoise_create(const gpunoise_options *options);

// Stops the context's threads, and frees it with its inputs and outputs. Not valid during a run.
// An OpenGL driver may keep threads of its own, so the library stays loaded after dlclose.
GPUNOISE_API void gpunoise_destroy(gpunoise_context *context);

// Adds a file that the words can read by `name`: an image, a recipe, a shader or a batch. It lasts
// for all later runs, replaces any input of that name, and hides any such file on disk.
GPUNOISE_API gpunoise_status gpunoise_set_input(gpunoise_context *context, const char *name,
                                                const void *data, size_t size);

// Like gpunoise_set_input, for bare pixels that `-i NAME` reads. `size` must be exactly the bytes
// that `shape` needs. The usage is guessed as for a file, unless the words give usage= after NAME.
GPUNOISE_API gpunoise_status gpunoise_set_pixels(gpunoise_context *context, const char *name,
                                                 const void *data, size_t size,
                                                 gpunoise_shape shape);

// Frees all the inputs. Outputs and allowed folders are not affected.
GPUNOISE_API void gpunoise_clear_inputs(gpunoise_context *context);

enum { GPUNOISE_READ = 1, GPUNOISE_WRITE = 2 };

// Lets later runs use the files beneath an existing folder. `access` is GPUNOISE_READ,
// GPUNOISE_WRITE or both. Relative names start at the working folder, and a link that leads out of
// the allowed folders gives no access. An output in a writable folder goes to the disk, and every
// other output stays in memory.
GPUNOISE_API gpunoise_status gpunoise_allow_folder(gpunoise_context *context, const char *folder,
                                                   int access);

// Frees the previous run's outputs, runs a command, and returns when it has ended. `words` is UTF-8
// in the syntax of a recipe. Options that are only for a terminal, such as --info and --watch, are
// refused; but `--help RECIPE --json` reports that recipe's parameters. A job yields all its
// outputs or none. If the run fails, jobs that succeeded keep their outputs.
GPUNOISE_API gpunoise_status gpunoise_run(gpunoise_context *context, const char *words);

// Asks the run in progress to stop, and returns without waiting. Any thread may call this. It has
// no effect on a later run.
GPUNOISE_API void gpunoise_cancel(gpunoise_context *context);

// Returns the message of the latest call that returned a status, or "" if that call succeeded. The
// string is valid until the next such call.
GPUNOISE_API const char *gpunoise_error(const gpunoise_context *context);

// Returns one of the latest run's outputs in memory, or NULL past the last. They count from 0, in
// the order of their jobs. An output and its data are valid until the next run or gpunoise_destroy.
GPUNOISE_API const gpunoise_output *gpunoise_output_at(const gpunoise_context *context,
                                                       size_t index);

// Like gpunoise_output_at, but finds the output with exactly this name. NULL if there is none.
GPUNOISE_API const gpunoise_output *gpunoise_find_output(const gpunoise_context *context,
                                                         const char *name);

#ifdef __cplusplus
}
#endif

#endif
