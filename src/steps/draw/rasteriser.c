// Each row of pixels is sampled along several lines. A line's spans are merged before they are
// added up, so contours that overlap or touch leave no seams. Within a line, coverage is exact to
// 1/256 of a pixel. The work grows with the outline's length, so one CPU pass serves every device.
#include "steps/draw/rasteriser.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "device/cpu/host.h"
#include "plan/algorithm.h"

enum { LINES_PER_ROW = 16, STEPS_PER_PIXEL = 256, BAND_ROWS = 8 };
// How many pictures an outline may reach past an edge, and so how many copies wrap into the
// picture.
enum { MOST_COPIES = 4, COPIES = 2 * MOST_COPIES + 1 };

// The most rows that an outline's segments may cross together. That takes a few seconds.
#define MOST_CROSSED_ROWS 0x1p23

// Neighbouring segments lie close together, so a band can skip most groups of them whole.
enum { GROUP_SEGMENTS = 256 };

typedef struct {
  double top, bottom;
  int count;
  Segment segments[GROUP_SEGMENTS];
} SegmentGroup;

typedef struct {
  int group_count;
  SegmentGroup groups[];
} Segments;

// Part of a line, in steps. For a crossing of the outline, `end` is its direction.
typedef struct {
  int start, end;
} Span;

typedef struct {
  const Workspace *space;
  Paint paint;
  Buffer near[COPIES]; // The segments of each copy that touch the band.
  Buffer crossings, spans;
  int32_t *changes; // For each pixel: how much more of it is covered than of the one before.
  Error *error;
} Band;

// ---- The spans of a line ----

static int steps_of(double x) {
  return (int)floor(x * STEPS_PER_PIXEL + 0.5);
}

static int compare_starts(const void *a, const void *b) {
  const int first = ((const Span *)a)->start, second = ((const Span *)b)->start;
  return (first > second) - (first < second);
}

// Returns their count.
static size_t sort_spans(Buffer *spans) {
  const size_t count = spans->size / sizeof(Span);
  if (count > 1)
    qsort(spans->data, count, sizeof(Span), compare_starts);
  return count;
}

// Adds the parts of the span that lie in the picture, or that wrap into it.
static bool add_span(Band *band, Span span) {
  const int period = (int)band->space->size.width * STEPS_PER_PIXEL;
  const bool wraps = band->space->wraps & 1;
  const int start = wraps ? (int)modulo(span.start, period) : span.start;
  const int end = start + (span.end - span.start);
  const Span parts[] = {{(int)larger(start, 0), (int)smaller(end, period)},
                        {0, wraps ? (int)smaller(end - period, period) : 0}};
  for (int i = 0; i < COUNT(parts); i++)
    if (parts[i].start < parts[i].end &&
        !buffer_append(&band->spans, &parts[i], sizeof(Span), band->error))
      return false;
  return true;
}

static bool crosses(Point from, Point to, double y) {
  return (from.y <= y) != (to.y <= y);
}

static double crossing_of(Point from, Point to, double y) {
  return from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
}

static bool add_filled_spans(Band *band, const Segment *segments, size_t count, double y) {
  band->crossings.size = 0;
  for (const Segment *next = segments; next < segments + count; next++) {
    if (!crosses(next->from, next->to, y))
      continue;
    const Span crossing = {steps_of(crossing_of(next->from, next->to, y)), next->to.y > y ? 1 : -1};
    if (!buffer_append(&band->crossings, &crossing, sizeof crossing, band->error))
      return false;
  }
  const size_t crossed = sort_spans(&band->crossings);
  const Span *crossings = (const Span *)band->crossings.data;
  int winding = 0;
  for (size_t i = 0; i + 1 < crossed; i++) {
    winding += crossings[i].end;
    if ((band->paint.is_even_odd ? winding % 2 : winding) != 0 &&
        !add_span(band, (Span){crossings[i].start, crossings[i + 1].start}))
      return false;
  }
  return true;
}

