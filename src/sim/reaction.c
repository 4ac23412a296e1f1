#include "sim/reaction.h"

typedef struct {
  const ReactionSettings *settings;
  Pair cells;
} Dish;

static void start(Lab *lab, void *state, const void *model_settings) {
  Dish *dish = state;
  const Render *render = lab->render;
  dish->settings = model_settings;
  dish->cells = lab_pair(lab, TEXELS_VEC2, render->rect.width, render->rect.height);
  lab_draw(lab, dish->cells.now,
           (Draw){.shader = "sim/reaction_start.glsl",
                  .defines = dish->settings->seeded ? "#define SEEDED\n" : NULL,
                  .sources = {render->inputs[0], render->inputs[1]}});
}

static int64_t advance(Lab *lab, void *state, int64_t most) {
  enum { KEPT = REACTION_TILE - 2 * REACTION_HALO };
  Dish *dish = state;
  const ReactionSettings *settings = dish->settings;
  const Field now = dish->cells.now;
  Reaction params = settings->params;
  params.steps = lab_computes(lab) ? (int)smaller(most, REACTION_HALO) : 1;
  lab_advance(
      lab, &dish->cells,
      (Draw){.shader = lab_computes(lab) ? "sim/reaction_step.comp" : "sim/reaction_step.glsl",
             .defines = params.feed_span != 0 || params.kill_span != 0 ? "#define MAPS\n" : NULL,
             .groups = {(int)divide_up(now.width, KEPT), (int)divide_up(now.height, KEPT)},
             PARAMS_OF(params),
             .sources = {{now.texture},
                         lab->render->inputs[settings->feed_map],
                         lab->render->inputs[settings->kill_map]}});
  return params.steps;
}

static void show(Lab *lab, void *state, Field picture) {
  const Dish *dish = state;
  lab_draw(lab, picture,
           (Draw){.shader = "sim/reaction_show.glsl",
                  .defines = dish->settings->shows_state ? "#define STATE\n" : NULL,
                  .sources = {{dish->cells.now.texture}}});
}

const Model reaction_model = {"--reaction-diffusion", sizeof(Dish),       .pixel_bytes = 16,
                              .start = start,         .advance = advance, .show = show};
