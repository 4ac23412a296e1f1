// The graph says what a job computes: its nodes, outputs and reports. The schedule decides how.
#pragma once

#include "base/arena.h"
#include "graph/output.h"

typedef enum { REPORT_STATISTICS, REPORT_COMPARISON } ReportKind;

// The inputs of a comparison's reduction. Only normals have the last.
enum { COMPARED_SQUARE, COMPARED_ERROR, COMPARED_ANGLE };

// Statistics leave out NaN and infinity, so this stands for such a difference. Its square is
// finite.
#define INFINITE_DIFFERENCE 1e18f

// A reduction whose result is to be printed.
typedef struct Report {
  struct Report *next;
  ReportKind kind;
  const Node *reduction;
} Report;

// To make a graph, set `picture` and zero the rest. A graph must not move in memory. Adding to it
// never returns an error: running out of memory sets `exhausted`, and after that the graph can only
// be freed.
typedef struct {
  Picture picture;
  Arena arena;
  Buffer nodes; // Of const Node *, by index.
  // A hash table of the nodes, with linear probing. Its size is a power of two, or 0 at first.
  const Node **slots;
  size_t slot_count;
  Output *outputs;
  int output_count;
  Report *reports;
  const StepName *step; // The step that new nodes belong to.
  bool exhausted;

  // graph_finish sets these.
  bool *needed; // By node index: whether an output or a report depends on the node.
  // The first needed node that has only GLSL code, or NULL. Its pixels may differ between devices.
  const Node *gpu_only;
} Graph;

static inline int graph_node_count(const Graph *graph) {
  return (int)(graph->nodes.size / sizeof(const Node *));
}

static inline const Node *graph_node(const Graph *graph, int index) {
  return ((const Node *const *)graph->nodes.data)[index];
}

// Adds the node, or returns an equal node that the graph already has. Never returns NULL. `params`
// and `defines` are copied, but `data` and `table` must last as long as the graph.
const Node *graph_add(Graph *graph, Node node);

// Whether the node is `source`, or is computed from it.
bool graph_depends_on(Graph *graph, const Node *node, const Node *source);

void graph_add_output(Graph *graph, Output output);
void graph_add_report(Graph *graph, ReportKind kind, const Node *reduction);

// Call this after the last addition.
void graph_finish(Graph *graph);

// Copies `data` into the graph's arena, or gives zeroed memory if `data` is NULL. When out of
// memory, it sets `exhausted` and returns NULL.
void *graph_copy(Graph *graph, const void *data, size_t size);

void graph_free(Graph *graph);

// A global node's extra results follow it directly. Returns the index after the last of them.
int graph_results_end(const Graph *graph, const Node *maker);
