// A sweep covers a picture once, to measure it or to write files of it. It is cut three ways:
//
//   tiles   are what passes compute, sized for the device;
//   bands   are full-width rows of samples, which travel through the engine's ring;
//   strips  are what encoders take. If they are encoded they depend on the width alone, and
//           so do the bytes of a file.
#pragma once

#include "cpu/pool.h"
#include "cpu/store.h"
#include "job/engine.h"

enum { MAX_TARGETS = 64 }; // Files of one sweep.

// A rectangle of one pass's values, in a Block or a Texture.
typedef struct Plane {
  Rect rect;
  void *storage;
  int64_t slice; // Of a whole pass that the run keeps.
  bool borrowed; // From the run.
} Plane;

// Where some rectangle's first pixel lies in a plane's storage.
typedef struct {
  void *storage;
  int x, y;
} View;

// ---- What a sweep computes ----

// How the plane's pixels lie in a file: the region of each slice, in a grid.
typedef struct {
  Rect region;
  int64_t first_slice, slices, columns;
  bool flip;     // The file starts with the grid's bottom row.
  bool reversed; // The grid starts with the last slice.
} Canvas;

static inline int64_t canvas_width(const Canvas *canvas) {
  return canvas->region.width * canvas->columns;
}

static inline int64_t canvas_height(const Canvas *canvas) {
  return canvas->region.height * divide_up(canvas->slices, canvas->columns);
}

typedef struct {
  Image image;
  Output *output; // NULL when measuring.
  Buffer path;
  Writer writer;
  // What the bands hold. For an integer file that may meet NaN or infinity it is floats, which the
  // encoder counts and quantises.
  Layout layout;
  size_t offset; // Of its samples in a band, in bytes for each row of the band.
} Target;

// What the sweep needs of one pass.
typedef struct {
  int users;     // Inputs and targets that read it; 0 when it is not needed.
  int last_user; // The pass after which it can go; past the last pass for a target.
  int64_t reach_x, reach_y;
  bool whole; // Something after it reads the whole picture.
  bool kept;  // The run holds it whole, so it is not computed.
  int depth;  // When not 0, its kernel stores a target's samples in place of a plane.
} Need;

typedef struct {
  int64_t tile_width, tile_height;
  int64_t shelf_rows; // A row of tiles; whole bands. Several only where a shelf is one tile.
  int64_t band_rows;  // Whole strips.
  int64_t strip_rows;
  int ring_depth; // How many bands may be under way.
  bool split;     // CPU threads share each pass, since there are too few bands to go round.
  bool streams;   // Each band is a tile, whose kernel writes it across the bus as it computes.
} Tiling;

typedef struct {
  Engine *engine;
  Run *run;
  Canvas canvas;
  Measurement *measurement; // Or NULL.
  bool keep;                // The measured image is one tile, which the run keeps.
  bool reading;             // In RUN_STAGES: the readback's clock is running.
  Need *needs;              // By plane.
  Tiling tiling;
  size_t row_bytes; // Of a band, over all targets.
  int bands;        // How many are under way, and one more until all are queued.
  int target_count;
  Target targets[];
} Sweep;

// schedule.c
bool find_needs(Sweep *sweep, Error *error);
// Sets the rectangle that each pass must compute for a tile.
void find_rects(const Sweep *sweep, Rect tile, int64_t slice, Plane *planes);
Rect input_rect(const Picture *picture, const Input *input, Rect rect);

// tiling.c
bool choose_tiling(Sweep *sweep, Error *error);

// ---- Tiles ----

// The planes of one tile. A tile is computed by one thread, which owns this.
typedef struct {
  const Sweep *sweep;
  int worker;
  Rect rect;
  int64_t slice; // Negative for an empty cell of an atlas.
  int64_t canvas_x, canvas_y;
  Plane *planes;              // By plane.
  void *samples[MAX_TARGETS]; // For OpenGL: a texture for each target.
  int64_t rows_read;          // Of those.
  Readback *stream;           // Or where its last kernel writes them.
} Tile;

// A copy of the pass's parameters, adapted to a rectangle.
typedef struct {
  _Alignas(16) uint8_t bytes[MAX_PARAMS_BYTES];
} Params;

