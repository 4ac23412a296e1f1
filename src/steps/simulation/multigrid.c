#include "steps/simulation/multigrid.h"

#include "steps/simulation/simulation.h"

#include "device/cpu/glsl.h"

#include "simulation/multigrid.glsl"

enum { USUAL_ITERATIONS = 6, MOST_ITERATIONS = 4000 };

#define TOLERANCE 9e-4          // Under 1e-3, to allow for rounding when the solution is applied.
#define TYPICAL_GAIN 3          // The factor by which one iteration shrinks the residual.
#define NEGLIGIBLE_ENERGY 1e-22 // Much below this, the kernels would round the products to zero.

static const Kernel coarsen = {KERNEL_OF(multigrid_coarsen), .kind = NODE_PASS, .cost = 20};
static const Kernel invert = {KERNEL_OF(multigrid_invert), .kind = NODE_PASS, .cost = 0.5};
static const Kernel down = {KERNEL_OF(multigrid_down), .kind = NODE_PASS, .cost = 4};
static const Kernel coarsest = {KERNEL_OF(multigrid_coarsest), .kind = NODE_PASS, .cost = 1,
                                .tuned = {"simulation/multigrid_coarsest.comp"}};
static const Kernel up = {KERNEL_OF(multigrid_up), .kind = NODE_PASS, .cost = 2.5};
static const Kernel begin = {KERNEL_OF(multigrid_begin), .kind = NODE_PASS, .cost = 1};
static const Kernel products = {KERNEL_OF(multigrid_products), .kind = NODE_PASS, .cost = 6};
static const Kernel move = {KERNEL_OF(multigrid_move), .kind = NODE_PASS, .cost = 2};
static const Kernel norms = {KERNEL_OF(multigrid_norms), .kind = NODE_PASS, .cost = 3};

// After a failure the maps may be empty.
static Size size_of(const Equations *grid) {
  return grid->leak ? grid->leak->size : (Size){0};
}

// Runs a pass with the grid's equations inserted before its own inputs. If the pass has no
// parameters, it gets the grid's size.
static void run_on(Workspace *space, const Equations *grid, MapPass pass) {
  enum { EQUATIONS = 3 };
  const Grid params = {(int)size_of(grid).width, (int)size_of(grid).height};
  for (int i = MAX_INPUTS - 1; i >= EQUATIONS; i--)
    pass.inputs[i] = pass.inputs[i - EQUATIONS];
  pass.inputs[0] = grid->right;
  pass.inputs[1] = grid->down;
  pass.inputs[2] = grid->leak;
  pass.params = pass.params ? pass.params : &params;
  pass.periodic = true;
  map_run(space, pass);
}

Multigrid multigrid_start(Workspace *space, Equations equations) {
  Multigrid solver = {{equations}, .grid_count = 1};
  for (Equations *grid = solver.grids; !workspace_is_over(space); grid++) {
    const Size size = size_of(grid);
    if (larger(size.width, size.height) <= COARSEST_SIDE)
      break;
    Equations *next = grid + 1;
    run_on(space, grid,
           (MapPass){&coarsen, .outputs = {&next->right, &next->down, &next->leak},
                     .size = {divide_up(size.width, 2), divide_up(size.height, 2)}});
    run_on(space, next,
           (MapPass){&invert, .outputs = {&solver.per_diagonals[solver.grid_count++]}});
  }
  return solver;
}

// ---- The V-cycle ----

// The largest eigenvalue is at most 2. The polynomial targets the eigenvalues from that of about
// one wavelength across the grid upwards, since conjugate gradients handle the few lower ones more
// cheaply.
static Chebyshev chebyshev_for(Size size) {
  const int side = (int)larger(size.width, size.height);
  const double least = fmin(8.0 / (side * side), 1), middle = 1 + least / 2, reach = 1 - least / 2;
  Chebyshev params = {.width = (int)size.width,
                      .height = (int)size.height,
                      .iterations = (int)larger(side * 5 / 8 - 1, 1)};
  double ratio = reach / middle;
  for (int i = 0; i < params.iterations; i++) {
    const double next = 1 / (2 * middle / reach - ratio);
    params.factors[i] = (Factors){i == 0 ? (float)(1 / middle) : 1, (float)(next * ratio),
                                  (float)(2 * next / reach)};
    ratio = next;
  }
  return params;
}

// Approximately solves a small grid by Chebyshev iteration. This is a fixed polynomial, as a
// preconditioner should be, and a GPU runs all of it in one dispatch.
static Map solve_coarsest(Workspace *space, const Equations *grid, Map right_side) {
  Chebyshev params = chebyshev_for(size_of(grid));
  Map solution = NULL, last_move = NULL;
  if (space->device->computes) {
    run_on(space, grid, (MapPass){&coarsest, &params, {right_side}, {&solution}});
    return solution;
  }
  for (int i = 0; i < params.iterations; i++) {
    const Chebyshev one = {{params.factors[i]}, params.width, params.height};
    run_on(space, grid,
           (MapPass){&coarsest,
                     &one,
                     {right_side, i > 0 ? solution : right_side, i > 0 ? last_move : right_side},
                     {&solution, &last_move}});
  }
  map_free(&last_move);
  return solution;
}

