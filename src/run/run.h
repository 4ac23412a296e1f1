// A run carries out one job, and holds its results.
#pragma once

#include "device/cpu/pool.h"
#include "device/launch.h"
#include "run/engine.h"
#include "run/frame.h"
#include "schedule/stage.h"

typedef struct Run Run;

// Which sections to write: section `first`, then every (skip + 1)th section after it.
typedef struct {
  int64_t first, skip;
} SectionShare;

// Why a run's device was chosen.
typedef enum {
  REASON_ASKED,
  REASON_ONLY_GLSL,
  REASON_LIGHT,
  REASON_REPORTS,
  REASON_NO_GPU,
  REASON_NOT_READY,
  REASON_HEAVY,
  REASON_GPU_SLOW,
  REASON_GPU_FAILED,
  REASON_ONLY_FIT
} Reason;

const char *reason_text(Reason reason); // Words that can follow "because".

// A run's files are renamed into place together, when the last is complete.
typedef struct RunFile {
  struct RunFile *next;
  const Output *output;
  Buffer path;
  StreamKind stream;
  Writer writer;
  bool seals;   // The file is closed as soon as it is complete.
  bool counted; // It is counted in Engine.open_files.
} RunFile;

// The values that an output's files could not represent.
typedef struct {
  _Atomic int64_t non_finite; // Pixels of an integer file that had NaN or infinity.
  _Atomic unsigned faults;    // The block codec's FAULT_ bits; see files/lib/params.glsl.
} Losses;

// Each callback is optional, and is called on the engine's thread.
typedef struct {
  // For each of the graph's reports, in order, with a summary for each input of its reduction.
  bool (*measured)(const Run *run, const Report *report, const Summary *summaries, Error *error);
  // When the run's files are complete, but not yet in place. It may set `last_file`.
  bool (*completed)(Run *run, Error *error);
  // For each file, once all are in place. It may take over the bytes of an in-memory file.
  bool (*written)(const Run *run, RunFile *file, Error *error);
  void (*warned)(const Run *run, const char *warning);
  void (*advanced)(Run *run);       // It may set `stopped`.
  void (*rechosen)(const Run *run); // Its device has changed, or the reason for it.
} Observer;

// The state of a run whose device "auto" may change; see choice.c.
typedef struct {
  struct JobClass *job_class;
  double cost; // Of the CPU's schedule. It measures the job on both devices.
  double counted_progress;
  bool may_move;      // It may still restart on the other device: it has not begun a pipe.
  bool is_prepared;   // The GPU has been given its programs.
  bool may_fall_back; // It is on the GPU, and after a failure the CPU takes all the steps that it
                      // can.
  bool moves;         // It was stopped in order to start again on the other device.
} Trial;

// Set the first group of members and zero the rest. A run must not move in memory until it is over.
struct Run {
  const Graph *graph;
  Schedule *schedule; // A zeroed Schedule, which run_choose fills and the caller frees.
  Machine machine;
  StreamKind stream; // With STREAM_FILE, the storage says which files stay in memory.
  SectionShare share;
  Observer observer;
  const Storage *storage;
  void *context; // For the observer.
  Frame *frames; // By output. The run fills the frames of window outputs. May be NULL.

  // Set by run_choose. A move to the other device changes these, and the schedule.
  DeviceChoice device;
  Reason reason;

  double progress;      // From 0 to 1.
  _Atomic bool stopped; // The run does no more work, and puts none of its files in place.
  bool failed;
  Error error;
  uint64_t hash; // Of all its files, with STREAM_HASH.

  RunFile *files;  // In the order of their reports.
  File *last_file; // An extra file, such as a depfile, to commit with them; may be NULL.

  // Private to the engine.
  RunFile *newest_file;
  int64_t file_count;
  NodeResult *results;  // By the index of a node.
  void **kept;          // A buffer for each Kept of the schedule, while it is in use.
  Losses *losses;       // By output, over all its files.
  double cost;          // Of all its sweeps.
  _Atomic int64_t done; // The share of that cost which any thread has finished, times WHOLE_RUN.
  const Report *next_report; // The first that the observer has not been given.
  int examined;              // The recalled reductions before this node have been examined.
  Trial trial;
  bool restarts; // It has stopped, and waits to start again on the other device.
  // With "auto": the engine's thread calls this as the run advances, and may do so within a task.
  void (*poll)(Engine *engine, Run *run);
  int64_t bytes_claimed;
  // A reference count: the sweeps in flight, plus one until all are queued; then 1 during the
  // commit.
  int users;
  Task commit;
  struct Run *next_committing;
  Arena arena;
};

// Chooses the device, and makes the schedule.
bool run_choose(Engine *engine, Run *run, Error *error);

static inline int64_t run_section_count(const Run *run) {
  return divide_up(section_count(&run->graph->picture) - run->share.first, run->share.skip + 1);
}

// The cost of all the sweeps, for all the files that the run writes.
static inline double run_cost(const Run *run) {
  const Schedule *schedule = run->schedule;
  double cost = 0;
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    const bool apart =
        sweep->target_count > 0 && sweep->targets[0].output->arrangement == SLICES_APART;
    cost += (sweep->cost + sweep->encoding_cost) *
            (double)(sweep->target_count > 0 ? run_section_count(run) : 1) *
            (double)(apart ? run->graph->picture.slices : 1);
  }
  return cost;
}

// Call this after run_choose. It runs the sweeps that measure or keep, and queues the others, which
// may still be encoding when it returns.
void run_start(Engine *engine, Run *run);

// Whether the run has ended. If it has stopped in order to change its device, this first runs it
// again, and drains the engine.
bool run_is_over(Engine *engine, Run *run);

// Starts a run and waits for it.
bool run_to_end(Engine *engine, Run *run, Error *error);
