// The results that the engine remembers from run to run, by the hashes of their nodes.
// schedule/reuse.c decides which. An entry without a result only notes that a run has computed
// that node.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "run/internal.h"

enum {
  FORGOTTEN = 0, // In place of a key.
  MAX_ENTRIES = 1024,
  // After this many runs in a row cache results that are never reused, the engine caches only the
  // nodes that it has seen before.
  MAX_RUNS_WITHOUT_REUSE = 3,
};

typedef struct Result {
  struct Result *next;
  uint64_t key;
  bool is_held;
  int users; // The unfinished runs that read the buffer.
  Processor processor;
  void *buffer; // NULL for a reduction.
  int64_t bytes;
  Summary summaries[MAX_CHANNELS];
} Result;

// Returns the link to the entry, or to the NULL at the end of the list.
static Result **find(Results *results, uint64_t settings, const Node *node) {
  const uint64_t key = hash_number(settings, node->hash);
  Result **link = &results->newest;
  while (*link && (*link)->key != key)
    link = &(*link)->next;
  return link;
}

static ResultState look_up(void *context, uint64_t settings, const Node *node) {
  const Result *result = *find(context, settings, node);
  return !result ? RESULT_NEW : result->is_held ? RESULT_HELD : RESULT_NOTED;
}

// No setting changes a pixel, but someone who changes one wants the work done in that way.
Earlier results_earlier(Engine *engine, const DeviceChoice *device, ReusePolicy policy) {
  const Limits *limits = &device->limits;
  const int64_t settings[] = {limits->processor, limits->divides, limits->compute, limits->threads,
                              limits->work_tile, limits->budget,  device->vector};
  if (policy == REUSE_ALL && engine->results.runs_without_reuse >= MAX_RUNS_WITHOUT_REUSE)
    policy = REUSE_REPEATED;
  if (policy == REUSE_EARLIER && !engine->results.newest)
    policy = REUSE_NOTHING;
  return (Earlier){policy, look_up, &engine->results, hash_bytes(0, settings, sizeof settings)};
}

// Finds or adds the node's entry, and makes it the newest. Returns NULL when out of memory.
static Result *touch(Engine *engine, const Run *run, const Node *node) {
  Results *results = &engine->results;
  const uint64_t settings = run->schedule->limits.earlier.settings;
  Result **link = find(results, settings, node),
         *result = *link ? *link : calloc(1, sizeof *result);
  if (!result)
    return NULL;
  *link = result->next;
  result->key = hash_number(settings, node->hash);
  result->next = results->newest;
  return results->newest = result;
}

static void remove_entry(Engine *engine, Result **link) {
  Result *result = *link;
  *link = result->next;
  engine_release(engine, result->processor, &result->buffer);
  free(result);
}

// Of the entries that no run is using, this keeps the newest that fit into `room`.
static void trim(Engine *engine, int64_t room) {
  int entries = 0;
  for (Result **link = &engine->results.newest; *link;) {
    Result *result = *link;
    if (result->users == 0 && (++entries > MAX_ENTRIES || result->bytes > larger(room, 0))) {
      remove_entry(engine, link);
    } else {
      room -= result->users > 0 ? 0 : result->bytes;
      link = &result->next;
    }
  }
}

// An entry that a run is still using only loses its key, and is removed when that run releases it.
void results_forget(Engine *engine, Processor processor) {
  for (Result **link = &engine->results.newest; *link;) {
    Result *result = *link;
    if (result->processor == processor)
      result->key = FORGOTTEN;
    if (result->key == FORGOTTEN && result->users == 0)
      remove_entry(engine, link);
    else
      link = &result->next;
  }
}

// ---- For a run ----

void results_recall(Engine *engine, Run *run) {
  const Schedule *schedule = run->schedule;
  const ReusePolicy policy = schedule->limits.earlier.policy;
  engine->results.runs_without_reuse += policy == REUSE_ALL && schedule->new_bytes > 0;
  for (int index = 0; policy != REUSE_NOTHING && index < graph_node_count(run->graph); index++) {
    const Node *node = graph_node(run->graph, index);
    if (schedule->fates[index] <= FATE_COMPUTED)
      continue;
    if (look_up(&engine->results, schedule->limits.earlier.settings, node) != RESULT_NEW)
      engine->results.runs_without_reuse = 0;
    const Result *result = touch(engine, run, node);
    if (result && schedule->fates[index] == FATE_RECALLED)
      memcpy(run->results[index].summaries, result->summaries, sizeof result->summaries);
  }
  for (int i = 0; i < schedule->kept_count; i++)
    if (schedule->kept[i].first_sweep == NONE) {
      Result *result = touch(engine, run, schedule->kept[i].node);
      assert(result && result->buffer);
      result->users++;
      run->kept[i] = result->buffer;
    }
  // Other cached results stay while they fit in the budget that this run leaves free.
  const Limits *limits = &schedule->limits;
  trim(engine,
       smaller(reuse_budget(limits), limits->budget - schedule->bytes) - schedule->reused_bytes);
}

void results_remember(Engine *engine, Run *run, int sweep) {
  const Schedule *schedule = run->schedule;
  const Node *reduction = schedule->sweeps[sweep].reduction;
  Result *result = reduction && schedule->fates[reduction->index] == FATE_REMEMBERED
                       ? touch(engine, run, reduction)
                       : NULL;
  if (result) {
    memcpy(result->summaries, run->results[reduction->index].summaries, sizeof result->summaries);
    result->processor = schedule->sweeps[sweep].processor;
    result->is_held = true;
  }
  for (int i = schedule->sweeps[sweep].first_kept; i < schedule->sweeps[sweep].kept_end; i++) {
    const Kept *kept = &schedule->kept[i];
    result = kept->outlives_run ? touch(engine, run, kept->node) : NULL;
    if (result && !result->buffer)
      *result =
          (Result){result->next,
                   result->key,
                   .is_held = true,
                   .users = 1,
                   kept->processor,
                   run->kept[i],
                   engine_device(engine, kept->processor, 0).functions->bytes_held(run->kept[i])};
  }
}

void results_release(Engine *engine, Processor processor, void **buffer) {
  Result **link = &engine->results.newest;
  while (*buffer && *link && (*link)->buffer != *buffer)
    link = &(*link)->next;
  if (!*buffer || !*link) {
    engine_release(engine, processor, buffer);
    return;
  }
  *buffer = NULL;
  if (--(*link)->users == 0 && (*link)->key == FORGOTTEN)
    remove_entry(engine, link);
}
