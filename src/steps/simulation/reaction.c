#include "steps/simulation/reaction.h"

#include "steps/simulation/simulation.h"

#include "device/cpu/glsl.h"

#include "simulation/reaction.glsl"

enum { U, V, FEED, KILL, MAPS }; // The inputs. The first two are the results too.

static void tile_groups(const void *params, Rect rect, int groups[2]) {
  (void)params;
  groups[0] = (int)divide_up(rect.width, REACTION_TILE - 2 * REACTION_HALO);
  groups[1] = (int)divide_up(rect.height, REACTION_TILE - 2 * REACTION_HALO);
}

static const Kernel plain_step = {KERNEL_OF(reaction_step), .kind = NODE_PASS, .cost = 0.5,
                                  .tuned = {"simulation/reaction.comp", tile_groups}};
static const Kernel mapped_step = {KERNEL_OF(reaction_mapped), .kind = NODE_PASS, .cost = 0.6,
                                   .tuned = {"simulation/reaction_mapped.comp", tile_groups}};

typedef struct {
  int64_t steps;
  Reaction reaction;
  int inputs;
  int unused;
} Settings;

// Takes from 1 to `most` steps, and returns how many. Only the tuned shader takes several at once.
static int advance(Workspace *space, Map maps[MAPS], int64_t most) {
  Reaction params = ((const Settings *)space->node->params)->reaction;
  params.steps = space->device->computes ? (int)smaller(most, REACTION_HALO) : 1;
  const Kernel *kernel = maps[FEED] ? &mapped_step : &plain_step;
  map_run(space, (MapPass){kernel,
                           &params,
                           {maps[U], maps[V], maps[FEED], maps[KILL]},
                           {&maps[U], &maps[V]},
                           .cost = kernel->cost * params.steps});
  return params.steps;
}

static void react_and_diffuse(Workspace *space) {
  const Settings *settings = space->node->params;
  Map maps[MAPS] = {0};
  for (int i = 0; i < settings->inputs; i++)
    maps[i] = map_load(space, i, 0);
  for (int64_t slice = 0, done = 0; slice < space->slices; slice++) {
    const int64_t end = steps_until_slice(space, settings->steps, slice);
    while (done < end && !workspace_is_over(space))
      done += advance(space, maps, end - done);
    map_store(space, maps[U], U, slice);
    map_store(space, maps[V], V, slice);
  }
}

Image add_reaction(Graph *graph, const ReactionSettings *settings) {
  static const Kernel kernel = {.name = "reaction",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Settings),
                                .outputs = 2,
                                .algorithm = react_and_diffuse,
                                .makes_new_values = true};
  Node node = {&kernel, .reads = {0, 1}, .bound = INFINITY,
               .cost = plain_step.cost * (double)(settings->steps + 1)};
  add_input(&node, colour_node(settings->start, U));
  add_input(&node, colour_node(settings->start, V));
  if (settings->feed.node || settings->kill.node) {
    add_input(&node, term_node(graph, settings->feed));
    add_input(&node, term_node(graph, settings->kill));
  }
  const Settings params = {settings->steps,
                           {(float)settings->du, (float)settings->dv, (float)settings->dt,
                            (float)settings->feed.number, (float)settings->kill.number},
                           node.input_count};
  node.params = &params;
  return add_algorithm(graph, node, (MapCounts){.peak_maps = node.input_count + 2, .results = 2});
}
