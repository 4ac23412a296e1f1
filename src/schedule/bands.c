// Chooses the heights of a sweep's strips and bands, and how many bands are in flight at once.
#include "schedule/scheduler.h"

// ASTC is so slow that even a small picture should be spread over the threads.
enum { STRIP_PIXELS = 1 << 18, ASTC_STRIP_PIXELS = 1 << 14 };

// The memory for the bands in flight, and on a machine with many threads for each of them.
#define RING_BYTES (128 * MEGABYTE)
#define THREAD_RING_BYTES (16 * MEGABYTE)
#define FULL_BANDS_BYTES (64 * MEGABYTE) // Smaller files are read back in smaller bands.
// The largest band_bytes that a GPU encodes. Every driver can index the scratch memory for this.
#define MOST_CODED_BYTES (96 * MEGABYTE)
#define LONG_BATCH_BYTES 2e9
#define STREAMED_COST 2.5 // A kernel of at most this cost is faster than readback.

bool spans_canvas_on_gpu(const Sweep *sweep, int64_t tile_width) {
  return sweep->processor == ON_GPU && sweep->canvas.slices.count == 1 &&
         tile_width == sweep->canvas.region.width;
}

int64_t band_bytes(const Sweep *sweep, int64_t height) {
  return 2 * (int64_t)sweep->row_bytes * smaller(height, canvas_height(&sweep->canvas));
}

int64_t choose_strip_height(const Scheduler *scheduler, const Sweep *sweep) {
  bool has_codec = false;
  for (int i = 0; i < sweep->target_count; i++)
    has_codec |= sweep->targets[i].output->encoding.format->encode != NULL;
  if (sweep->target_count == 0)
    return 1;
  // If two bands shared a slice, its gather would run twice.
  if (sweep_has_whole_stage(sweep) && !has_codec)
    return smaller(sweep->canvas.region.height, scheduler->graph->picture.size.height);
  int64_t rows = strip_multiple(sweep->targets[0].output);
  const int64_t most = rows > 1 ? ASTC_STRIP_PIXELS : STRIP_PIXELS;
  while (sweep_block_side(sweep) == 1 && 2 * rows * canvas_width(&sweep->canvas) <= most)
    rows *= 2;
  return rows;
}

// Whether any target's samples are converted or compressed. If none is, a band needs no strips, and
// is written in fewer calls without them.
static bool is_encoded(const Sweep *sweep) {
  for (const Target *target = sweep->targets; target < sweep->targets + sweep->target_count;
       target++)
    if (target->output->encoding.format->encode || target->file.depth != target->samples.depth)
      return true;
  return false;
}

// The height of a band that is read back from a GPU. Large bands mean fewer waits, but their
// buffers are slow to allocate. So small pictures get small bands, and only long batches get the
// largest. A GPU's encoder gets larger bands, because it needs many pieces at once.
static int64_t readback_height(const Limits *limits, const Sweep *sweep, int64_t room) {
  const int64_t row = (int64_t)sweep->row_bytes, strip = sweep->tiling.strip_height;
  const int64_t file = row * canvas_height(&sweep->canvas);
  const bool is_long = (double)file * limits->jobs >= LONG_BATCH_BYTES;
  const int64_t most = (is_long ? 16 : 4) * MEGABYTE;
  const int64_t bytes =
      sweep_is_coded(sweep) ? 2 * most : smaller(file / (FULL_BANDS_BYTES / most), most);
  const int64_t strips = divide_up(larger(bytes, MEGABYTE), row * strip);
  return larger(1, smaller(strips, room / band_bytes(sweep, strip))) * strip;
}

// A readback cannot overlap a kernel, so a kernel that is faster than readback writes straight to
// mapped memory instead. It writes 32-bit words, so the width must be a multiple of 4.
static bool can_stream(const Limits *limits, const Sweep *sweep) {
  const Stage *stage = &sweep->stages[0];
  return limits->streams && sweep->stage_count == 1 && stage->tuned &&
         stage->node->kernel->tuned.streams && stage->node->cost <= STREAMED_COST &&
         sweep->targets[0].samples.depth == 8 && sweep->canvas.region.width % 4 == 0;
}

void choose_bands(const Limits *limits, Sweep *sweep, int64_t room) {
  Tiling *tiling = &sweep->tiling;
  const int64_t strip = tiling->strip_height;
  if (spans_canvas_on_gpu(sweep, tiling->tile.width) &&
      tiling->tile.height < sweep->canvas.region.height && tiling->tile.height > strip)
    tiling->tile.height -= tiling->tile.height % strip;
  tiling->tile_row_height = tiling->band_height = round_up(tiling->tile.height, strip);
  if (spans_canvas_on_gpu(sweep, tiling->tile.width) && sweep_is_read_back(sweep) &&
      tiling->tile.height >= smaller(tiling->tile_row_height, sweep->canvas.region.height)) {
    tiling->band_height = smaller(tiling->tile_row_height, readback_height(limits, sweep, room));
    tiling->streams = can_stream(limits, sweep);
  }
  if (tiling->streams) {
    tiling->tile_row_height = tiling->band_height;
    tiling->tile.height = smaller(tiling->band_height, sweep->canvas.region.height);
  }
  if (!is_encoded(sweep))
    tiling->strip_height = tiling->band_height;
  for (int i = 0;
       band_bytes(sweep, tiling->band_height) > MOST_CODED_BYTES && i < sweep->target_count; i++)
    sweep->targets[i].coded_row_bytes = 0;
}

int64_t choose_ring(const Scheduler *scheduler, Sweep *sweep, int64_t tile_bytes, int64_t room) {
  Tiling *tiling = &sweep->tiling;
  const int64_t threads = scheduler->limits->threads;
  const int64_t height = canvas_height(&sweep->canvas),
                band = band_bytes(sweep, tiling->band_height);
  const int64_t bands = divide_up(height, tiling->band_height);
  if (sweep->processor == ON_GPU) {
    // One band is being read back, one is being written, and the rest keep the encoders busy. If
    // each file has few bands, extra bands let several files be written at once.
    const int64_t strips = divide_up(smaller(tiling->band_height, height), tiling->strip_height);
    const bool has_more_files =
        scheduler->limits->jobs > 1 || section_count(&scheduler->graph->picture) > 1;
    const int64_t encoding = is_encoded(sweep) ? divide_up(threads, strips) : 0;
    const int64_t wanted = 3 + (bands < threads && has_more_files ? threads / 2 : 0) + encoding;
    const int64_t affordable =
        smaller(room - tile_bytes, larger(2 * RING_BYTES, 2 * band)) / larger(band, 1);
    tiling->ring_depth = (int)larger(1, smaller(wanted, affordable));
    tiling->sharing = (int)threads;
    return tile_bytes + smaller(bands, tiling->ring_depth) * band;
  }
  // Each thread takes a band from its first stage to its encoded bytes.
  const int64_t affordable =
      smaller(room, larger(RING_BYTES, threads * THREAD_RING_BYTES)) / larger(tile_bytes + band, 1);
  tiling->ring_depth = (int)larger(1, smaller(2 * threads, affordable));
  const int64_t under_way = smaller(bands, tiling->ring_depth);
  const bool shares = (bands < 2 * threads && bands % threads != 0) || tiling->ring_depth < threads;
  tiling->sharing = shares ? (int)threads : 1;
  return under_way * band + smaller(under_way, threads) * tile_bytes;
}
