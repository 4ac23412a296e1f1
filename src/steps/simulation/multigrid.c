#include "steps/simulation/multigrid.h"

#include "device/cpu/glsl.h"

#include "simulation/lib/params.glsl"

enum { COARSEST_SIDE = 2, MOST_SUM_GROUPS = 32, MOST_ITERATIONS = 4000 };
#define TOLERANCE 9e-4 // Leaves room for the rounding of what is done with the solution.
#define TYPICAL_GAIN 3 // Of one iteration.

static Finer size_of(Field field) {
  return (Finer){(int)field.size.width, (int)field.size.height};
}

static void derive(Workspace *space, Field target, Field edges, const char *defines) {
  workspace_draw(space, target,
                 (Draw){.shader = "simulation/solver_stencil.glsl",
                        .defines = defines,
                        .sources = {{edges.texture}}});
}

static void add_level(Workspace *space, Multigrid *solver, Field edges) {
  Level *level = &solver->levels[solver->level_count++];
  level->stencil = workspace_field(space, TEXELS_VEC4, edges.size);
  level->diagonal = workspace_field(space, TEXELS_FLOAT, edges.size);
  level->correction = workspace_field(space, TEXELS_FLOAT, edges.size);
  if (level > solver->levels)
    level->right_side = workspace_field(space, TEXELS_FLOAT, edges.size);
  derive(space, level->stencil, edges, NULL);
  derive(space, level->diagonal, edges, "#define DIAGONAL\n");
}

// The fields of all the levels of a sum but the last, which is one texel.
static void add_sums(Workspace *space, Multigrid *solver, Field sum) {
  do {
    const Size size =
        workspace_computes(space)
            ? (Size){smaller(divide_up(sum.size.width, SUM_GROUP), MOST_SUM_GROUPS),
                     smaller(divide_up(sum.size.height, SUM_GROUP), MOST_SUM_GROUPS)}
            : (Size){divide_up(sum.size.width, SUM_FOLD), divide_up(sum.size.height, SUM_FOLD)};
    sum = solver->sums[solver->sum_count++] = workspace_field(space, TEXELS_VEC2, size);
  } while (!workspace_computes(space) && larger(sum.size.width, sum.size.height) > SUM_FOLD);
}

void multigrid_start(Workspace *space, Multigrid *solver, Field edges, bool leaks) {
  if (leaks) {
    solver->leak = workspace_field(space, TEXELS_FLOAT, edges.size);
    derive(space, solver->leak, edges, "#define LEAK\n");
  }
  solver->state = workspace_ping_pong(space, TEXELS_VEC4, edges.size);
  solver->move = workspace_ping_pong(space, TEXELS_VEC4, (Size){1, 1});
  add_sums(space, solver, edges);
  add_level(space, solver, edges);
  do {
    const Field finer = edges;
    const Finer size = size_of(finer);
    edges =
        workspace_field(space, TEXELS_VEC4,
                        (Size){divide_up(finer.size.width, 2), divide_up(finer.size.height, 2)});
    workspace_draw(space, edges,
                   (Draw){.shader = "simulation/solver_coarsen.glsl",
                          PARAMS_OF(size),
                          .sources = {{finer.texture}}});
    add_level(space, solver, edges);
  } while (larger(edges.size.width, edges.size.height) >
           (workspace_computes(space) ? SHARED_SIDE : COARSEST_SIDE));
}

// Leaves a correction for the residual in the finest level.
static void cycle(Workspace *space, Multigrid *solver, Field residual) {
  Level *level = solver->levels, *const coarsest = level + solver->level_count - 1;
  level->right_side = residual;
  for (; level < coarsest; level++) {
    const Finer size = size_of(level->stencil);
    workspace_draw(space, level[1].right_side,
                   (Draw){.shader = "simulation/solver_down.glsl",
                          PARAMS_OF(size),
                          .sources = {{level->right_side.texture},
                                      {level->stencil.texture},
                                      {level->diagonal.texture},
                                      {level[1].diagonal.texture}}});
  }
  // For a few cells, one undamped sweep from zero is enough, and that is the right-hand side
  // itself.
  if (workspace_computes(space))
    workspace_draw(space, level->correction,
                   (Draw){.shader = "simulation/solver_coarsest.comp",
                          .groups = {1, 1},
                          .sources = {{level->right_side.texture}, {level->stencil.texture}}});
  else
    level->correction = level->right_side;
  for (; level > solver->levels; level--)
    workspace_draw(space, level[-1].correction,
                   (Draw){.shader = "simulation/solver_up.glsl",
                          .sources = {{level[-1].right_side.texture},
                                      {level[-1].stencil.texture},
                                      {level->correction.texture}}});
}

