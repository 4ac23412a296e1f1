// Declarations that are private to this folder.
#pragma once

#include "base/buffer.h"
#include "device/gl/custom.h"
#include "device/gl/library.h"
#include "device/gl/open.h"
#include "os/gpu.h"

// A way to create a context: EGL or GLFW. `close` is safe after a failed open.
typedef struct {
  const char *name;
  void (*close)(Gl *gl);
  bool (*make_current)(Gl *gl, Error *error); // On the calling thread.
} Platform;

enum { SHADER_STAGES = 3, KEPT_PROGRAMS = 256 };

struct GlProgram {
  GlProgram *next;
  uint64_t key;
  GLuint name;                   // 0 until it starts to compile.
  char *texts[SHADER_STAGES];    // The source, until it starts to compile.
  GLuint shaders[SHADER_STAGES]; // For their logs, if linking fails.
  bool compiled;                 // The driver has finished compiling, perhaps with errors.
  bool ready;                    // It linked successfully, and may be used.
  bool compute;
  GLint extent, origins; // For our kernels: the locations of these uniforms.
  Pace pace;             // For our kernels.
  Uniform *uniforms;     // For users' programs, after gl_prepare_uniforms.
  int uniform_count;
};

struct Texture {
  Texture *next;
  Gl *gl;
  GLuint name;
  TextureShape shape;
  bool taken;
};

struct DeviceBuffer {
  GLuint name;
  size_t capacity;
};

// A pixel buffer that receives one band's samples. Encoders read them from its mapped memory.
typedef struct Readback {
  struct Readback *next;
  DeviceBuffer buffer;
  void *mapped;
  GLsync fence; // Follows the band's last read.
} Readback;

enum { STORAGE_BUFFERS = 7 };

// The uniform buffer starts with slots for small parameter structs, and ends with room for one
// large struct.
enum { PARAM_SLOTS = 64, SLOT_BYTES = 512 };

struct Gl {
  const Platform *platform;
  void *display, *context; // The platform's own handles.
  MainThread *main_thread; // From the GpuRequest.
  GpuInfo info;
  GLuint framebuffer, copy_framebuffer, vertex_array;
  GLsync previous_fence; // From the previous gl_keep_up.
  double queued_ms;      // The estimated time of the passes that have not been flushed.
  bool reports_resets, was_reset;
  // Zink 25.0 can run an upload before queued passes that still read the texture's old pixels.
  bool uploads_overtake;
  bool needs_barrier; // Something other than a dispatch has used a texture since the last barrier.
  int bound_sources;

  GLuint params;
  uint8_t slots[PARAM_SLOTS][SLOT_BYTES]; // A copy of the buffer's slots.
  int64_t slots_filled;                   // A running count. The oldest slot is replaced.

  bool compiles_in_parallel;
  bool flushes_denormals; // The driver is known to flush them. Others may too.
  GlProgram *programs;    // The most recently used comes first.
  uint64_t rehearsed[64]; // A hash table of the algorithms whose programs have been added.
  Texture *textures, *table;
  int64_t texture_bytes, texture_budget;
  Buffer table_entries;              // A copy of what `table` holds.
  GLuint filterings[FILTERS][WRAPS]; // Sampler objects, each made when it is first used.

  DeviceBuffer upload;            // Large pictures pass through this on their way to a texture.
  Readback *readbacks;            // One for each band that has been read back.
  DeviceBuffer staging, filtered; // For PNGs: their samples, and scratch memory. Neither is mapped.

  DeviceBuffer storage[STORAGE_BUFFERS]; // Scratch memory for sorting and labelling.
  GLuint key_buffer;
};

// The versions to ask for, best first: compute needs 4.3, and macOS ends at 4.1.
enum { GL_MAJOR = 4, GL_BEST_MINOR = 3, GL_LEAST_MINOR = 1 };

// Texture units. A kernel's sources come first.
enum { TABLE_UNIT = MAX_INPUTS, SPARE_UNIT, EMPTY_UNIT, FIRST_CUSTOM_UNIT };

// ---- context.c ----

enum { MAX_DEVICES = 64 };

// Lists either the hardware or the software devices, best first. Returns their count.
int gl_order_devices(bool software, int order[MAX_DEVICES + 1]);

// A context opens in two steps, which each return NULL on failure. With EGL, any thread may call
// gl_create. gl_adopt makes the context current and sets it up, or closes it on failure. It accepts
// NULL.
Gl *gl_create(int device, MainThread *main_thread, Error *error);
Gl *gl_adopt(Gl *gl, GpuRequest request, Error *error);

// Both steps at once. Returns NULL on failure. A thread may have one context at a time.
Gl *gl_open(GpuRequest request, Error *error);
void gl_close(Gl *gl); // NULL is allowed.

// ---- egl.c and glfw.c ----

// EGL's devices come first, then the surfaceless platform as number gl_device_count().
bool egl_device_is_software(int device);
Gpu egl_describe_device(int device);
bool egl_open(Gl *gl, int device, Error *error);
bool glfw_open(Gl *gl, Error *error);

// ---- wait.c ----

// After a reset the context computes nothing, and its buffers keep their old content.
bool gl_was_reset(Gl *gl);

void gl_flush(Gl *gl); // Lets the device start on the queued work.

// Fails after a reset, or if OpenGL has recorded an error. `doing` completes "cannot ...".
bool gl_check(Gl *gl, const char *doing, Error *error);
GLsync gl_send_fence(Gl *gl);
bool gl_drain(Gl *gl); // Waits for all queued work. False if the wait fails.
bool gl_await_fence(const Gl *gl, GLsync fence); // False if the wait fails.

// The device's `keep_up`.
void gl_keep_up(const Device *device);

