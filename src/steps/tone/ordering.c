#include "steps/tone/ordering.h"

#include <assert.h>

#include "device/cpu/sort.h"
#include "device/cpu/stage.h"
#include "device/gl/sort.h"
#include "device/gl/workspace.h"
#include "graph/atlas.h"
#include "plan/image.h"

#include "device/cpu/glsl.h"

#include "tone/lib/order.glsl"

enum { PART = 1 << 18, PREFETCHED = 24 };

static bool fail_nan(const Node *node, Error *error) {
  error_set(error, STATUS_FAILED, "the picture has NaN, which has no place in an order");
  return node_blame(node, error);
}

static Order order_of(const Node *node) {
  return *(const Order *)node->params;
}

static int64_t pixel_count(const Node *node) {
  return node->size.width * node->size.height * node->reads.count;
}

// ---- With OpenGL ----

// The sort, with the pictures before and after it, leaves a third of the memory to what is kept.
static bool suits_gl(const Node *node, const Limits *limits, int64_t slices) {
  const int64_t bytes = pixel_count(node) * (node->render_bytes + 2 * (int)sizeof(float));
  return limits->compute && bytes <= limits->memory[ON_GL] / 3 * 2 && slices == 1 &&
         pixel_count(node) <= gl_sort_capacity(limits->storage_bytes) &&
         larger(node->size.width, node->size.height) <= limits->max_side;
}

static void render(Workspace *space) {
  uint32_t last_key = 0;
  if (!gl_sort_picture(space->gl, space->inputs[0], space->rect,
                       order_of(space->node) == ORDER_RANKS, space->target.texture, &last_key,
                       space->error)) {
    space->failed = true;
  } else if (last_key == NAN_KEY) {
    (void)fail_nan(space->node, space->error);
    space->failed = true;
  }
}

// ---- On the CPU ----

typedef struct {
  const GlobalWork *work;
  int64_t count;
  uint32_t *keys;
  uint32_t *places; // For ranks: where each key's pixel lies in the target.
} Ordering;

// The pixels from number `index` to the end of their row, or to `end`, in an atlas.
static Rect run_of_pixels(const Node *node, int64_t index, int64_t end) {
  const Size size = node->size;
  const int64_t x = index % size.width, row = index / size.width;
  const Rect cell = atlas_cell(size, node->reads.count, row / size.height);
  return (Rect){cell.x + x, cell.y + row % size.height, smaller(size.width - x, end - index), 1};
}

static bool make_keys(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  const GlobalWork *work = ordering->work;
  const int64_t end = smaller((part + 1) * PART, ordering->count);
  for (int64_t first = part * PART; first < end;) {
    const Rect run = run_of_pixels(work->node, first, end);
    const float *values = block_at(work->launch->inputs[0].buffer, run.x, run.y);
    const int64_t place = run.y * work->target->stride + run.x;
    assert(place + run.width <= UINT32_MAX);
    uint32_t *keys = ordering->keys + first;
    for (int64_t i = 0; i < run.width; i++)
      keys[i] = float_key(values[i]);
    for (int64_t i = 0; ordering->places && i < run.width; i++)
      ordering->places[first + i] = (uint32_t)(place + i);
    first += run.width;
  }
  return true;
}

static bool store_values(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  const int64_t end = smaller((part + 1) * PART, ordering->count);
  for (int64_t first = part * PART; first < end;) {
    const Rect run = run_of_pixels(ordering->work->node, first, end);
    float *values = block_at(ordering->work->target, run.x, run.y);
    for (int64_t i = 0; i < run.width; i++)
      values[i] = key_float(ordering->keys[first + i]);
    first += run.width;
  }
  return true;
}

// A run of equal keys belongs to the part that it starts in.
static bool store_ranks(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  float *ranks = block_at(ordering->work->target, 0, 0);
  const uint32_t *keys = ordering->keys, *places = ordering->places;
  const int64_t count = ordering->count, end = smaller((part + 1) * PART, count);
  const double share = rank_share(count);
  int64_t first = part * PART;
  while (first > 0 && first < end && keys[first] == keys[first - 1])
    first++;
  while (first < end) {
    int64_t last = first;
    while (last + 1 < count && keys[last + 1] == keys[first])
      last++;
    for (const float rank = mean_rank((uint)first, (uint)last, share); first <= last; first++) {
      __builtin_prefetch(&ranks[places[smaller(first + PREFETCHED, count - 1)]], 1);
      ranks[places[first]] = rank;
    }
  }
  return true;
}

// `arrays` has room for the keys, and for ranks their places. Between making those and storing the
// result, the target and the input hold nothing, so they are the sort's scratch memory.
static bool sort_with(const GlobalWork *work, uint32_t *arrays, Error *error) {
  const int64_t count = pixel_count(work->node);
  const bool ranks = order_of(work->node) == ORDER_RANKS;
  const Block *input = work->launch->inputs[0].buffer;
  Ordering ordering = {work, count, arrays, ranks ? arrays + count : NULL};
  const SortArrays sorted = {{ordering.keys, (uint32_t *)work->target->pixels},
                             {ordering.places, ranks ? (uint32_t *)input->pixels : NULL},
                             count};
  Task task = {.function = make_keys, .context = &ordering, .count = divide_up(count, PART)};
  if (!pool_run(work->thread.pool, &task, work->thread.worker, error))
    return false;
  if (!radix_sort(work->thread.pool, work->thread.worker, sorted, error))
    return false;
  if (ordering.keys[count - 1] == NAN_KEY)
    return fail_nan(work->node, error);
  task.function = ranks ? store_ranks : store_values;
  return pool_run(work->thread.pool, &task, work->thread.worker, error);
}

static bool compute(const GlobalWork *work, Error *error) {
  PixelMemory scratch = {0};
  if (!memory_reserve(&scratch, (size_t)(pixel_count(work->node) * work->node->compute_bytes),
                      error))
    return node_blame(work->node, error);
  const bool sorted = sort_with(work, (uint32_t *)scratch.data, error);
  memory_free(&scratch);
  return sorted;
}

bool add_ordering(Graph *graph, Order order, Image *image, Error *error) {
  static const Kernel kernel = {.name = "sort",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof order,
                                .cost = 30,
                                .compute = compute,
                                .render = render,
                                .suits_gl = suits_gl};
  const Size size = graph->picture.size;
  if (size.width * size.height > MAX_RASTER_PIXELS / graph->picture.slices)
    return refuse(error, "at most 2^30 pixels can be sorted");
  const bool ranks = order == ORDER_RANKS;
  const int arrays = ranks ? 2 : 1; // The keys, and their pixels' places.
  *image = grey_image(graph_add(
      graph, (Node){&kernel, &order, .input_count = 1, .inputs = {{luma_node(graph, *image)}},
                    .compute_bytes = arrays * (int)sizeof(uint32_t),
                    .render_bytes = 2 * arrays * (int)sizeof(uint32_t), .bound = ranks ? 1 : 0}));
  return true;
}
