#include "steps/simulation/flow.h"

#include "steps/simulation/multigrid.h"

#include "device/cpu/glsl.h"

#include "simulation/fluid.glsl"

enum { AXES = 2, OBSTACLE_INPUT = 2 };

#define LEAST_SPREAD 1e-9 // Less viscosity than this, in square cells per step, changes no float.

// The costs of one step, in the unit of a node's cost.
#define SOLVER_COST 35.0
#define ADVECTION_COST 8.0 // For each map that the flow carries.

static const Kernel walls_kernel = {KERNEL_OF(fluid_walls), .kind = NODE_PASS, .cost = 3};
static const Kernel start_kernel = {KERNEL_OF(fluid_start), .kind = NODE_PASS, .cost = 3};
static const Kernel trace_kernel = {KERNEL_OF(fluid_trace), .kind = NODE_PASS, .cost = 6};
static const Kernel stop_kernel = {KERNEL_OF(fluid_stop), .kind = NODE_PASS, .cost = 30};
static const Kernel dye_kernel = {KERNEL_OF(fluid_dye), .kind = NODE_PASS, .cost = ADVECTION_COST};
static const Kernel dye_among_obstacles_kernel = {KERNEL_OF(fluid_dye_among_obstacles),
                                                  .kind = NODE_PASS, .cost = 2 * ADVECTION_COST};
static const Kernel advect_kernel = {KERNEL_OF(fluid_advect), .kind = NODE_PASS,
                                     .cost = 2 * ADVECTION_COST};
static const Kernel curl_kernel = {KERNEL_OF(fluid_curl), .kind = NODE_PASS, .cost = 3};
static const Kernel confine_kernel = {KERNEL_OF(fluid_confine), .kind = NODE_PASS, .cost = 8};
static const Kernel friction_kernel = {KERNEL_OF(fluid_friction), .kind = NODE_PASS, .cost = 1};
static const Kernel drag_kernel = {KERNEL_OF(fluid_drag), .kind = NODE_PASS, .cost = 1};
static const Kernel diffuse_kernel = {KERNEL_OF(fluid_diffuse), .kind = NODE_PASS, .cost = 0.5};
static const Kernel inflow_kernel = {KERNEL_OF(fluid_inflow), .kind = NODE_PASS, .cost = 1};
static const Kernel project_kernel = {KERNEL_OF(fluid_project), .kind = NODE_PASS, .cost = 1};
static const Kernel show_kernel = {KERNEL_OF(fluid_show), .kind = NODE_PASS, .cost = 3};

// The node's parameters. Its inputs are the two velocities, the obstacles if there are any, and
// then the dye's channels.
typedef struct {
  int64_t steps;
  Flow flow;
  int has_obstacles, dye_channels;
  int unused; // Fills the padding, since nodes are compared byte by byte.
} Settings;

typedef struct {
  Workspace *space;
  const Settings *settings;
  Map open[AXES], fluid; // As shaders/simulation/fluid.glsl describes them.
  Map velocity[AXES], pressure, dye[MAX_CHANNELS];
  Map friction[AXES];
  Multigrid projection, viscosity[AXES];
} Fluid;

static void run_along(const Fluid *fluid, int axis, MapPass pass) {
  Flow params = fluid->settings->flow;
  params.axis = axis;
  pass.params = &params;
  pass.periodic = true;
  map_run(fluid->space, pass);
}

static void run(const Fluid *fluid, MapPass pass) {
  run_along(fluid, 0, pass);
}

// Runs a kernel that reads the velocities, the open faces and up to two more maps, and updates the
// velocities. The projection also updates the pressure.
static void update_velocity(Fluid *fluid, const Kernel *kernel, Map fifth, Map sixth) {
  Map *velocity = fluid->velocity;
  run(fluid,
      (MapPass){kernel,
                .inputs = {velocity[0], velocity[1], fluid->open[0], fluid->open[1], fifth, sixth},
                .outputs = {&velocity[0], &velocity[1], &fluid->pressure}});
}

