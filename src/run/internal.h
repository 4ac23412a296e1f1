// What the files of this folder share. Each calls only those that stand before it here.
#pragma once

#include "base/tiler.h"
#include "cpu/stage.h"
#include "gl/stage.h"
#include "io/names.h"
#include "run/run.h"

struct Engine {
  Guard *guard;
  Pool *pool;
  Buffer *scratch; // For encoders, by worker.
  Store store;
  Gl *gl;
  GlRequest gl_request;
  bool no_hardware;          // Known, from an earlier try.
  struct Band *ring, *spare; // The ring starts with its oldest band.
  int open_files;
  int64_t bytes_in_use; // By the schedules of the runs that are not over.
  int64_t bytes_read;   // From the device, ever.
};

// ---- pixels.c: buffers, each a Block on the CPU, and a Texture with OpenGL ----

void *pixels_take(Engine *engine, BufferShape shape, int worker, Error *error); // NULL on failure.
void pixels_give_back(Engine *engine, Processor processor, void **buffer);      // It may be NULL.

typedef struct {
  Processor processor;
  View view;
} Location;

// An upload must go to the texture's first pixel.
bool pixels_copy(Engine *engine, Location from, Location to, Size size, Error *error);

// ---- sweep.c: the lifetimes of runs and their sweeps ----

// The first failure is the one that counts.
void run_fail(Run *run, const Error *error);

// The last of a run's users frees what it holds.
void run_drop_user(Engine *engine, Run *run);

typedef struct {
  Buffer path;
  Writer writer;
} OpenFile;

// A sweep over one canvas, from its first band until its last has retired.
typedef struct {
  Engine *engine;
  Run *run;
  const Sweep *sweep;
  Canvas canvas;
  int users; // Its bands that are under way, and one more until all are queued.

  void *samples[MAX_TARGETS]; // With OpenGL: a texture for each target, of the tile under way.
  OpenFile files[];           // By target.
} ActiveSweep;

// `names` fills in the names of its files. NULL when the run has failed.
ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, Canvas canvas,
                         const int64_t names[NAME_FIELDS]);

// The last of its users puts the files in place, and frees it.
void sweep_drop_user(ActiveSweep *active);

// Puts a finished file in place, and tells the observer.
bool run_commit_file(Run *run, Writer *writer, Error *error);

// ---- tile.c ----

// One thread computes a tile. Everything is borrowed.
typedef struct {
  const ActiveSweep *active;
  int worker;
  Rect rect;
  int64_t slice;        // NONE for an empty cell of an atlas.
  void *const *samples; // A buffer for each target;
  Readback *stream;     // or else where a kernel streams the only one.
  Summary *summaries;   // What a reduction merges into.
} Tile;

// The tile that lies on that rectangle of the canvas, with its first fields set.
Tile tile_at(const ActiveSweep *active, Rect on_canvas);

// Runs the sweep's stages.
bool tile_render(const Tile *tile, Error *error);

// ---- band.c ----

typedef struct Band {
  struct Band *next;
  ActiveSweep *active;
  int64_t first_row, rows; // Of the file.
  int64_t top;             // Its first row of the canvas.
  Task task;               // Brings it to where it can be appended.
  bool submitted;
  const uint8_t *samples;
  PixelMemory host;  // Holds the samples on the CPU.
  Readback readback; // Holds them with OpenGL.
  Buffer strips;     // Of Strip, by target and then by row.
  Summary summaries[MAX_CHANNELS];
  _Atomic int64_t non_finite[MAX_TARGETS];
} Band;

// The tiles that the band crosses, on the canvas.
Tiler band_tiles(const Band *band);

// Where a pixel of the canvas lies among a target's samples, in bytes.
size_t band_offset(const Band *band, const Target *target, int64_t x, int64_t y);

// Makes `task` one that encodes the band's samples.
bool band_prepare_encoding(Band *band, Task *task, Error *error);

// Adds it to its files, or to its reduction.
bool band_append(Band *band, Error *error);
void band_free(Band *band);

// ---- cpu_bands.c and gl_bands.c ----

typedef struct {
  // `begin` is called for each band in turn. `submit` follows, `lag` bands later, and sets its
  // task.
  bool (*begin)(Band *band, Error *error);
  bool (*submit)(Band *band, Error *error);
  int lag;
} BandMaker;

extern const BandMaker cpu_bands, gl_bands;

// ---- ring.c ----

// Queues all the sweep's bands, and takes the sweep over. Failures go to its run.
void ring_queue_sweep(ActiveSweep *active);

// Waits for the oldest band and appends it; false if there is none.
bool ring_retire_band(Engine *engine);

// ---- array.c ----

bool array_write(Engine *engine, Run *run, const Output *output, Error *error);
