#include "steps/draw/pile.h"

#include <assert.h>

#include "plan/image.h"
#include "steps/filter/gather.h"
#include "steps/filter/resample.h"

// The share of a pile's cost that remains when it joins other piles.
#define JOINED_COST 0.4

double cells_in_reach(const Stamps *stamps) {
  return (2.0 * stamps->x.reach * stamps->x.per_cell + 2) *
         (2.0 * stamps->y.reach * stamps->y.per_cell + 2) * fmax(stamps->listed, 1);
}

// The most that cells_near gives for a work group's side. The last term allows for its rounding.
static double cells_near_group(StampAxis axis) {
  const double span = (2.0 * axis.reach + GROUP_SIDE - 1) * axis.per_cell;
  return floor(span + (span + axis.cells) * 0x1p-19) + 1;
}

static bool fits_work_group(const Stamps *stamps) {
  return cells_near_group(stamps->x) * cells_near_group(stamps->y) * fmax(stamps->listed, 1) <=
         GROUP_CELLS;
}

static const Node *stack_node(Graph *graph, const Node *const *parts, int count) {
  static const Kernel kernel = {KERNEL_OF(stack), .kind = NODE_GATHER, .cost = 1,
                                .place = gather_place};
  assert(parts[0]);
  const Size size = parts[0]->size;
  Node node = {&kernel, &(Stacking){.height = (int)size.height},
               .size = {size.width, size.height * count}};
  for (int i = 0; i < count; i++)
    add_input(&node, parts[i]);
  return count == 1 ? parts[0] : graph_add(graph, node);
}

StampImage stamp_image(Graph *graph, const Stamps *stamps, const Node *const *channels,
                       bool by_tiles) {
  const Size size = {stamps->x.level_pixels, stamps->y.level_pixels};
  const Node *levels[MOST_LEVELS][MOST_STACKED] = {0};
  StampImage image = {0};
  for (int kind = 0; kind < stamps->kinds; kind++) {
    const Node *shrunk = resample_node(graph, channels[kind], size, INTERPOLATION_LINEAR);
    if (by_tiles && shrunk != channels[kind])
      shrunk = keep_whole(graph, shrunk);
    const Node *own[MOST_LEVELS];
    gather_mip_levels(graph, shrunk, stamps->levels, own);
    for (int i = 0; i < stamps->levels; i++)
      levels[i][kind] = own[i];
    image.bound = fmax(image.bound, channels[kind]->bound);
  }
  for (int i = 0; i < stamps->levels; i++)
    image.levels[i] = stack_node(graph, levels[i], stamps->kinds);
  return image;
}

// ---- Adding a pile to a node ----

static int guide_count(const Stamps *stamps) {
  return stamps->is_masked + stamps->is_sized + stamps->is_turned;
}

static bool is_field(Pile pile) {
  return pile.kind >= PILE_ID;
}

// Returns the number of the image whose levels are these, and adds it if the node lacks it. Returns
// -1 if there is no room.
static int find_image(Node *node, Stamps *stamps, const StampImage *image) {
  for (int i = 0; i < stamps->image_count; i++)
    if (node->inputs[guide_count(stamps) + i * stamps->levels].node == image->levels[0])
      return i;
  if (stamps->image_count == MOST_IMAGES || node->input_count + stamps->levels > MAX_INPUTS)
    return -1;
  for (int i = 0; i < stamps->levels; i++)
    add_input(node, image->levels[i]);
  return stamps->image_count++;
}

// Returns false if the pile does not fit, and may then have changed the node and the stamps.
static bool add_pile(Node *node, Stamps *stamps, Pile pile, const StampImage *image,
                     const StampImage *height) {
  if (!is_field(pile) && (pile.image = find_image(node, stamps, image)) < 0)
    return false;
  if (is_field(pile) || pile.kind == PILE_OVER) {
    const int number = find_image(node, stamps, height);
    if (number < 0 || ((stamps->has_over || stamps->has_field) && number != stamps->height_image))
      return false;
    stamps->height_image = number;
    *(is_field(pile) ? &stamps->has_field : &stamps->has_over) = true;
  }
  stamps->piles[stamps->pile_count++] = pile;
  return true;
}

