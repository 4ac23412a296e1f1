// What the files of this folder share.
#pragma once

#include "base/tiler.h"
#include "device/cpu/device.h"
#include "run/run.h"

// The work that a device has done, and the time that it took.
typedef struct {
  double cost, ms;
} Tally;

// Jobs whose costs are within the same power of two, and so should have a similar pace.
typedef struct JobClass {
  Tally tallies[PROCESSORS];
  Reason dropped_gpu; // If not zero: why such jobs no longer go to the GPU.
} JobClass;

enum { JOB_CLASSES = 48 };

// What "auto" has measured.
typedef struct {
  JobClass classes[JOB_CLASSES];
  double counted_ms;   // The tallies hold the time up to this reading of the clock.
  double earlier_ms;   // The CPU's time in earlier commands.
  double compiling_ms; // How long compiling has held up this command.
  const Run *newest;   // Only this run may move, so that jobs end in order.
  bool has_probed;
  double gpu_speed; // From probe_gpu_speed.
} Experience;

// See results.c.
typedef struct {
  struct Result *newest;
  int runs_without_reuse;
} Results;

struct Engine {
  int64_t processors, memory;         // What the engine may use.
  bool limits_threads, limits_memory; // A job's settings cannot exceed `processors` or `memory`.
  bool may_use_glfw;
  void (*before_driver)(void); // May be NULL.
  Pool *pool;
  Buffer *scratch; // For encoders, by worker.
  Store store;
  Device gpu; // Zeroed while no GPU is open.
  GpuRequest gpu_request;
  struct {
    bool started; // A thread is opening a GPU, or has done so and is not yet joined.
    _Atomic bool done;
    double ms; // How long it took.
    Thread thread;
    Device gpu;
  } opener;
  Experience experience;
  Results results;
  MainThread *main_thread;   // May be NULL.
  bool no_hardware;          // An earlier attempt found no hardware GPU.
  struct Band *ring, *spare; // The ring starts with its oldest band.
  Run *committing;           // The runs whose files are being renamed into place, oldest first.
  int open_files;
  int64_t bytes_in_use; // The total of the schedules of all unfinished runs.
};

// ---- engine.c ----

// engine_may_have_hardware is cheap: it only looks for a device file, and remembers earlier
// failures. engine_open_hardware opens the GPU, and returns whether it is a hardware one.
bool engine_may_have_hardware(Engine *engine);
bool engine_open_hardware(Engine *engine);

// Opens a hardware GPU on another thread. No GPU may be open.
void engine_start_opener(Engine *engine);
void engine_await_opener(Engine *engine); // Does nothing if no opener was started.

// ---- limits.c ----

// Turns the CPU's limits into those of the device's GPU.
void engine_add_gpu_limits(const Engine *engine, const Machine *wanted, DeviceChoice *device);

// ---- choice.c and probe.c ----

// Gives a run that `restarts` its new device and schedule.
bool choose_again(Engine *engine, Run *run, Error *error);

// How many times as fast as all the CPU's threads the open GPU computes; 0 if it fails.
double probe_gpu_speed(Engine *engine, const DeviceChoice *choice);

// ---- devices.c: the devices and their buffers ----

// The caller sets the members that depend on the run: `vector` and those after it.
Device engine_device(Engine *engine, Processor processor, int worker);

// Returns NULL on failure.
void *engine_allocate(Engine *engine, BufferShape shape, int worker, Error *error);
void engine_release(Engine *engine, Processor processor, void **buffer); // *buffer may be NULL.

// ---- results.c: what outlives a run ----

// For the limits of a schedule on that device.
Earlier results_earlier(Engine *engine, const DeviceChoice *device, ReusePolicy policy);

// Gives a starting run the summaries and the kept buffers that its schedule recalls, and makes room
// for the results that it will remember.
void results_recall(Engine *engine, Run *run);

// Takes over what a finished sweep has made for later runs. The run can still read those buffers.
void results_remember(Engine *engine, Run *run, int sweep);

// Like engine_release, for a kept buffer that may be a remembered result.
void results_release(Engine *engine, Processor processor, void **buffer);

void results_forget(Engine *engine, Processor processor); // All that it holds on that processor.

// ---- Sweeps and bands in flight ----

// A sweep over one canvas, from its first band until its last has retired.
typedef struct ActiveSweep {
  Engine *engine;
  Run *run;
  const Sweep *sweep;
  Canvas canvas;
  int64_t section;
  int users; // A reference count: its bands in flight, plus one until all are queued.
  void *samples[MAX_TARGETS]; // On a GPU: each target's buffer for the current tile.

  // The sweep of the files' first mipmap level, which may be this sweep. It holds the files, and
  // writes the bands of all levels.
  struct ActiveSweep *first;
  int64_t rows_before; // The rows of all earlier levels.

  Lock lock;            // Guards the next three members.
  struct Band *encoded; // Encoded bands that wait for an earlier band to be written.
  int64_t rows_written;
  bool broken; // A band has failed, so no more are written.

  RunFile *files[]; // By target, and set only in `first`. NULL for other sinks. The run owns them.
} ActiveSweep;

