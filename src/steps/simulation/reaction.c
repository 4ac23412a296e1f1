#include "steps/simulation/reaction.h"

#include "steps/maps/runner.h"

#include "device/cpu/glsl.h"

#include "simulation/reaction.glsl"

enum { U, V, FEED, KILL, MAPS }; // The inputs. The first two are the results too.

static const Kernel plain_step = {KERNEL_OF(reaction_step), .kind = NODE_PASS, .cost = 0.5};
static const Kernel mapped_step = {KERNEL_OF(reaction_mapped), .kind = NODE_PASS, .cost = 0.6};

typedef struct {
  int64_t steps;
  Reaction reaction;
  int inputs;
  int unused;
} Settings;

// Takes from 1 to `most` steps, and returns how many.
static int advance(MapRunner *runner, Map maps[MAPS], int64_t most) {
  enum { KEPT = REACTION_TILE - 2 * REACTION_HALO };
  Reaction params = ((const Settings *)runner->params)->reaction;
  params.steps = runner->computes ? (int)smaller(most, REACTION_HALO) : 1;
  MapPass pass = {maps[FEED] ? &mapped_step : &plain_step, &params,
                  .sources = {maps[U], maps[V], maps[FEED], maps[KILL]},
                  .targets = {&maps[U], &maps[V]}};
  if (runner->computes) {
    pass.tuned = maps[FEED] ? "simulation/reaction_mapped.comp" : "simulation/reaction.comp";
    pass.groups[0] = (int)divide_up(runner->size.width, KEPT);
    pass.groups[1] = (int)divide_up(runner->size.height, KEPT);
    pass.turns = params.steps;
  }
  map_run(runner, pass);
  return params.steps;
}

static void react_and_diffuse(MapRunner *runner) {
  const Settings *settings = runner->params;
  Map maps[MAPS] = {0};
  for (int i = 0; i < settings->inputs; i++)
    maps[i] = map_load(runner, i, 0);
  for (int64_t slice = 0, done = 0; slice < runner->slices; slice++) {
    const int64_t end = settings->steps * (slice + 1) / runner->slices;
    while (done < end && !runner->stopped)
      done += advance(runner, maps, end - done);
    map_store(runner, maps[U], U, slice);
    map_store(runner, maps[V], V, slice);
  }
}

Image add_reaction(Graph *graph, const ReactionSettings *settings) {
  static const Kernel kernel = {
      .name = "reaction", MAP_OPERATION(Settings), .makes_new_values = true};
  static const MapAlgorithm algorithm = {react_and_diffuse};
  Node node = {&kernel, .data = &algorithm, .reads = {0, 1}, .bound = INFINITY,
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
  return add_map_node(graph, node, node.input_count + 2, 2);
}
