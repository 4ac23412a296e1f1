// A run carries out one job, and holds its results.
#pragma once

#include "device/cpu/pool.h"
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
  REASON_NO_GPU,
  REASON_NOT_READY,
  REASON_HEAVY,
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
  bool (*measured)(const Run *run, const Summary *summaries, int count, Error *error);
  // When the run's files are complete, but not yet in place. It may set `last_file`.
  bool (*completed)(Run *run, Error *error);
  // For each file, once all are in place. It may take over the bytes of an in-memory file.
  bool (*written)(const Run *run, RunFile *file, Error *error);
  void (*warned)(const Run *run, const char *warning);
  void (*advanced)(Run *run); // It may set `stopped`.
  void (*handed_over)(const Run *run);
} Observer;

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

  // Set by run_choose. A hand-over to the GPU changes these, and the schedule.
  DeviceChoice device;
  Reason reason;
  bool has_new_programs; // The GPU had not seen some of the schedule's programs.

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
  NodeResult *results; // By the index of a node.
  void **kept;         // A buffer for each Kept of the schedule, while it is in use.
  Losses *losses;      // By output, over all its files.
  double cost;         // Of all its sweeps.
  bool may_hand_over;  // The run is on the CPU only until the GPU is ready.
  bool hands_over;     // The run was stopped in order to restart on the GPU.
  // choice_poll, if the run started with `may_hand_over`; else NULL. It is called through a pointer
  // because a direct call would make choice.c and ring.c depend on each other.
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

// Call this after run_choose. It runs the sweeps that measure or keep, and queues the others, which
// may still be encoding when it returns.
void run_start(Engine *engine, Run *run);

static inline bool run_is_over(const Run *run) {
  return run->users == 0;
}

// Starts a run and waits for it.
bool run_to_end(Engine *engine, Run *run, Error *error);