static void project(Fluid *fluid) {
  Map inflow = NULL, size = NULL;
  run(fluid, (MapPass){&inflow_kernel,
                       .inputs = {fluid->velocity[0], fluid->velocity[1], fluid->open[0],
                                  fluid->open[1], fluid->pressure},
                       .outputs = {&inflow, &size}});
  Map change = multigrid_solve(fluid->space, &fluid->projection, inflow, size);
  update_velocity(fluid, &project_kernel, fluid->pressure, change);
  map_free(&change);
}

static void diffuse(Fluid *fluid, int axis) {
  const Equations *equations = fluid->viscosity[axis].grids;
  Map force = NULL, size = NULL, *velocity = &fluid->velocity[axis];
  run_along(fluid, axis,
            (MapPass){&drag_kernel,
                      .inputs = {equations->right, equations->down, equations->leak,
                                 fluid->friction[axis], *velocity},
                      .outputs = {&force, &size}});
  Map change = multigrid_solve(fluid->space, &fluid->viscosity[axis], force, size);
  run(fluid, (MapPass){&diffuse_kernel, .inputs = {*velocity, fluid->open[axis], change},
                       .outputs = {velocity}});
  map_free(&change);
}

// Finds the walls, and prepares the solvers for them. This is done once.
static void build_walls(Fluid *fluid) {
  Workspace *space = fluid->space;
  Map zeros = map_of_value(space, space->size, 0);
  Map obstacles = fluid->settings->has_obstacles ? map_load(space, OBSTACLE_INPUT, 0) : NULL;
  run(fluid, (MapPass){&walls_kernel, .inputs = {obstacles ? obstacles : zeros},
                       .outputs = {&fluid->open[0], &fluid->open[1], &fluid->fluid}});
  map_free(&obstacles);
  fluid->projection = multigrid_start(space, (Equations){fluid->open[0], fluid->open[1], zeros});
  for (int axis = 0; axis < AXES && fluid->settings->flow.inertia > 0; axis++) {
    Equations equations = {0};
    run_along(fluid, axis,
              (MapPass){&friction_kernel, .inputs = {fluid->open[axis]},
                        .outputs = {&equations.right, &equations.down, &equations.leak,
                                    &fluid->friction[axis]}});
    fluid->viscosity[axis] = multigrid_start(space, equations);
  }
}

static void clear_pressure(Fluid *fluid) {
  map_free(&fluid->pressure);
  fluid->pressure = map_of_value(fluid->space, fluid->space->size, 0);
}

static void start(Fluid *fluid) {
  build_walls(fluid);
  for (int axis = 0; axis < AXES; axis++)
    fluid->velocity[axis] = map_load(fluid->space, axis, 0);
  for (int i = 0; i < fluid->settings->dye_channels; i++)
    fluid->dye[i] = map_load(fluid->space, OBSTACLE_INPUT + fluid->settings->has_obstacles + i, 0);
  update_velocity(fluid, &start_kernel, NULL, NULL);
  // Projects twice, because the first pressure can be too large for a float to resolve the flow.
  // The second pressure is small.
  for (int round = 0; round < 2; round++) {
    clear_pressure(fluid);
    project(fluid);
  }
  clear_pressure(fluid);
}

static void advect(Fluid *fluid) {
  const Settings *settings = fluid->settings;
  Map back[AXES] = {0}, curl = NULL;
  run(fluid, (MapPass){&trace_kernel, .inputs = {fluid->velocity[0], fluid->velocity[1]},
                       .outputs = {&back[0], &back[1]}});
  if (settings->has_obstacles)
    run(fluid, (MapPass){&stop_kernel, .inputs = {back[0], back[1], fluid->fluid},
                         .outputs = {&back[0], &back[1]}});
  for (int i = 0; i < settings->dye_channels; i++)
    run(fluid, (MapPass){settings->has_obstacles ? &dye_among_obstacles_kernel : &dye_kernel,
                         .inputs = {fluid->dye[i], back[0], back[1], fluid->fluid},
                         .outputs = {&fluid->dye[i]}});
  if (settings->flow.vorticity > 0)
    run(fluid, (MapPass){&curl_kernel, .inputs = {fluid->velocity[0], fluid->velocity[1]},
                         .outputs = {&curl}});
  update_velocity(fluid, &advect_kernel, back[0], back[1]);
  if (curl)
    update_velocity(fluid, &confine_kernel, curl, NULL);
  map_free_all((Map[]){back[0], back[1], curl}, 3);
}

