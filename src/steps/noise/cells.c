#include "steps/noise/cells.h"

#include "steps/noise/lattice.h"
#include "steps/tone/formula/formula.h"

#include "noise/lib/cells.glsl"

#define POINT_COST 0.2 // For each point of the window.

static void place_cells(const Node *node, const Placement *at, void *params) {
  CellFields *cells = params;
  lattice_place_spans(node, at->rect, &cells->columns, &cells->rows);
  cells->slices = (Span){.first = (int)at->slice, .size = INT32_MAX};
  lattice_move(&cells->lattice.x, at->rect.x);
  lattice_move(&cells->lattice.y, at->rect.y);
}

static bool join_fields(Joint *joint, const Node *next) {
  CellFields *cells = joint->params;
  const CellFields *other = next->params;
  for (int i = 0; i < next->input_count; i++)
    if (next->inputs[i].node != joint->node.inputs[i].node)
      return false;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what matters.
  if (memcmp(cells, other, offsetof(CellFields, fields)) != 0 || next->table != joint->node.table ||
      other->fields == CELL_BORDER)
    return false;
  cells->fields |= other->fields << FIELD_BITS * cells->field_count++;
  return true;
}

// The axis gives the position of the first pixel's centre, which is half a step from the corner.
static void find_corner(Axis axis, Style style, int64_t pixels, float *shift, float *per_cells) {
  const double step = axis.step_cell + (axis.step_fraction + axis.step_low * 0x1p-32) * 0x1p-32;
  const double start = (int32_t)axis.start_cell + axis.start_fraction * 0x1p-32;
  *shift = (float)(start - step / 2 + (style.columns == 5) * 0.5);
  *per_cells = step > 0 ? (float)(1 / (step * (double)pixels)) : 0;
}

static const Node *field_node(Graph *graph, const Sites *noise, Node node, int octave, int field) {
  static const Kernel kernel = {KERNEL_OF(cells), .kind = NODE_LOCAL, .place = place_cells,
                                .join = join_fields};
  const Style style = noise->style;
  const Size size = graph->picture.size;
  CellFields params = {style, .lattice = noise->octaves[octave].lattices[0], .fields = field,
                       .field_count = 1};
  find_corner(params.lattice.x, style, size.width, &params.shift_x, &params.per_cells_x);
  find_corner(params.lattice.y, style, size.height, &params.shift_y, &params.per_cells_y);
  node.kernel = &kernel;
  node.params = &params;
  node.cost =
      POINT_COST * style.columns * style.rows * style.layers * (field == CELL_BORDER ? 2 : 1);
  node.bound = field >= CELL_X && !graph->picture.seamless ? 1e30 : 1;
  return graph_add(graph, node);
}

static const Node *sum_octaves(Graph *graph, const Sites *noise, const Node *const *octaves) {
  const char *formula = noise->fold ? "a + e * abs(b * c + d)" : "a + (b * c + d)";
  Term sum = {.number = first_sum(noise->fold)};
  for (int k = 0; k < noise->octave_count; k++) {
    const SiteOctave *octave = &noise->octaves[k];
    sum = FORMULA_TERM(graph, formula, sum, {octaves[k]}, {.number = octave->scale},
                       {.number = octave->offset}, {.number = noise->fold});
  }
  return sum.node;
}

Image cellular_image(Graph *graph, const Sites *noise, Node node, bool on_sphere) {
  const bool is_border = noise->style.feature == FEATURE_BORDER;
  // The first octave's border comes directly before the fields, so that one stage joins them.
  const Node *borders[MAX_OCTAVES] = {0}, *nodes[CELL_Y + 1] = {0};
  for (int k = noise->octave_count - 1; is_border && k >= 0; k--)
    borders[k] = field_node(graph, noise, node, k, CELL_BORDER);
  for (int field = CELL_ID; field <= (on_sphere ? CELL_ID : CELL_Y); field++)
    nodes[field] = field_node(graph, noise, node, 0, field);
  Image image = grey_image(is_border ? sum_octaves(graph, noise, borders) : graph_add(graph, node));
  const Node *ids = nodes[CELL_ID];
  if (on_sphere) {
    add_tile_field(graph, &image, "id", grey_image(ids), ids);
    return image;
  }
  add_tile_field(graph, &image, "center", place_image(graph, nodes[CELL_X], nodes[CELL_Y]), ids);
  add_tile_fields(graph, &image, ids, nodes[CELL_U], nodes[CELL_V]);
  return image;
}
