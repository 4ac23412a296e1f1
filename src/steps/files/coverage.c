#include "steps/files/coverage.h"

#include <string.h>

#include "device/cpu/host.h"
#include "plan/param.h"
#include "steps/filter/resample.h"
#include "steps/tone/formula/formula.h"

enum { BINS = 4096 };

#define ALLOWED_ERROR 0.005 // Of the share. Within this, pixels of equal alpha are treated alike.

Coverage measure_coverage(Graph *graph, const Node *alpha, double key) {
  const double threshold = key == AUTO ? 0.5 : key;
  if (threshold == 0)
    return (Coverage){0};
  const char *const tests[] = {"a >= b", "a > 0.1 && a < 0.9", "a >= 0.9"};
  Term shares[COUNT(tests)];
  for (int i = 0; i < COUNT(tests); i++) {
    const Node *passes = FORMULA_NODE(graph, tests[i], {alpha}, {.number = threshold});
    shares[i] = (Term){resample_node(graph, passes, graph->picture.sections, INTERPOLATION_LINEAR)};
  }
  // An antialiased cut-out has soft pixels only along its edges.
  const char *share = key == AUTO ? "b <= 0.15 && b <= c ? a : -1" : "max(a, 0)";
  return (Coverage){threshold, alpha,
                    keep_whole(graph, FORMULA_NODE(graph, share, shares[0], shares[1], shares[2]))};
}

// ---- Remapping ----

// The pixels above bin `bin` pass, and so do `passing_ties` of the `ties` that lie in it.
typedef struct {
  int bin;
  int64_t ties, passing_ties;
} Cut;

static int bin_of(float alpha) {
  return alpha > 0 ? (int)fminf(alpha * BINS, BINS - 1) : 0;
}

// Finds the cut that is nearest to the threshold. Transparent pixels never pass.
static Cut find_cut(HostPixels alphas, Rect rect, float threshold, double share) {
  int64_t from_bin[BINS + 1] = {0}; // The pixels in each bin and above it.
  for (int64_t y = rect.y; y < rect.y + rect.height; y++)
    for (int64_t x = rect.x; x < rect.x + rect.width; x++)
      from_bin[bin_of(host_row(alphas, y)[x])]++;
  for (int bin = BINS - 1; bin >= 0; bin--)
    from_bin[bin] += from_bin[bin + 1];
  const int64_t wanted = (int64_t)(share * (double)from_bin[0] + 0.5);
  const int64_t slack = (int64_t)(ALLOWED_ERROR * (double)smaller(from_bin[0], 4 * wanted));
  int bin = (int)larger(bin_of(threshold), 1);
  while (bin < BINS - 1 && from_bin[bin] > wanted + slack)
    bin++;
  while (bin > 1 && from_bin[bin] < wanted - slack)
    bin--;
  const int64_t ties = from_bin[bin] - from_bin[bin + 1];
  const bool splits = from_bin[bin] > wanted + slack && bin < BINS - 1;
  return (Cut){bin, ties, splits ? wanted - from_bin[bin + 1] : ties};
}

// Stretches the alphas below the cut and those above it, so that the cut lands on the threshold. In
// a small level a single pixel matters, so none is left where a codec's error could tip it.
static void remap(HostPixels alphas, HostPixels results, Rect rect, float threshold, Cut cut) {
  const float gap = (float)fmin(0.1, 1 / sqrt(size_area(rect_size(rect)))) + 0.002f;
  const float low = fmaxf(threshold - gap, 0), high = fminf(threshold + gap, 1);
  const float at = (float)cut.bin / BINS;
  int64_t owed = cut.ties / 2; // Spreads the passing ties evenly.
  for (int64_t y = rect.y; y < rect.y + rect.height; y++)
    for (int64_t x = rect.x; x < rect.x + rect.width; x++) {
      const float alpha = host_row(alphas, y)[x];
      bool passes = bin_of(alpha) > cut.bin;
      if (bin_of(alpha) == cut.bin) {
        owed += cut.passing_ties;
        passes = owed >= cut.ties;
        owed -= passes ? cut.ties : 0;
      }
      host_row(results, y)[x] = passes ? 1 - (1 - high) * (1 - alpha) / (1 - at) : low * alpha / at;
    }
}

typedef struct {
  float threshold;
  int columns, rows; // Of the sections.
} Remapping;

static void remap_sections(Workspace *space) {
  const Remapping *coverage = space->node->params;
  const Picture cut = {.sections = {coverage->columns, coverage->rows}};
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    const HostPixels alphas = host_input(space, 0, slice), results = host_result(space, 0, slice);
    for (int64_t section = 0; section < section_count(&cut); section++) {
      const Rect rect = plane_section(&cut, space->size, section);
      const float share = host_row(host_input(space, 1, slice), rect.y)[rect.x];
      if (share >= 0)
        remap(alphas, results, rect, coverage->threshold,
              find_cut(alphas, rect, coverage->threshold, share));
      for (int64_t y = rect.y; share < 0 && y < rect.y + rect.height; y++)
        memcpy(host_row(results, y) + rect.x, host_row(alphas, y) + rect.x,
               (size_t)rect.width * sizeof(float));
    }
  }
}

const Node *keep_coverage(Graph *graph, const Node *alpha, Coverage coverage) {
  static const Kernel kernel = {.name = "coverage",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Remapping),
                                .cost = 5,
                                .outputs = 1,
                                .algorithm = remap_sections,
                                .needs = NEEDS_CPU};
  if (!coverage.shares || size_area(alpha->size) >= size_area(coverage.alpha->size))
    return alpha;
  const Size sections = graph->picture.sections;
  const Remapping params = {(float)coverage.threshold, (int)sections.width, (int)sections.height};
  Node node = {&kernel, &params, .size = alpha->size};
  add_input(&node, alpha);
  add_steering_input(&node,
                     resample_node(graph, coverage.shares, alpha->size, INTERPOLATION_NEAREST));
  return graph_add(graph, node);
}