// See shaders/draw/lib/piles.glsl.
static Line defines_of(const Stamps *stamps) {
  Line defines = {0};
  line_add(&defines,
           "#define MASKED %d\n#define SIZED %d\n#define TURNED %d\n#define LEVELS %d\n#define "
           "IMAGES %d\n#define IS_OVER %d\n"
           "#define HAS_OVER %d\n#define HAS_FIELD %d\n#define HEIGHT_IMAGE %d\n#define PILES",
           stamps->is_masked, stamps->is_sized, stamps->is_turned, stamps->levels,
           stamps->image_count, stamps->is_over, stamps->has_over, stamps->has_field,
           stamps->height_image);
  for (int i = 0; i < stamps->pile_count; i++) {
    const Pile pile = stamps->piles[i];
    line_add(&defines, " PILE(%d, %d, %d, %d)", i, pile.kind, pile.image, pile.times);
  }
  line_add(&defines, "\n");
  return defines;
}

// ---- The kernel ----

static StampImage image_of(const Node *node, int number) {
  const Stamps *stamps = node->params;
  StampImage image = {0};
  for (int i = 0; i < stamps->levels; i++)
    image.levels[i] = node->inputs[guide_count(stamps) + number * stamps->levels + i].node;
  return image;
}

static bool join_piles(Joint *joint, const Node *next) {
  const Stamps *other = next->params;
  Stamps stamps = *(const Stamps *)joint->params;
  Node node = joint->node;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what matters.
  if (memcmp(&stamps, other, offsetof(Stamps, image_count)) != 0 || node.table != next->table)
    return false;
  for (int i = 0; i < guide_count(&stamps); i++)
    if (node.inputs[i].node != next->inputs[i].node)
      return false;
  const StampImage image = image_of(next, other->piles[0].image);
  const StampImage height = image_of(next, other->height_image);
  if (!add_pile(&node, &stamps, other->piles[0], &image, &height))
    return false;
  node.cost += JOINED_COST * next->cost;
  joint->node = node;
  *(Stamps *)joint->params = stamps;
  joint->defines = defines_of(&stamps);
  return true;
}

const Node *pile_node(Graph *graph, const Scattering *setup, int kind, const StampImage *image,
                      int times) {
  static const Kernel dense = {KERNEL_OF(scatter), .kind = NODE_GATHER, .place = gather_place,
                               .join = join_piles};
  static const Kernel sparse = {KERNEL_OF(scatter), .kind = NODE_GATHER, .place = gather_place,
                                .join = join_piles,
                                .tuned = {"draw/scatter.comp", {GROUP_SIDE, GROUP_SIDE}}};
  Stamps stamps = setup->stamps;
  const Pile pile = {kind, .times = times};
  const double factor =
      (times == TIMES_ONE ? 1 : fabsf(stamps.factor) + fabsf(stamps.factor_range)) + 1;
  Node node = {fits_work_group(&stamps) ? &sparse : &dense,
               &stamps,
               .table = setup->list,
               .table_entries = stamps.listed,
               .cost = 1 + 0.5 * setup->layers,
               .bound =
                   is_field(pile) ? 1 : fmax(image->bound, 1) * factor * cells_in_reach(&stamps),
               .lineage = {{EDGES_CONTINUE, EDGES_CONTINUE}}};
  for (int i = 0; i < GUIDES; i++)
    if (setup->guides[i])
      add_steering_input(&node, setup->guides[i]);
  (void)add_pile(&node, &stamps, pile, image, &setup->height); // One pile always fits.
  for (int i = 0; is_field(pile) && i < node.input_count; i++)
    node.inputs[i].steers = true; // The stamp's values only decide which one is on top.
  const Line defines = defines_of(&stamps);
  node.defines = defines.text;
  return graph_add(graph, node);
}