static void show(const Fluid *fluid, int64_t slice) {
  for (int i = 0; i < fluid->settings->dye_channels; i++)
    map_store(fluid->space, fluid->dye[i], i, slice);
  if (fluid->settings->dye_channels > 0)
    return;
  Map shown[AXES] = {0};
  run(fluid,
      (MapPass){&show_kernel, .inputs = {fluid->velocity[0], fluid->velocity[1], fluid->fluid},
                .outputs = {&shown[0], &shown[1]}});
  for (int axis = 0; axis < AXES; axis++)
    map_store(fluid->space, shown[axis], axis, slice);
  map_free_all(shown, AXES);
}

static void simulate(Workspace *space) {
  const Settings *settings = space->node->params;
  Fluid fluid = {space, settings};
  workspace_count_step(space, 0, settings->steps + 1);
  start(&fluid);
  for (int64_t slice = 0, done = 0; slice < space->slices; slice++) {
    while (done < steps_until_slice(space, settings->steps, slice) && !workspace_is_over(space)) {
      advect(&fluid);
      for (int axis = 0; axis < AXES && settings->flow.inertia > 0; axis++)
        diffuse(&fluid, axis);
      project(&fluid);
      workspace_count_step(space, ++done, settings->steps);
    }
    show(&fluid, slice);
  }
}

// A value too small to matter becomes zero, so that no parameter is a denormal.
static float parameter(double value) {
  return stored((float)value);
}

static Flow describe_flow(const FluidSettings *settings, Size size, int wraps) {
  const double width = (double)size.width,
               spread = settings->viscosity * settings->dt * width * width;
  const bool flow_map = settings->shows == SHOWS_FLOW_MAP;
  return (Flow){(int)size.width,
                (int)size.height,
                wraps & 1,
                wraps >> 1,
                1 / (float)size.width,
                1 / (float)size.height,
                .dt = (float)settings->dt,
                .stride = (float)(settings->dt * width),
                .vorticity = parameter(settings->vorticity),
                .lid = parameter(settings->lid),
                .inertia = spread > LEAST_SPREAD ? (float)(1 / spread) : 0,
                .swirl = (float)(settings->swirl * width),
                .shown_scale = flow_map ? 0.5f : 1,
                .shown_zero = flow_map ? 0.5f : 0};
}

Image add_flow(Graph *graph, const FluidSettings *settings) {
  static const Kernel kernel = {.name = "fluid",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Settings),
                                .outputs = MAX_CHANNELS,
                                .algorithm = simulate};
  const int dyes = settings->shows == SHOWS_DYE ? settings->dye.channels : 0;
  const Node *first = dyes > 0 ? settings->dye.nodes[0] : settings->velocity.nodes[0];
  const Settings params = {
      settings->steps,
      describe_flow(settings, graph->picture.size, wrapping_axes(&graph->picture, first)),
      settings->obstacles != NULL, dyes};
  const int viscous_solvers = params.flow.inertia > 0 ? AXES : 0;
  const double step_cost = SOLVER_COST * (1 + viscous_solvers) + ADVECTION_COST * (1 + AXES + dyes);
  Node node = {&kernel, &params, .reads = {0, 1}, .cost = step_cost * (double)(settings->steps + 1),
               .bound = INFINITY};
  for (int axis = 0; axis < AXES; axis++) {
    node.lineage.edges[axis] = node_ends(first, axis) ? EDGES_END : EDGES_CONTINUE;
    add_steering_input(&node, colour_node(settings->velocity, axis));
  }
  if (settings->obstacles)
    add_steering_input(&node, settings->obstacles);
  for (int i = 0; i < dyes; i++)
    add_input(&node, settings->dye.nodes[i]);
  // The 7 maps are the walls, the zero leak, the velocities and the pressure. Each viscosity solver
  // adds its equations, its friction and its coarser grids.
  const double peak_maps = 7 + dyes + MULTIGRID_MAPS + 5.5 * viscous_solvers;
  return add_algorithm(graph, node, (MapCounts){peak_maps, .results = dyes > 0 ? dyes : AXES});
}
