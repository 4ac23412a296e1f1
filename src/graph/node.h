// A node applies one kernel to the results of earlier nodes. It is data: it never changes once it
// is in a graph, and what a run finds out about it belongs to that run.
#pragma once

#include "base/rect.h"
#include "graph/kernel.h"
#include "graph/picture.h"

typedef struct {
  const Node *node;
  int reach_x, reach_y; // For a local node: how many of the input's pixels it reads to each side.
  int channel;          // For a pointwise node: which channel of the input it reads.
  // If not zero, slice z of a mipmap reads slice 2 z + finer_slice - 1 of what is carried to it.
  int finer_slice;
  bool steers; // It says where or how much, and the node's values do not come from it.
} Input;

typedef struct {
  int64_t first, count;
} SliceRange;

// How messages name the step that a node belongs to.
typedef struct {
  const char *label;  // Such as "--blur 2".
  const char *origin; // Its recipe and line; may be NULL.
} StepName;

// What lies past the picture's edges along one axis. Where inputs differ, the later in this list
// wins.
typedef enum {
  EDGES_INHERITED, // For graph_add: those of the inputs, or without any, EDGES_CONTINUE.
  EDGES_EITHER,    // It makes no difference, as for a constant.
  EDGES_END,      // Nothing does. In a seamless job the node repeats, but its opposite edges do not
                  // meet.
  EDGES_CONTINUE, // The picture tiles, or with --no-seamless it goes on.
} Edges;

// The NaN of a node's files. Resampling leaves out either kind, and every filter the second.
typedef enum { HOLES_NONE, HOLES_NAN, HOLES_IN_MEASUREMENTS } Holes;

// What a node inherits from the nodes that its values come from, so that no step has to pass it on.
typedef struct {
  Edges edges[2]; // Across and down.
  int file_bits;  // The depth that keeps the values of the files that it comes from; 0 without any.
  Holes holes;
  // With --no-seamless: a step that has made only the picture of something that goes on. May be
  // NULL.
  const StepName *cut_by;
} Lineage;

struct Node {
  const Kernel *kernel;
  const void *params;  // In std140 layout.
  const char *defines; // Lines that stand before its shaders; may be NULL.
  const void *data;    // For the kernel's own functions. Equal nodes have the same pointer.
  const float *table;  // Entries of four floats, which its kernels look up; may be NULL.
  int table_entries;
  int input_count;
  Input inputs[MAX_INPUTS];
  // A global node may have further results, numbered from 1. Each is a global node without code,
  // whose one input is the node that makes it.
  int result;
  const Node *measurement; // A reduction that must be done first; may be NULL.
  // The bytes that an algorithm takes for each pixel, beside its result, on either kind of device.
  int cpu_scratch, gpu_scratch;
  // A local node that gets a sweep of its own and is kept whole, because one pixel of its reader
  // would otherwise need too much of the picture at once.
  bool is_kept_whole;

  // graph_add gives each of these its default when it is zero.
  Size size;    // The picture's, or a pointwise or local node's last input's. It is the period of a
                // seamless node.
  int channels; // 1. Only OpenGL holds nodes of 4.
  SliceRange reads; // All the slices. Only reductions and global nodes may read fewer.
  double cost;      // The kernel's.
  // No value is further from zero than this; it is infinite if one may be NaN. The default is the
  // largest of the inputs' bounds and 1.
  double bound;
  Lineage lineage;

  // graph_add sets these.
  int index; // Every input has a smaller one.
  const StepName *step;
  uint64_t hash;
  const Node *next_in_bucket;
};

static inline NodeKind node_kind(const Node *node) {
  return node->kernel->kind;
}

// Whether it is computed all at once. Past its edges such a node repeats, or else clamps.
static inline bool node_is_whole(const Node *node) {
  return node_kind(node) == NODE_GATHER || node_kind(node) == NODE_GLOBAL;
}

// The axis is 0 across and 1 down.
static inline bool node_ends(const Node *node, int axis) {
  return node->lineage.edges[axis] == EDGES_END;
}

static inline bool node_ends_anywhere(const Node *node) {
  return node_ends(node, 0) || node_ends(node, 1);
}

// The axes along which the node repeats: 1 for across, plus 2 for down.
static inline int wrapping_axes(const Picture *picture, const Node *node) {
  return picture->seamless ? !node_ends(node, 0) + 2 * !node_ends(node, 1) : 0;
}

enum { BOTH_AXES = 3 };

static inline bool node_runs_on_cpu(const Node *node) {
  const Kernel *kernel = node->kernel;
  return kernel->kind == NODE_REDUCE || node->result > 0 || kernel->native[0] ||
         (kernel->algorithm && kernel->needs != NEEDS_OPENGL);
}

static inline bool node_runs_on_gpu(const Node *node) {
  const Kernel *kernel = node->kernel;
  return kernel->kind == NODE_REDUCE || node->result > 0 || kernel->shader ||
         (kernel->algorithm && kernel->needs != NEEDS_CPU);
}

static inline bool node_is_result_of(const Node *node, const Node *maker) {
  return node == maker || (node->result > 0 && node->inputs[0].node == maker);
}

// The rectangle of an input that the node reads in order to make `rect`. Where their sizes differ,
// that is the rectangle which covers the same part of the picture, grown by the reach.
Rect node_footprint(const Node *node, const Input *input, Rect rect);

// Each puts the step before the message. Always false.
bool step_blame(const StepName *step, Error *error);

static inline bool node_blame(const Node *node, Error *error) {
  return step_blame(node->step, error);
}