// Runs all the levels of a sum but the last, and returns the draw for that. `size` must outlive it.
static Draw sum_up(Workspace *space, const Multigrid *solver, Draw draw, Finer *size) {
  *size = size_of(solver->state.front);
  draw.shader =
      workspace_computes(space) ? "simulation/solver_sum.comp" : "simulation/solver_sum.glsl";
  draw.params = size;
  draw.params_size = sizeof *size;
  for (int i = 0; i < solver->sum_count; i++) {
    draw.groups[0] = (int)solver->sums[i].size.width;
    draw.groups[1] = (int)solver->sums[i].size.height;
    workspace_draw(space, solver->sums[i], draw);
    *size = size_of(solver->sums[i]);
    draw = (Draw){.shader = draw.shader,
                  .groups = {1, 1},
                  PARAMS_OF(*size),
                  .sources = {{solver->sums[i].texture}}};
  }
  return draw;
}

static Field iterate(Workspace *space, Multigrid *solver, Field state, bool first) {
  const Level *finest = solver->levels;
  Texture *leak = solver->leak.texture;
  cycle(space, solver, state);
  gl_flush(space->gl);
  Finer size;
  Draw last =
      sum_up(space, solver,
             (Draw){.defines = leak ? "#define PRODUCTS\n#define LEAKS\n" : "#define PRODUCTS\n",
                    .table = leak,
                    .sources = {{finest->correction.texture},
                                {finest->stencil.texture},
                                {finest->diagonal.texture},
                                {state.texture}}},
             &size);
  last.defines = first ? "#define LENGTHS\n#define FIRST\n" : "#define LENGTHS\n";
  last.sources[3].texture = solver->move.front.texture;
  workspace_advance(space, &solver->move, last);
  workspace_advance(space, &solver->state,
                    (Draw){.shader = "simulation/solver_move.glsl",
                           .defines = leak ? "#define LEAKS\n" : NULL,
                           .table = leak,
                           .sources = {{finest->correction.texture},
                                       {finest->stencil.texture},
                                       {solver->move.front.texture},
                                       {state.texture}}});
  return solver->state.front;
}

// How many times the residual is larger than it may be.
static double excess(Workspace *space, const Multigrid *solver, Field state, Field problem) {
  Finer size;
  const Draw first = {
      .defines = "#define NORMS\n",
      .sources = {{state.texture}, {problem.texture}, {solver->levels[0].diagonal.texture}}};
  workspace_draw(space, solver->move.back, sum_up(space, solver, first, &size));
  float squares[4] = {0};
  workspace_read(space, solver->move.back, squares);
  if (!isfinite(squares[0]) || !isfinite(squares[1]))
    simulation_blow_up(space);
  return space->failed || squares[1] == 0 ? 0 : sqrt((double)squares[0] / squares[1]) / TOLERANCE;
}

// Asking the device costs as much as an iteration, so it is first asked when it should be done.
Field multigrid_solve(Workspace *space, Multigrid *solver, Field problem) {
  Field state = problem;
  for (int done = 0;; solver->expected += 1 + done / 8) {
    for (; done < solver->expected; done++)
      state = iterate(space, solver, state, done == 0);
    const double left = excess(space, solver, state, problem);
    if (left <= 1) {
      solver->expected -= done > 0 && left * TYPICAL_GAIN < 1 ? 1 + done / 8 : 0;
      return state;
    }
    if (done >= MOST_ITERATIONS) {
      workspace_fail(
          space,
          "the flow has not converged after %d iterations; blur the obstacles, to widen their gaps",
          done);
      return state;
    }
  }
}
