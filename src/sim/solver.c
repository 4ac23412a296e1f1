#include "sim/solver.h"

#include "cpu/glsl.h"

#include "sim/lib/params.glsl"

enum { COARSEST_SIDE = 2, MOST_SUM_GROUPS = 32, MOST_ITERATIONS = 4000 };
#define TOLERANCE 9e-4 // Leaves room for the rounding of what is done with the solution.
#define TYPICAL_GAIN 3 // Of one iteration.

static Finer size_of(Field field) {
  return (Finer){field.width, field.height};
}

static void derive(Lab *lab, Field target, Field edges, const char *defines) {
  lab_draw(lab, target,
           (Draw){.shader = "sim/solver_stencil.glsl",
                  .defines = defines,
                  .sources = {{edges.texture}}});
}

static void add_level(Lab *lab, Solver *solver, Field edges) {
  Level *level = &solver->levels[solver->level_count++];
  level->stencil = lab_field(lab, TEXELS_VEC4, edges.width, edges.height);
  level->diagonal = lab_field(lab, TEXELS_PLANE, edges.width, edges.height);
  level->correction = lab_field(lab, TEXELS_PLANE, edges.width, edges.height);
  if (level > solver->levels)
    level->right_side = lab_field(lab, TEXELS_PLANE, edges.width, edges.height);
  derive(lab, level->stencil, edges, NULL);
  derive(lab, level->diagonal, edges, "#define DIAGONAL\n");
}

// The fields of all the levels of a sum but the last, which is one texel.
static void add_sums(Lab *lab, Solver *solver, Field sum) {
  do {
    const Size size = lab_computes(lab)
                          ? (Size){smaller(divide_up(sum.width, SUM_GROUP), MOST_SUM_GROUPS),
                                   smaller(divide_up(sum.height, SUM_GROUP), MOST_SUM_GROUPS)}
                          : (Size){divide_up(sum.width, SUM_FOLD), divide_up(sum.height, SUM_FOLD)};
    sum = solver->sums[solver->sum_count++] = lab_field(lab, TEXELS_VEC2, size.width, size.height);
  } while (!lab_computes(lab) && larger(sum.width, sum.height) > SUM_FOLD);
}

void solver_start(Lab *lab, Solver *solver, Field edges, bool leaks) {
  if (leaks) {
    solver->leak = lab_field(lab, TEXELS_PLANE, edges.width, edges.height);
    derive(lab, solver->leak, edges, "#define LEAK\n");
  }
  solver->state = lab_pair(lab, TEXELS_VEC4, edges.width, edges.height);
  solver->move = lab_pair(lab, TEXELS_VEC4, 1, 1);
  add_sums(lab, solver, edges);
  add_level(lab, solver, edges);
  do {
    const Field finer = edges;
    const Finer size = size_of(finer);
    edges = lab_field(lab, TEXELS_VEC4, divide_up(finer.width, 2), divide_up(finer.height, 2));
    lab_draw(
        lab, edges,
        (Draw){.shader = "sim/solver_coarsen.glsl", PARAMS_OF(size), .sources = {{finer.texture}}});
    add_level(lab, solver, edges);
  } while (larger(edges.width, edges.height) > (lab_computes(lab) ? SHARED_SIDE : COARSEST_SIDE));
}

// Leaves a correction for the residual in the finest level.
static void cycle(Lab *lab, Solver *solver, Field residual) {
  Level *level = solver->levels, *const coarsest = level + solver->level_count - 1;
  level->right_side = residual;
  for (; level < coarsest; level++) {
    const Finer size = size_of(level->stencil);
    lab_draw(lab, level[1].right_side,
             (Draw){.shader = "sim/solver_down.glsl",
                    PARAMS_OF(size),
                    .sources = {{level->right_side.texture},
                                {level->stencil.texture},
                                {level->diagonal.texture},
                                {level[1].diagonal.texture}}});
  }
  // For a few cells, one undamped sweep from zero is enough, and that is the right-hand side
  // itself.
  if (lab_computes(lab))
    lab_draw(lab, level->correction,
             (Draw){.shader = "sim/solver_coarsest.comp",
                    .groups = {1, 1},
                    .sources = {{level->right_side.texture}, {level->stencil.texture}}});
  else
    level->correction = level->right_side;
  for (; level > solver->levels; level--)
    lab_draw(lab, level[-1].correction,
             (Draw){.shader = "sim/solver_up.glsl",
                    .sources = {{level[-1].right_side.texture},
                                {level[-1].stencil.texture},
                                {level->correction.texture}}});
}

