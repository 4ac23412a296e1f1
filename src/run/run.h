// A run carries out one job, and holds all that it finds.
#pragma once

#include "device/cpu/pool.h"
#include "run/engine.h"
#include "run/frame.h"
#include "schedule/stage.h"

typedef struct Run Run;

// Which of the picture's sections to write: from `first`, passing over `skip` after each.
typedef struct {
  int64_t first, skip;
} SectionShare;

// Why a run has its device.
typedef enum {
  REASON_ASKED,
  REASON_ONLY_GLSL,
  REASON_LIGHT,
  REASON_NO_GPU,
  REASON_NOT_READY,
  REASON_HEAVY,
  REASON_ONLY_FIT
} Reason;

const char *reason_text(Reason reason); // Completes "because".

// A run's files are put in place together, when the last is whole.
typedef struct RunFile {
  struct RunFile *next;
  const Output *output;
  Buffer path;
  StreamKind stream;
  Writer writer;
  bool seals;   // It gives up its descriptor as soon as it is whole.
  bool counted; // Among the engine's open files.
} RunFile;

// What the files of an output could not hold.
typedef struct {
  _Atomic int64_t non_finite; // Pixels of an integer file that had NaN or infinity.
  _Atomic unsigned faults;    // Of its blocks, as in files/lib/params.glsl.
} Losses;

// Each is optional, and is called on the engine's own thread.
typedef struct {
  // For each of the graph's reports, in order, with a summary for each input of its reduction.
  bool (*measured)(const Run *run, const Summary *summaries, int count, Error *error);
  // When its files are whole, and not yet in place. It may set `last_file`.
  bool (*completed)(Run *run, Error *error);
  // For each file, once they are all in place. It may take the bytes of one in memory.
  bool (*written)(const Run *run, RunFile *file, Error *error);
  void (*warned)(const Run *run, const char *warning);
  void (*advanced)(Run *run); // It may set `stopped`.
  void (*handed_over)(const Run *run);
} Observer;

// Set the first group of fields and zero the rest. A run must stay put until it is over.
struct Run {
  const Graph *graph;
  Schedule *schedule; // Zeroed memory for one, which the caller frees.
  Machine machine;
  StreamKind stream; // With STREAM_FILE, the storage says which files stay in memory.
  SectionShare share;
  Observer observer;
  const Storage *storage;
  void *context; // For the observer.
  Frame *frames; // By output: it fills those of the outputs that are shown. May be NULL.

  // From run_choose. A hand-over changes these, and the schedule.
  DeviceChoice device;
  Reason reason;
  bool has_new_programs; // The GPU had not seen some of the schedule's programs.

  double progress;      // From 0 to 1.
  _Atomic bool stopped; // No more of its work is done, and none of its files is put in place.
  bool failed;
  Error error;
  uint64_t hash; // Of all its files, with STREAM_HASH.

  RunFile *files;  // In the order of their reports.
  File *last_file; // Another's, which is committed with them; may be NULL.

  // The engine's own.
  RunFile *newest_file;
  int64_t file_count;
  NodeResult *results; // By the index of a node.
  void **kept;         // A buffer for each of the schedule's, while that is in use.
  Losses *losses;      // By output, over all its files.
  double cost;         // Of all its sweeps.
  bool may_hand_over;  // It is on the CPU only until the GPU is ready.
  bool hands_over;     // It was stopped in order to start again there.
  void (*poll)(Engine *engine, Run *run); // Called between tiles, if it started as one that may.
  int64_t bytes_claimed;
  int users; // Its sweeps that are under way, and one more until all are queued; then its commit.
  Task commit;
  struct Run *next_committing;
  Arena arena;
};

// Chooses the device, and makes the schedule.
bool run_choose(Engine *engine, Run *run, Error *error);

static inline int64_t run_section_count(const Run *run) {
  return divide_up(section_count(&run->graph->picture) - run->share.first, run->share.skip + 1);
}

// After run_choose. Runs the sweeps that measure, and queues the others. The last may still be
// encoding on return.
void run_start(Engine *engine, Run *run);

static inline bool run_is_over(const Run *run) {
  return run->users == 0;
}

// Starts a run and waits for it.
bool run_to_end(Engine *engine, Run *run, Error *error);