// A stroked segment is convex: two discs, and two sides between them.
static bool add_stroked_span(Band *band, Segment segment, double y) {
  const double radius = band->paint.radius, length = fmax(segment_length(segment), 1e-30);
  const Point normal = {(segment.from.y - segment.to.y) / length * radius,
                        (segment.to.x - segment.from.x) / length * radius};
  double left = INFINITY, right = -INFINITY;
  for (int side = -1; side <= 1; side += 2) {
    const Point centre = side < 0 ? segment.from : segment.to;
    const double squared = radius * radius - (y - centre.y) * (y - centre.y);
    if (squared > 0) {
      left = fmin(left, centre.x - sqrt(squared));
      right = fmax(right, centre.x + sqrt(squared));
    }
    const Point from = {segment.from.x + side * normal.x, segment.from.y + side * normal.y};
    const Point to = {segment.to.x + side * normal.x, segment.to.y + side * normal.y};
    if (crosses(from, to, y)) {
      left = fmin(left, crossing_of(from, to, y));
      right = fmax(right, crossing_of(from, to, y));
    }
  }
  return left >= right || add_span(band, (Span){steps_of(left), steps_of(right)});
}

// ---- Rows ----

static double copy_top(const Band *band, int copy) {
  return (double)((copy - MOST_COPIES) * band->space->size.height);
}

static void change_cover(Band *band, int at, int sign) {
  const int pixel = at / STEPS_PER_PIXEL, past = at % STEPS_PER_PIXEL;
  band->changes[pixel] += sign * (STEPS_PER_PIXEL - past);
  band->changes[pixel + 1] += sign * past;
}

static bool cover_line(Band *band, double y) {
  band->spans.size = 0;
  for (int copy = 0; copy < COPIES; copy++) {
    const Segment *segments = (const Segment *)band->near[copy].data;
    const size_t count = band->near[copy].size / sizeof(Segment);
    const double line = y + copy_top(band, copy);
    if (count > 0 && band->paint.radius == 0 && !add_filled_spans(band, segments, count, line))
      return false;
    for (size_t i = 0; band->paint.radius > 0 && i < count; i++)
      if (!add_stroked_span(band, segments[i], line))
        return false;
  }
  const size_t count = sort_spans(&band->spans);
  int covered = 0;
  for (size_t i = 0; i < count; i++) {
    const Span span = ((const Span *)band->spans.data)[i];
    if (span.end <= covered)
      continue;
    change_cover(band, (int)larger(span.start, covered), 1);
    change_cover(band, covered = span.end, -1);
  }
  return true;
}

static bool draw_row(Band *band, int64_t y) {
  const Workspace *space = band->space;
  const size_t width = (size_t)space->size.width;
  memset(band->changes, 0, (width + 2) * sizeof *band->changes);
  for (int line = 0; line < LINES_PER_ROW; line++)
    if (!cover_line(band, (double)y + (line + 0.5) / LINES_PER_ROW))
      return false;
  float *row = host_row(host_result(space, 0, 0), y);
  int32_t cover = 0;
  for (size_t x = 0; x < width; x++)
    row[x] = (float)(cover += band->changes[x]) / (LINES_PER_ROW * STEPS_PER_PIXEL);
  for (int64_t slice = 1; slice < space->slices; slice++)
    memcpy(host_row(host_result(space, 0, slice), y), row, width * sizeof *row);
  return true;
}

static bool add_segments_between(const SegmentGroup *group, double first, double last, Buffer *to,
                                 Error *error) {
  if (group->bottom < first || group->top > last)
    return true;
  for (const Segment *next = group->segments; next < group->segments + group->count; next++)
    if ((next->from.y >= first || next->to.y >= first) &&
        (next->from.y <= last || next->to.y <= last) &&
        !buffer_append(to, next, sizeof *next, error))
      return false;
  return true;
}