// Runs all the levels of a sum but the last, and returns the draw for that. `size` must outlive it.
static Draw sum_up(Lab *lab, const Solver *solver, Draw draw, Finer *size) {
  *size = size_of(solver->state.now);
  draw.shader = lab_computes(lab) ? "sim/solver_sum.comp" : "sim/solver_sum.glsl";
  draw.params = size;
  draw.params_size = sizeof *size;
  for (int i = 0; i < solver->sum_count; i++) {
    draw.groups[0] = solver->sums[i].width;
    draw.groups[1] = solver->sums[i].height;
    lab_draw(lab, solver->sums[i], draw);
    *size = size_of(solver->sums[i]);
    draw = (Draw){.shader = draw.shader,
                  .groups = {1, 1},
                  PARAMS_OF(*size),
                  .sources = {{solver->sums[i].texture}}};
  }
  return draw;
}

static Field iterate(Lab *lab, Solver *solver, Field state, bool first) {
  const Level *finest = solver->levels;
  Texture *leak = solver->leak.texture;
  cycle(lab, solver, state);
  gl_flush();
  Finer size;
  Draw last =
      sum_up(lab, solver,
             (Draw){.defines = leak ? "#define PRODUCTS\n#define LEAKS\n" : "#define PRODUCTS\n",
                    .table = leak,
                    .sources = {{finest->correction.texture},
                                {finest->stencil.texture},
                                {finest->diagonal.texture},
                                {state.texture}}},
             &size);
  last.defines = first ? "#define LENGTHS\n#define FIRST\n" : "#define LENGTHS\n";
  last.sources[3].texture = solver->move.now.texture;
  lab_advance(lab, &solver->move, last);
  lab_advance(lab, &solver->state,
              (Draw){.shader = "sim/solver_move.glsl",
                     .defines = leak ? "#define LEAKS\n" : NULL,
                     .table = leak,
                     .sources = {{finest->correction.texture},
                                 {finest->stencil.texture},
                                 {solver->move.now.texture},
                                 {state.texture}}});
  return solver->state.now;
}

// How many times the residual is larger than it may be.
static double excess(Lab *lab, const Solver *solver, Field state, Field problem) {
  Finer size;
  const Draw first = {
      .defines = "#define NORMS\n",
      .sources = {{state.texture}, {problem.texture}, {solver->levels[0].diagonal.texture}}};
  lab_draw(lab, solver->move.spare, sum_up(lab, solver, first, &size));
  float squares[4] = {0};
  lab_read(lab, solver->move.spare, squares);
  if (!isfinite(squares[0]) || !isfinite(squares[1]))
    lab_blow_up(lab);
  return lab->failed || squares[1] == 0 ? 0 : sqrt((double)squares[0] / squares[1]) / TOLERANCE;
}

// Asking the device costs as much as an iteration, so it is first asked when it should be done.
Field solve(Lab *lab, Solver *solver, Field problem) {
  Field state = problem;
  for (int done = 0;; solver->expected += 1 + done / 8) {
    for (; done < solver->expected; done++)
      state = iterate(lab, solver, state, done == 0);
    const double left = excess(lab, solver, state, problem);
    if (left <= 1) {
      solver->expected -= done > 0 && left * TYPICAL_GAIN < 1 ? 1 + done / 8 : 0;
      return state;
    }
    if (done >= MOST_ITERATIONS) {
      lab->failed = !fail(
          lab->error,
          "the flow has not converged after %d iterations; blur the obstacles, to widen their gaps",
          done);
      return state;
    }
  }
}