// Returns an estimate of the solution on the grid `index`.
static Map cycle(Workspace *space, const Multigrid *solver, int index, Map right_side) {
  const Equations *grid = &solver->grids[index];
  if (workspace_is_over(space)) // The coarser grids may be missing.
    return NULL;
  if (index == solver->grid_count - 1)
    return solve_coarsest(space, grid, right_side);
  Map coarse_side = NULL;
  run_on(space, grid,
         (MapPass){&down, .inputs = {right_side, solver->per_diagonals[index + 1]},
                   .outputs = {&coarse_side}, .size = size_of(grid + 1)});
  Map correction = cycle(space, solver, index + 1, coarse_side);
  map_free(&coarse_side);
  run_on(space, grid, (MapPass){&up, .inputs = {right_side, correction}, .outputs = {&correction}});
  return correction;
}

// ---- Conjugate gradients ----

typedef struct {
  Map residual, solution, direction;
} Iterate;

// Runs a pass that writes partial sums to four maps, and returns their totals.
static Map sum_over(Workspace *space, const Equations *grid, MapPass pass) {
  Map terms[MAX_CHANNELS] = {0};
  for (int i = 0; i < MAX_CHANNELS; i++)
    pass.outputs[i] = &terms[i];
  pass.size = (Size){size_of(grid).width, divide_up(size_of(grid).height, SUMMED_ROWS)};
  run_on(space, grid, pass);
  return map_sums(space, terms);
}

static void iterate(Workspace *space, const Multigrid *solver, Iterate *state) {
  Map correction = cycle(space, solver, 0, state->residual);
  Map sums =
      sum_over(space, solver->grids,
               (MapPass){&products, .inputs = {state->residual, correction, state->direction}});
  run_on(space, solver->grids,
         (MapPass){&move,
                   .inputs = {state->residual, correction, state->direction, state->solution, sums},
                   .outputs = {&state->residual, &state->solution, &state->direction},
                   .updates = 2});
  map_free_all((Map[]){correction, sums}, 2);
}

// Returns the residual's norm as a multiple of the largest that is allowed, or 0 after a failure.
static double excess(Workspace *space, const Multigrid *solver, Map residual, Map yardstick_map) {
  enum { RESIDUAL, YARDSTICK, ENERGY };
  Map sums = sum_over(space, solver->grids, (MapPass){&norms, .inputs = {residual, yardstick_map}});
  float squares[MAX_CHANNELS] = {0};
  map_read(space, sums, squares);
  map_free(&sums);
  if (!isfinite(squares[RESIDUAL]) || !isfinite(squares[YARDSTICK]))
    simulation_blow_up(space);
  if (space->failed || squares[YARDSTICK] == 0 || squares[ENERGY] < NEGLIGIBLE_ENERGY)
    return 0;
  return sqrt((double)squares[RESIDUAL] / squares[YARDSTICK]) / TOLERANCE;
}

// Waiting for a GPU's sums costs as much as an iteration, so the residual is first checked after as
// many iterations as the last problem took.
Map multigrid_solve(Workspace *space, Multigrid *solver, Map right_side, Map yardstick_map) {
  Iterate state = {0};
  run_on(space, solver->grids,
         (MapPass){&begin, .inputs = {right_side},
                   .outputs = {&state.residual, &state.solution, &state.direction}});
  map_free(&right_side);
  for (int done = 0; !space->failed; solver->expected_iterations += 1 + done / 8) {
    for (; done < solver->expected_iterations; done++)
      iterate(space, solver, &state);
    const double left = excess(space, solver, state.residual, yardstick_map);
    if (left <= 1) {
      solver->expected_iterations -= done > 0 && left * TYPICAL_GAIN < 1 ? 1 + done / 8 : 0;
      break;
    }
    if (done >= MOST_ITERATIONS)
      workspace_fail(space,
                     "the solver has not converged after %d iterations; blur the obstacles, to "
                     "widen their gaps",
                     done);
  }
  map_free_all((Map[]){state.residual, state.direction, yardstick_map}, 3);
  return state.solution;
}

Map multigrid_solve_once(Workspace *space, Equations equations, Map right_side, Map yardstick_map) {
  Multigrid solver = multigrid_start(space, equations);
  solver.expected_iterations = USUAL_ITERATIONS;
  return multigrid_solve(space, &solver, right_side, yardstick_map);
}
