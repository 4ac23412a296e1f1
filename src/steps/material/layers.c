#include "steps/material/layers.h"

#include <string.h>

#include "steps/material/normals.h"
#include "steps/tone/formula/formula.h"

static Term number(double value) {
  return (Term){.number = value};
}

// ---- Normals ----

// Only a file may have left blue out.
static void repair_if_from_file(Graph *graph, Image *normals) {
  if (normals->nodes[2]->lineage.file_bits > 0)
    repair_normals(graph, normals);
}

static void decode(Graph *graph, Image normals, Term vector[3]) {
  for (int i = 0; i < 3; i++)
    vector[i] = FORMULA_TERM(graph, "2 * a - 1", {normals.nodes[i]});
}

// The channels share this factor, which makes it far cheaper than renormalize_normals.
static Term half_inverse_length(Graph *graph, const Term vector[3]) {
  return formula_term(graph, "0.5 / sqrt(a * a + b * b + c * c)", vector);
}

// Where the weight is 0 or 1, the normals are those of one side, and stay exactly as they are.
static void renormalize_mixed(Graph *graph, Image *normals, Term weight) {
  Term vector[3];
  decode(graph, *normals, vector);
  const Term scale = half_inverse_length(graph, vector);
  for (int i = 0; i < 3; i++)
    normals->nodes[i] = FORMULA_NODE(graph, "a * (1 - a) ? 0.5 + b * c : d", weight, vector[i],
                                     scale, {normals->nodes[i]});
}

// Reoriented normal mapping: Barré-Brisebois and Hill, "Blending in Detail" (2012). The detail is
// turned by the shortest rotation that takes the flat normal to the base's.
void add_normal_detail(Graph *graph, Image *base, Image detail, Term strength) {
  point_green(graph, &detail, base->meaning.green_down);
  repair_if_from_file(graph, base);
  repair_if_from_file(graph, &detail);
  Term halfway[3], bump[3], turned[3];
  decode(graph, *base, halfway);
  decode(graph, detail, bump);
  halfway[2] = FORMULA_TERM(graph, "a + 1", halfway[2]);
  for (int i = 0; i < 2; i++)
    bump[i] = FORMULA_TERM(graph, "a * -b", bump[i], strength);
  const Term along = FORMULA_TERM(graph, "(a * d + b * e + c * f) / c", halfway[0], halfway[1],
                                  halfway[2], bump[0], bump[1], bump[2]);
  for (int i = 0; i < 3; i++)
    turned[i] = FORMULA_TERM(graph, "a * b - c", halfway[i], along, bump[i]);
  const Term scale = half_inverse_length(graph, turned);
  for (int i = 0; i < 3; i++)
    base->nodes[i] = FORMULA_NODE(graph, "0.5 + a * b", turned[i], scale);
}

// ---- Materials ----

// Maps that are the same on both sides, such as a metal of 0, stay as they are.
static void mix_channels(Graph *graph, Image *own, Image other, Term weight) {
  for (int i = 0; i < own->channels; i++)
    if (own->nodes[i] != other.nodes[i])
      own->nodes[i] =
          FORMULA_NODE(graph, "mix(a, b, c)", {own->nodes[i]}, {other.nodes[i]}, weight);
}

// The material's heights, raised by `offset`, where the value 1 stands `relief` high.
static Image heights_in(Graph *graph, const Material *material, double offset, double relief) {
  const Image heights = material->maps[MATERIAL_HEIGHT];
  if (relief == 0 || (material->relief == relief && offset == 0))
    return heights;
  return grey_image(FORMULA_NODE(graph, "a * b + c", {heights.nodes[0]},
                                 number(material->relief / relief), number(offset / relief)));
}

void mix_maps(Graph *graph, Image *image, const Material *other, Term weight, double offset) {
  Material own = *image->material, added = *other;
  const double relief = fmax(own.relief, other->relief + offset);
  own.maps[MATERIAL_HEIGHT] = heights_in(graph, &own, 0, relief);
  added.maps[MATERIAL_HEIGHT] = heights_in(graph, other, offset, relief);
  own.relief = relief;
  Image *normals = &own.maps[MATERIAL_NORMAL];
  point_green(graph, &added.maps[MATERIAL_NORMAL], normals->meaning.green_down);
  const bool normals_differ =
      memcmp(normals->nodes, added.maps[MATERIAL_NORMAL].nodes, sizeof normals->nodes) != 0;
  if (normals_differ) {
    repair_if_from_file(graph, normals);
    repair_if_from_file(graph, &added.maps[MATERIAL_NORMAL]);
  }
  if (own.maps[MATERIAL_EMISSIVE].channels + other->maps[MATERIAL_EMISSIVE].channels > 0) {
    own.maps[MATERIAL_EMISSIVE] = material_emissive(graph, &own);
    added.maps[MATERIAL_EMISSIVE] = material_emissive(graph, other);
  }
  for (MaterialMap map = 0; map < MATERIAL_MAPS; map++)
    mix_channels(graph, &own.maps[map], added.maps[map], weight);
  if (normals_differ)
    renormalize_mixed(graph, normals, weight);
  own.has_own_normal |= other->has_own_normal;
  own.has_own_ao |= other->has_own_ao;
  set_material(graph, image, &own);
}

Term weigh_by_height(Graph *graph, const Material *own, const Material *other, double offset,
                     double soft) {
  const Term lead = FORMULA_TERM(
      graph, "a * b + c - d * e", {other->maps[MATERIAL_HEIGHT].nodes[0]}, number(other->relief),
      number(offset), {own->maps[MATERIAL_HEIGHT].nodes[0]}, number(own->relief));
  return FORMULA_TERM(graph, soft > 0 ? "smoothstep(-b, b, a)" : "a > 0", lead, number(soft / 2));
}
