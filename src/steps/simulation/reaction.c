#include "steps/simulation/reaction.h"

typedef struct {
  const ReactionSettings *settings;
  PingPong cells;
} ReactionState;

static void start(Workspace *space, void *state, const void *model_settings) {
  ReactionState *reaction = state;
  reaction->settings = model_settings;
  reaction->cells = workspace_ping_pong(space, TEXELS_VEC2, space->target.size);
  workspace_draw(space, reaction->cells.front,
                 (Draw){.shader = "sim/reaction_start.glsl",
                        .defines = reaction->settings->seeded ? "#define SEEDED\n" : NULL,
                        .sources = {space->inputs[0], space->inputs[1]}});
}

static int64_t advance(Workspace *space, void *state, int64_t most) {
  enum { KEPT = REACTION_TILE - 2 * REACTION_HALO };
  ReactionState *reaction = state;
  const ReactionSettings *settings = reaction->settings;
  const Field now = reaction->cells.front;
  Reaction params = settings->params;
  params.steps = workspace_computes(space) ? (int)smaller(most, REACTION_HALO) : 1;
  workspace_advance(
      space, &reaction->cells,
      (Draw){
          .shader = workspace_computes(space) ? "sim/reaction_step.comp" : "sim/reaction_step.glsl",
          .defines = params.feed_span != 0 || params.kill_span != 0 ? "#define MAPS\n" : NULL,
          .groups = {(int)divide_up(now.size.width, KEPT), (int)divide_up(now.size.height, KEPT)},
          PARAMS_OF(params),
          .sources = {{now.texture},
                      space->inputs[settings->feed_map],
                      space->inputs[settings->kill_map]},
          .cost = STEP_COST * params.steps});
  return params.steps;
}

static void show(Workspace *space, void *state, Field picture) {
  const ReactionState *reaction = state;
  workspace_draw(space, picture,
                 (Draw){.shader = "sim/reaction_show.glsl",
                        .defines = reaction->settings->shows_state ? "#define STATE\n" : NULL,
                        .sources = {{reaction->cells.front.texture}}});
}

const Model reaction_model = {sizeof(ReactionState), .pixel_bytes = 16, .start = start,
                              .advance = advance, .show = show};