static bool find_near_segments(Band *band, int64_t top) {
  const Segments *all = band->space->node->data;
  const int copies = band->space->wraps & 2 ? MOST_COPIES : 0;
  for (int copy = MOST_COPIES - copies; copy <= MOST_COPIES + copies; copy++) {
    const double first = (double)top + copy_top(band, copy) - band->paint.radius;
    const double last = first + BAND_ROWS + 2 * band->paint.radius;
    for (int i = 0; i < all->group_count; i++)
      if (!add_segments_between(&all->groups[i], first, last, &band->near[copy], band->error))
        return false;
  }
  return true;
}

static bool draw_band(void *context, int64_t item, int worker, Error *error) {
  const Workspace *space = context;
  const int64_t top = item * BAND_ROWS, end = smaller(top + BAND_ROWS, space->size.height);
  if (!progress_goes_on(&space->launch->progress, worker, (double)top / (double)space->size.height))
    return true;
  Band band = {space, *(const Paint *)space->node->params,
               .changes = calloc((size_t)space->size.width + 2, sizeof(int32_t)), .error = error};
  bool good = band.changes ? find_near_segments(&band, top) : fail_memory(error);
  for (int64_t y = top; good && y < end; y++)
    good = draw_row(&band, y);
  for (int copy = 0; copy < COPIES; copy++)
    buffer_free(&band.near[copy]);
  buffer_free(&band.crossings);
  buffer_free(&band.spans);
  free(band.changes);
  return good;
}

static void draw_bands(Workspace *space) {
  host_run(space, draw_band, space, divide_up(space->size.height, BAND_ROWS));
}

// ---- The node ----

static bool is_within_reach(Size size, Point point) {
  return fabs(point.x / (double)size.width - 0.5) <= MOST_COPIES + 0.5 &&
         fabs(point.y / (double)size.height - 0.5) <= MOST_COPIES + 0.5;
}

bool check_outline(const Picture *picture, const Outline *outline, Paint paint, const char *advice,
                   Error *error) {
  double rows = 0;
  for (int i = 0; i < outline_count(outline); i++) {
    const Segment segment = ((const Segment *)outline->segments.data)[i];
    if (!is_within_reach(picture->size, segment.from) ||
        !is_within_reach(picture->size, segment.to))
      return refuse(error, "it reaches over %d pictures past an edge; %s", MOST_COPIES, advice);
    rows += fabs(segment.to.y - segment.from.y) + 2 * paint.radius;
  }
  if (rows > MOST_CROSSED_ROWS)
    return refuse(error, "its pieces cross %.0f rows of pixels together, and the limit is %.0f",
                  rows, MOST_CROSSED_ROWS);
  return check_map_size(picture, error);
}

// Returns NULL if the outline is empty, or when out of memory.
static const Segments *group_segments(Graph *graph, const Outline *outline) {
  const int count = outline_count(outline), groups = (int)divide_up(count, GROUP_SEGMENTS);
  Segments *all =
      count ? graph_copy(graph, NULL, sizeof *all + (size_t)groups * sizeof *all->groups) : NULL;
  if (!all)
    return NULL;
  all->group_count = groups;
  for (int i = 0; i < count; i++) {
    const Segment segment = ((const Segment *)outline->segments.data)[i];
    SegmentGroup *group = &all->groups[i / GROUP_SEGMENTS];
    group->top = fmin(group->count ? group->top : INFINITY, fmin(segment.from.y, segment.to.y));
    group->bottom =
        fmax(group->count ? group->bottom : -INFINITY, fmax(segment.from.y, segment.to.y));
    group->segments[group->count++] = segment;
  }
  return all;
}

const Node *outline_node(Graph *graph, const Outline *outline, Paint paint) {
  static const Kernel kernel = {.name = "outline",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof paint,
                                .cost = 1,
                                .outputs = 1,
                                .algorithm = draw_bands,
                                .needs = NEEDS_CPU};
  const Buffer *bytes = &outline->segments;
  const Segments *segments = group_segments(graph, outline);
  if (!segments)
    return constant_node(graph, 0);
  return graph_add(graph, (Node){&kernel, &paint, .data = segments,
                                 .data_hash = hash_bytes(1, bytes->data, bytes->size)});
}
