// What the files of this folder share.
#pragma once

#include "base/tiler.h"
#include "device/cpu/stage.h"
#include "run/run.h"

struct Engine {
  int64_t processors, memory;         // That it may use.
  bool limits_threads, limits_memory; // Settings cannot raise those.
  void (*before_driver)(void);        // NULL within a host's process.
  Pool *pool;
  Buffer *scratch; // For encoders, by worker.
  Store store;
  Device gpu; // Zeroed while no GPU is open.
  GpuRequest gpu_request;
  struct {
    bool started; // A thread is opening a GPU, or has done so and is not yet joined.
    _Atomic bool done;
    Thread thread;
    Device gpu;
  } opener;
  MainThread *main_thread;   // May be NULL.
  bool no_hardware;          // Known, from an earlier try.
  struct Band *ring, *spare; // The ring starts with its oldest band.
  Run *committing;           // Those whose files are being put in place, oldest first.
  int open_files;
  int64_t bytes_in_use; // By the schedules of the runs that are not over.
};

// ---- engine.c ----

// The first only looks for a device file, and remembers what earlier tries have found.
bool engine_may_have_hardware(Engine *engine);
bool engine_open_hardware(Engine *engine);

void engine_start_opener(Engine *engine); // In place of any context that it has.
void engine_await_opener(Engine *engine); // If there is one.

// ---- choice.c ----

// Stops the run if it should hand over now. For the engine's own thread, even within a task.
void choice_poll(Engine *engine, Run *run);

// Gives such a run its new device and schedule.
bool choice_hand_over(Engine *engine, Run *run, Error *error);

// ---- pixels.c: buffers, each a Block on the CPU, and a Texture with OpenGL ----

// The fields that belong to a run, from `vector` on, are left to the caller.
Device engine_device(Engine *engine, Processor processor, int worker);

void *pixels_take(Engine *engine, BufferShape shape, int worker, Error *error); // NULL on failure.
void pixels_give_back(Engine *engine, Processor processor, void **buffer);      // It may be NULL.

// ---- Sweeps and bands under way ----

// A sweep over one canvas, from its first band until its last has retired.
typedef struct ActiveSweep {
  Engine *engine;
  Run *run;
  const Sweep *sweep;
  Canvas canvas;
  int64_t section;
  int users;                  // Its bands that are under way, and one more until all are queued.
  void *samples[MAX_TARGETS]; // With OpenGL: a texture for each target, of the tile under way.

  // The sweep of the first level of its files, which may be itself. That one writes all the bands.
  struct ActiveSweep *first;
  int64_t rows_before; // Of the levels before.

  Lock lock;            // For the next three.
  struct Band *encoded; // Those that wait for an earlier one to be written.
  int64_t rows_written;
  bool broken; // A band has failed, so no more are written.

  RunFile *files[]; // By target, in `first`; NULL for other sinks. The run owns them.
} ActiveSweep;

typedef struct Band {
  struct Band *next, *next_encoded;
  ActiveSweep *active;
  int64_t first_row, rows; // Of the file.
  int64_t top;             // Its first row of the canvas.
  Task task;               // Takes it to its files, or to its summaries.
  bool submitted;
  const uint8_t *samples;
  PixelMemory host; // Holds the samples on the CPU.
  BandRead read;    // Holds them with OpenGL.
  Buffer strips;    // Of Strip, by target and then by row.
  Summary summaries[MAX_CHANNELS];
} Band;

static inline int64_t band_strips_per_target(const Band *band) {
  const Sweep *sweep = band->active->sweep;
  return sweep_is_read_back(sweep) ? divide_up(band->rows, sweep->tiling.strip_height) : 0;
}

// ---- sinks.c ----

// A sink takes the pixels of a sweep's target, whose number is `index`. `begin` and `append` are
// optional.
typedef struct {
  // The engine's own thread calls this before the first level of each section.
  bool (*begin)(ActiveSweep *active, int index, Error *error);
  // Gets some rows of one level. Strips come on any thread and in any order.
  bool (*take)(const Band *band, int index, Strip *strip, int worker, Error *error);
  // Gets each band once all its strips are taken, in order and on one thread at a time.
  bool (*append)(const Band *band, int index, Error *error);
} Sink;

extern const Sink sinks[SINK_KINDS];

// ---- files.c ----

// The functions of the sink for files.
bool files_begin(ActiveSweep *active, int index, Error *error);
bool files_encode(const Band *band, int index, Strip *strip, int worker, Error *error);
bool files_append(const Band *band, int index, Error *error);

// Writes an output that is no image, but an array that a node has left in the run's results.
bool files_write_array(Engine *engine, Run *run, const Output *output, Error *error);

// The engine's own thread calls this once nothing more is done to the file, before its commit.
void files_count_sealed(Engine *engine, RunFile *file);

TaskFunction files_commit; // For a Run, once all its files have ended.

// Tells the observer of what is in place.
bool files_report(Run *run, Error *error);

void files_close(Engine *engine, Run *run); // Drops them, if they were not committed.

// ---- ending.c: how runs end ----

// The first failure is the one that counts.
void run_fail(Run *run, const Error *error);

// Gives back what it holds for its present schedule.
void run_release_buffers(Engine *engine, Run *run);

// The last of a run's users has its files committed, and frees what it holds.
void run_drop_user(Engine *engine, Run *run);

// Waits for the oldest run that is committing, and ends it; false if there is none.
bool run_end_oldest(Engine *engine);

// Ends the oldest ones as far as that takes no waiting, or as there are too many.
void run_end_committed(Engine *engine);

// ---- sweep.c: the lifetimes of sweeps ----

// For the files of that section which start with that slice. `before` is the sweep of their last
// level, if they have had one, and is still in use. NULL when the run has failed.
ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, int64_t section,
                         int64_t slice, const ActiveSweep *before, Error *error);

void sweep_give_back_samples(ActiveSweep *active);
void sweep_drop_user(ActiveSweep *active);

// ---- tile.c ----

// One thread computes a tile. Everything is borrowed.
typedef struct {
  const ActiveSweep *active;
  int worker;
  Rect rect;
  int64_t slice;        // NONE for an empty cell of an atlas.
  void *const *samples; // A buffer for each target;
  void *stream;         // or else where a kernel streams the only one.
  Summary *summaries;   // What a reduction merges into.
} Tile;

// The tile that lies on that rectangle of the canvas, with its first fields set.
Tile tile_at(const ActiveSweep *active, Rect on_canvas);

// Runs the sweep's stages.
bool tile_render(const Tile *tile, Error *error);

// ---- band.c ----

// The tiles that the band crosses, on the canvas.
Tiler band_tiles(const Band *band);

// Where a pixel of the canvas lies among a target's samples, in bytes.
size_t band_offset(const Band *band, const Target *target, int64_t x, int64_t y);

// Encodes the band's samples, and has them written. `has_samples` is false when the run has
// stopped.
bool band_write(Band *band, bool has_samples, int worker, Error *error);

void band_free(Band *band);

// ---- cpu_bands.c and gpu_bands.c ----

typedef struct {
  // `begin` is called for each band in turn. `submit` follows, `lag` bands later, and sets its
  // task.
  bool (*begin)(Band *band, Error *error);
  bool (*submit)(Band *band, Error *error);
  int lag;
} BandMaker;

extern const BandMaker cpu_bands, gpu_bands;

// ---- ring.c ----

// Queues all the sweep's bands. Failures go to its run.
void ring_queue_sweep(ActiveSweep *active);

// Waits for the oldest band, or if there is none for the oldest commit. False if all is done.
bool ring_advance(Engine *engine);