// tile.c
void place_params(const Pass *pass, Rect rect, int64_t slice, Params *params);
Plane *new_planes(const Graph *graph); // An empty one for each pass, to be freed; NULL on failure.
bool tile_render(Tile *tile, Error *error);
void tile_release(Tile *tile);

// The tile's own rectangle of an image. The planes of `copies` that have storage are the caller's.
typedef struct {
  View views[MAX_INPUTS];
  void *copies[MAX_INPUTS];
} Views;

// Needs views_release, even after a failure.
bool tile_views(Tile *tile, Image image, Views *views, Error *error);
void views_release(const Tile *tile, Views *views);

// ---- Bands ----

typedef struct Band {
  struct Band *next;
  Sweep *sweep;
  int64_t first_row, rows; // Of the file.
  int64_t top;             // Its first row of the canvas.
  Task task;
  bool launched;
  const uint8_t *samples;
  Buffer host;       // Holds the samples on the CPU.
  Readback readback; // Holds them with OpenGL.
  Buffer strips;     // Of Strip, by target and then by row.
  Summary summaries[MAX_CHANNELS];
  _Atomic int64_t encode_ns, non_finite[MAX_TARGETS];
} Band;

// band.c
typedef bool TileVisitor(Tile *tile, Band *band, Error *error);

// Calls `visit` for each tile that the band crosses. A tile that the last call left in `tile` is
// not rendered again; tile_release ends the series.
bool visit_tiles(Band *band, Tile *tile, TileVisitor *visit, Error *error);
bool measure_tile(Tile *tile, Band *band, Error *error);
// Where a row of the canvas starts among a target's samples, and which of them the tile covers.
size_t sample_offset(const Band *band, const Target *target, int64_t x, int64_t y);
// Makes `task` one that encodes the band's samples.
bool prepare_encoding(Band *band, Task *task, Error *error);
bool append_band(Band *band, Error *error);
void free_band(Band *band);

// ---- Backends ----

struct Backend {
  // Computes plane->rect of the pass into new storage: a plane, or samples if `depth` is not 0.
  bool (*compute)(Tile *tile, const Pass *pass, const View *inputs, int depth, Plane *plane,
                  Error *error);
  void (*release)(Engine *engine, void *storage);
  bool (*reduce)(Tile *tile, View view, bool moments, Summary *summary, Error *error);

  bool (*download)(const Engine *engine, View view, Rect rect, float *to, int64_t stride,
                   Error *error);

  // `begin` is called for each band in turn, with one tile for the whole sweep. `launch` follows,
  // `lag` bands later, and sets up the task that brings the band to where it can be appended.
  bool (*begin)(Band *band, Tile *tile, Error *error);
  bool (*launch)(Band *band, Error *error);
  int lag;
};

extern const Backend cpu_backend, gl_backend;

// Runs the native kernel of a pass without inputs into tightly packed floats.
bool compute_on_host(Tile *tile, const Pass *pass, Rect rect, float *pixels, Error *error);

struct Engine {
  Guard *guard;
  Pool *pool;
  Buffer *scratch; // By worker.
  Store store;
  Buffer staging; // For planes that OpenGL uploads.
  Gl *gl;
  GlRequest gl_request;
  bool no_hardware;   // Known, from an earlier try.
  Band *ring, *spare; // The ring starts with its oldest band.
  int open_files;
  int64_t bytes_read; // From the device, ever.
};

// ring.c
// Queues all the sweep's bands, and takes the sweep over. Failures go to its run.
void sweep_run(Sweep *sweep);
// Waits for the oldest band and appends it; false if there is none.
bool retire_band(Engine *engine);

// workload.c
double count_pixels(const Run *run);     // Of all its sweeps.
double simulation_share(const Run *run); // Of its progress, for each simulation.

// table.c
void write_tables(Engine *engine, Run *run);

// run.c
// Outputs whose rows come in the same order share a sweep, and with it the passes before them.
static inline int row_order(const Output *output) {
  return 2 * (int)output->arrangement + output->encoding.flip;
}

void run_fail(Run *run, const Error *error);

// Called when the last band has retired: puts the files in place, and frees the sweep.
void sweep_end(Sweep *sweep);