typedef struct Band {
  struct Band *next, *next_encoded;
  ActiveSweep *active;
  int64_t first_row, rows; // Of the file.
  int64_t top;             // The band's top row on the canvas.
  Task task;               // The band's work on the pool's threads.
  bool submitted;
  const uint8_t *samples;
  Block *host;   // Holds the samples on the CPU.
  BandRead read; // Holds the samples on a GPU.
  Buffer strips; // Of Strip, by target and then by row.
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
  // The engine's thread calls this before the first level of each section.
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

// Writes the file of a SINK_ARRAY output, once its node has run.
bool files_write_array(Engine *engine, Run *run, const Output *output, Error *error);

// Call this once all the run's other files are complete. It writes the assemblies, and then drops
// the files that they embed.
bool files_assemble(Engine *engine, Run *run, Error *error);

// Takes a finished file off the count of open files, if it was closed. The engine's thread calls
// this before the commit.
void files_count_sealed(Engine *engine, RunFile *file);

TaskFunction files_commit; // Renames a Run's files into place, once all are complete.

// Tells the observer about each committed file.
bool files_report(Run *run, Error *error);

void files_close(Engine *engine, Run *run); // Discards the files, unless they were committed.

// ---- Progress ----

#define WHOLE_RUN 0x1p60

// Any thread may call this.
static inline void run_count_work(Run *run, double cost) {
  run->done += (int64_t)(cost / run->cost * WHOLE_RUN);
}

// Only the engine's thread may call this. `cost` is that of work which is done but not yet counted.
static inline void run_report_progress(Engine *engine, Run *run, double cost) {
  run->progress = fmin((double)run->done / WHOLE_RUN + cost / run->cost, 1);
  if (run->poll)
    run->poll(engine, run);
  if (run->observer.advanced)
    run->observer.advanced(run);
}

// ---- ending.c: how runs end ----

// Stops the run. Only its first error is kept.
void run_fail(Run *run, const Error *error);

// Drops a reference. The last one releases the run's buffers, and starts the commit of its files,
// unless the run `restarts`.
void run_drop_user(Engine *engine, Run *run);

// Waits for the oldest commit, and ends its run. Returns false if no run is committing.
bool run_end_oldest(Engine *engine);

// Ends the oldest runs whose commits are done. It waits only if too many commits are pending.
void run_end_committed(Engine *engine);

// ---- sweep.c: the lifetimes of sweeps ----

// Begins a sweep for the files of one section, starting at `slice`. `before` is the sweep of their
// previous mipmap level, which the caller must still hold, or NULL. Returns NULL on failure.
ActiveSweep *sweep_begin(Engine *engine, Run *run, const Sweep *sweep, int64_t section,
                         int64_t slice, const ActiveSweep *before, Error *error);

void sweep_release_samples(ActiveSweep *active);
void sweep_drop_user(ActiveSweep *active);

// ---- tile.c ----

// One thread computes a tile. Everything is borrowed.
typedef struct {
  const ActiveSweep *active;
  int worker;
  Rect rect;
  int64_t slice;        // NONE for an empty cell of an atlas.
  void *const *samples; // A buffer for each target.
  void *stream;         // If not NULL, the kernel writes the only target here instead.
  Summary *summaries;   // What a reduction merges into.
} Tile;

// The tile for a rectangle of the canvas. Only `active`, `rect` and `slice` are set.
Tile tile_at(const ActiveSweep *active, Rect on_canvas);

// Runs the sweep's stages.
bool tile_render(const Tile *tile, Error *error);

// ---- band.c ----

// The tiles that the band crosses, on the canvas.
Tiler band_tiles(const Band *band);

// Where a pixel of the canvas lies among a target's samples, in bytes.
size_t band_offset(const Band *band, const Target *target, int64_t x, int64_t y);

// Encodes the band's samples, and writes them when their turn comes. `has_samples` is false if the
// run has stopped.
bool band_write(Band *band, bool has_samples, int worker, Error *error);

void band_free(Band *band);

// ---- cpu_bands.c and gpu_bands.c ----

typedef struct {
  // `begin` is called for each band in turn. `submit` is called `lag` bands later, and sets the
  // band's task.
  bool (*begin)(Band *band, Error *error);
  bool (*submit)(Band *band, Error *error);
  int lag;
} BandMaker;

extern const BandMaker cpu_bands, gpu_bands;

// ---- ring.c ----

// Queues all the sweep's bands. A failure is recorded in the run.
void ring_queue_sweep(ActiveSweep *active);

// Waits for the oldest band, or else for the oldest commit. Returns false if nothing is pending.
bool ring_advance(Engine *engine);