// ---- texture.c ----

typedef struct {
  const char *name; // In shaders/lib/target.glsl.
  GLenum internal_format, format, type;
  int bytes;
} TexelFormat;

extern const TexelFormat gl_texel_formats[];

// The format for a file's samples of that many bits, or with 0 bits for floats.
Texels gl_buffer_texels(int sample_bits, int channels);

// A NULL texture unbinds the unit, or detaches the framebuffer's attachment.
void gl_bind_texture(int unit, const Texture *texture);
void gl_attach(GLenum attachment, const Texture *texture);
int64_t gl_shape_bytes(TextureShape shape);
void gl_free_textures(Gl *gl);

// The device's `read`.
bool gl_download(const Device *device, View from, float *to, int64_t stride, Size size,
                 Error *error);

// Returns a one-row texture of RGBA floats, which is valid until the next call. It skips the upload
// if the entries are unchanged.
Texture *gl_table(Gl *gl, const float *entries, int count, Error *error);

// ---- program.c and params.c ----

// Caches a program without compiling it. Returns NULL when out of memory.
GlProgram *gl_add_program(Gl *gl, uint64_t key, ProgramSource source);

// Compiles the program, or waits for the driver to finish. On failure the program is freed, and the
// diagnosis says why.
bool gl_finish_program(Gl *gl, GlProgram *program, Diagnosis *diagnosis);

// The device's `compile` and `drop_prepared`.
bool gl_compile_programs(const Device *device, int at_once, double *budget_ms);
void gl_drop_unstarted(const Device *device);

void gl_free_programs(Gl *gl, int kept); // Frees all but the `kept` most recently used.
void gl_bind_params(Gl *gl, const void *params, size_t size);

// ---- draw.c ----

// Finds the draw's program, or adds it without compiling it. Returns NULL on failure.
GlProgram *gl_kernel_program(Gl *gl, const Draw *draw, Error *error);

// Queues the pass, and compiles its program on first use.
bool gl_draw(Gl *gl, const Draw *draw, Error *error);

// Runs the program as a dispatch or over a quad. Call glUseProgram first.
void gl_run_program(Gl *gl, const GlProgram *program, Pace *pace, const Draw *draw);

// ---- pace.c ----

typedef struct {
  const GlProgram *program; // The current program.
  Pace *pace;
  Size size;   // In pixels, or whatever else its threads work on.
  Size groups; // Work groups; for a quad, squares of pixels of the usual group's size.
  double cost; // Of the whole pass.
  ProgressHook progress;
} Pass;

// Issues the dispatch or the quad, once everything is bound. It may wait for the device.
void gl_submit(Gl *gl, Pass pass);

// ---- fused.c ----

// Hashes everything that the source of a fused draw depends on.
uint64_t gl_fused_key(const Draw *draw);

// Adds the macros and functions that engine/fused.glsl needs.
void gl_add_fused_source(Text *text, const Draw *draw);

// How many fragments or threads a fused draw runs for each pixel.
int gl_texels_per_pixel(const Draw *draw);

// ---- stage.c and prepare.c ----

// A draw with all that decides its program, but without its sources and parameters.
Draw gl_launch_draw(const Launch *launch, bool compute);

// The device's `run` and `prepare`.
bool gl_run_stage(const Device *device, const Launch *launch, Error *error);
bool gl_prepare(const Device *device, const Schedule *schedule, Error *error);

// ---- readback.c: the device's functions for bands ----

bool gl_begin_band(const Device *device, BandRead *band, Error *error);
bool gl_read_tile(const Device *device, const BandRead *band, const Target *target, TileRows rows,
                  Error *error);
bool gl_end_band(const Device *device, const BandRead *band, Error *error);
bool gl_await_band(const Device *device, const BandRead *band, const uint8_t **samples,
                   Error *error);
void gl_free_readbacks(Gl *gl);

// ---- png.c ----

bool gl_add_png_programs(Gl *gl, Error *error); // Queues them to be compiled ahead.

// Makes room for a band's samples in `gl->staging`. A kernel may stream to that buffer.
bool gl_begin_staging(Gl *gl, size_t bytes, Error *error);

// Copies rows of 8-bit or 16-bit samples into the staging buffer.
bool gl_stage_samples(Gl *gl, TileRows rows, Error *error);

// Encodes the staged samples of the band's coded targets, whose rows have at least 4 bytes. Each
// result goes to its target's offset in `to`, in the layout of shaders/files/lib/png.glsl.
bool gl_encode_png(Gl *gl, const BandRead *band, const DeviceBuffer *to, Error *error);

// ---- storage.c ----

// The buffer never shrinks, and lasts as long as the context, since allocating it takes longer than
// using it.
bool gl_reserve_storage(Gl *gl, DeviceBuffer *buffer, size_t bytes, Error *error);

// Binds one of `gl->storage`, with room for that many 32-bit words, to the binding of its index.
bool gl_bind_storage(Gl *gl, int index, int64_t words, Error *error);

// ---- reduce.c, sort.c and label.c ----

// These queue programs to be compiled ahead.
bool gl_add_sort_programs(Gl *gl, bool ranks, Error *error);
bool gl_add_label_programs(Gl *gl, Error *error);
bool gl_add_reduce_programs(Gl *gl, bool compute, bool moments, Error *error);

// The device's `reduce`, `sort` and `label`.
bool gl_reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
               Error *error);
bool gl_sort_picture(const Device *device, const Launch *launch, bool ranks, bool *has_nan,
                     Error *error);
bool gl_label(const Device *device, const LabelRequest *request, Error *error);

// The most pixels that can be sorted or labelled, given the size of the largest storage buffer.
int64_t gl_storage_capacity(int64_t storage_bytes);
