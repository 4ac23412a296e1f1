// What a job computes: its nodes, and what is wanted of them. It says nothing of how they run.
#pragma once

#include "base/arena.h"
#include "graph/node.h"
#include "graph/picture.h"

// The scale of an image's values, as far as its file tells.
typedef enum {
  UNITS_NOMINAL,  // About 0..1.
  UNITS_UNKNOWN,  // Much of the file lies well outside that range.
  UNITS_MEASURED, // Likewise, and the file says that it holds measurements, such as metres.
} Units;

// A node for each channel, so that no kernel needs to know about colour; and what those channels
// hold, which decides how they are averaged, moved and written. A step that changes the nodes in
// place keeps the rest, and a new image is data.
typedef struct {
  int channels; // 1, 3 or 4.
  const Node *nodes[MAX_CHANNELS];
  Meaning meaning;
  Units units;
  bool is_from_grey_file; // Its file has several channels, but they are all equal.
  // For the fields of tiles and stamps: pixels whose ids differ are never averaged. Else NULL.
  const Node *tile_ids;
  const struct ImageField *fields; // A list; may be NULL.
} Image;

// A further image that a step gives beside its result, as NAME.FIELD.
typedef struct ImageField {
  const struct ImageField *next;
  const char *name;
  Image image;
} ImageField;

// Where a volume's slices go.
typedef enum { SLICES_STACKED, SLICES_ATLAS, SLICES_APART, ARRANGEMENTS } Arrangement;

typedef struct Output {
  struct Output *next;
  int index;            // Among the graph's. graph_add_output sets this,
  const StepName *step; // and this.
  const char *path;     // With placeholders such as {slice}.
  Encoding encoding;    // Settled: no zeros.
  Image image;
  Rect region; // Of the image's own plane.
  Arrangement arrangement;
  int64_t columns; // Of an atlas; else 1.
  bool premultiplied;
  const char *tag;         // See io/usage.h; may be NULL.
  bool is_shown, is_final; // A window wants its floats; and shows it first.
  // If given, the file holds the array that this node of the image leaves, in place of its pixels.
  const Node *array;
  const struct Mipmaps *mipmaps; // Or if given, these levels of the image.
  const char *title;             // Of one that only a window gets.
} Output;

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
  bool *needed;        // By the index of a node: whether an output or a report depends on it.
  const Node *gl_only; // The first of those that has only GLSL, whose pixels may differ between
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
