// What a job computes: its nodes, and what is wanted of them. It says nothing of how they run.
#pragma once

#include "base/arena.h"
#include "graph/output.h"

// A reduction whose result is to be printed.
typedef struct Report {
  struct Report *next;
  const Node *reduction;
} Report;

enum { NODE_BUCKETS = 256 };

// Set the picture and zero the rest. It must not move. Building never fails halfway: a lack of
// memory sets `exhausted`, and from then on the graph is good only for graph_free.
typedef struct {
  Picture picture;
  Arena arena;
  Buffer nodes; // Of const Node *, by index.
  const Node *buckets[NODE_BUCKETS];
  Output *outputs;
  int output_count;
  Report *reports;
  const StepName *step; // That new nodes belong to.
  // graph_finish sets these.
  bool *needed;         // By the index of a node: whether an output or a report depends on it.
  const Node *gpu_only; // The first of those that has only GLSL, whose pixels may differ between
                        // devices; may be NULL.
  bool exhausted;
} Graph;

static inline int graph_node_count(const Graph *graph) {
  return (int)(graph->nodes.size / sizeof(const Node *));
}

static inline const Node *graph_node(const Graph *graph, int index) {
  return ((const Node *const *)graph->nodes.data)[index];
}

// Gives the graph's node that equals this one, adding it if it is new; never NULL. The parameters
// and the defines are copied. The data and the table must last as long as the graph.
const Node *graph_add(Graph *graph, Node node);

// Whether the node is `source`, or is computed from it.
bool graph_depends_on(Graph *graph, const Node *node, const Node *source);

void graph_add_output(Graph *graph, Output output);
void graph_add_report(Graph *graph, const Node *reduction);

// Call this after the last addition.
void graph_finish(Graph *graph);

// A copy that lives as long as the graph; zeroed memory when `data` is NULL. NULL on failure.
void *graph_copy(Graph *graph, const void *data, size_t size);

void graph_free(Graph *graph);
