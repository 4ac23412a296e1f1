#include "graph/ordering.h"

#include "cpu/sort.h"
#include "gl/sort.h"
#include "graph/image.h"
#include "graph/planes.h"

#include "cpu/glsl.h"

#include "lib/order.glsl"

enum { PART = 1 << 18 };

typedef struct {
  Graph *graph;
  const char *step;
  bool ranks;
  int plane; // Each run makes it one of the next two.
  Pass on_device, from_memory;
  Raster raster;
  Buffer values, keys, pixels;
  int64_t count;
} Ordering;

static bool fail_nan(const Ordering *ordering, Error *error) {
  return fail(error, "%s: the picture has NaN, which has no place in an order", ordering->step);
}

static bool render(const Render *render, Error *error) {
  const Ordering *ordering = render->pass->data;
  uint32_t last = 0;
  return gl_sort_plane(render->gl, render->inputs[0], render->rect, ordering->ranks, render->target,
                       &last, error) &&
         (last != NAN_KEY || fail_nan(ordering, error));
}

static bool prepare(Measurement *measurement, Means means, Error *error) {
  Ordering *ordering = measurement->context;
  const Picture *picture = &ordering->graph->picture;
  measurement->skipped =
      means.compute && picture->slices == 1 && ordering->count <= gl_sort_capacity(means.gl) &&
      larger(picture->size.width, picture->size.height) <= gl_info(means.gl)->max_side;
  graph_replace(ordering->graph, ordering->plane,
                measurement->skipped ? ordering->on_device : ordering->from_memory);
  if (!measurement->skipped &&
      !buffer_reserve(&ordering->values, (size_t)ordering->count * sizeof(float), error))
    return blame(error, "%s", ordering->step);
  ordering->raster.samples = measurement->gathered = (float *)ordering->values.data;
  return true;
}

static bool make_keys(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  const float *values = ordering->raster.samples;
  uint32_t *keys = (uint32_t *)ordering->keys.data, *pixels = (uint32_t *)ordering->pixels.data;
  const int64_t end = smaller((part + 1) * PART, ordering->count);
  for (int64_t i = part * PART; i < end; i++)
    keys[i] = float_key(values[i]);
  for (int64_t i = part * PART; pixels && i < end; i++)
    pixels[i] = (uint32_t)i;
  return true;
}

// A run of equal keys belongs to the part that it starts in.
static bool store_values(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  float *values = ordering->raster.samples;
  const uint32_t *keys = (const uint32_t *)ordering->keys.data,
                 *pixels = (const uint32_t *)ordering->pixels.data;
  const int64_t count = ordering->count, end = smaller((part + 1) * PART, count);
  const double share = rank_share(count);
  int64_t first = part * PART;
  for (; !pixels && first < end; first++)
    values[first] = key_float(keys[first]);
  while (first > 0 && first < end && keys[first] == keys[first - 1])
    first++;
  while (first < end) {
    int64_t last = first;
    while (last + 1 < count && keys[last + 1] == keys[first])
      last++;
    for (const float rank = mean_rank((uint)first, (uint)last, share); first <= last; first++) {
      __builtin_prefetch(&values[pixels[smaller(first + 24, count - 1)]], 1);
      values[pixels[first]] = rank;
    }
  }
  return true;
}

static bool apply(Measurement *measurement, Means means, Error *error) {
  Ordering *ordering = measurement->context;
  const size_t bytes = (size_t)ordering->count * sizeof(uint32_t);
  Task task = {
      .function = make_keys, .context = ordering, .count = divide_up(ordering->count, PART)};
  bool good = buffer_reserve(&ordering->keys, bytes, error) &&
              (!ordering->ranks || buffer_reserve(&ordering->pixels, bytes, error)) &&
              pool_run(means.pool, &task, 0, error) &&
              radix_sort(means.pool, (uint32_t *)ordering->keys.data,
                         (uint32_t *)ordering->pixels.data, ordering->count, error) &&
              (((const uint32_t *)ordering->keys.data)[ordering->count - 1] != NAN_KEY ||
               fail_nan(ordering, error));
  task.function = store_values;
  good = good && pool_run(means.pool, &task, 0, error);
  buffer_free(&ordering->keys);
  buffer_free(&ordering->pixels);
  return good;
}

static void free_ordering(void *ordering) {
  buffer_free(&((Ordering *)ordering)->values);
}

bool add_ordering(Graph *graph, const char *step, bool ranks, int *plane, Error *error) {
  static const Kernel kernel = {.render = render, .costly = true};
  const Size size = graph->picture.size;
  if (size.width * size.height > MAX_RASTER_PIXELS / graph->picture.slices)
    return refuse(error, "at most 2^30 pixels can be sorted");
  Ordering *ordering =
      graph_keep(graph,
                 &(Ordering){.graph = graph,
                             .step = step,
                             .ranks = ranks,
                             .raster = {size.width, size.height, graph->picture.slices,
                                        .channels = 1, .depth = 32},
                             .count = size.width * size.height * graph->picture.slices},
                 sizeof(Ordering));
  if (!ordering)
    return fail_memory(error);
  graph_on_free(graph, free_ordering, ordering);
  graph_measure(graph, (Measurement){.image = grey_image(*plane),
                                     .prepare = prepare,
                                     .apply = apply,
                                     .context = ordering});
  const int sorted = graph_add(graph, (Pass){.kernel = &kernel,
                                             .data = ordering,
                                             .whole = true,
                                             .input_count = 1,
                                             .inputs = {{.plane = *plane, .whole = true}},
                                             .bound = ranks ? 1 : 0});
  ordering->on_device = extract_pass(graph, sorted, true, 0);
  ordering->from_memory = load_pass(graph, &ordering->raster, 0, false);
  *plane = ordering->plane = graph_add(graph, ordering->on_device);
  return true;
}
