#include "sim/fluid.h"

#include "sim/solver.h"

enum { AXES = 2, OBSTACLE_INPUT = 2 };

typedef struct {
  const FluidSettings *settings;
  Field walls, trace, problem;
  Pair flow, dye;
  Solver pressure;
  Field viscous_edges[AXES];
  Solver viscosity[AXES];
} Tank;

// Most kernels read some field, the walls, and one field more.
static Draw pass(const Tank *tank, const char *shader, const char *defines, Field first,
                 Field third) {
  return (Draw){.shader = shader,
                .defines = defines,
                PARAMS_OF(tank->settings->params),
                .sources = {{first.texture}, {tank->walls.texture}, {third.texture}}};
}

static void project(Lab *lab, Tank *tank, const char *defines) {
  const char *const shader = "sim/fluid_pressure.glsl";
  lab_draw(
      lab, tank->problem,
      pass(tank, shader, "#define PROBLEM\n", tank->flow.now, tank->pressure.levels[0].diagonal));
  const Field solution = solve(lab, &tank->pressure, tank->problem);
  lab_advance(lab, &tank->flow, pass(tank, shader, defines, tank->flow.now, solution));
}

static const struct {
  const char *edges, *problem, *solution;
} viscous_parts[AXES] = {
    {"#define EDGES\n", "#define PROBLEM\n", NULL},
    {"#define EDGES\n#define AXIS 1\n", "#define PROBLEM\n#define AXIS 1\n", "#define AXIS 1\n"},
};
static const char viscous_shader[] = "sim/fluid_viscosity.glsl";

static void diffuse(Lab *lab, Tank *tank, int axis) {
  Solver *solver = &tank->viscosity[axis];
  Draw problem = pass(tank, viscous_shader, viscous_parts[axis].problem, tank->flow.now,
                      solver->levels[0].diagonal);
  problem.sources[1].texture = tank->viscous_edges[axis].texture;
  lab_draw(lab, tank->problem, problem);
  const Field solution = solve(lab, solver, tank->problem);
  lab_advance(lab, &tank->flow,
              pass(tank, viscous_shader, viscous_parts[axis].solution, tank->flow.now, solution));
}

// The solvers learn the walls here, once. No later kernel branches on them but the trace.
static void build_walls(Lab *lab, Tank *tank) {
  const FluidSettings *settings = tank->settings;
  tank->walls = lab_picture_field(lab, TEXELS_VEC4);
  lab_draw(lab, tank->walls,
           (Draw){.shader = "sim/fluid_walls.glsl",
                  .defines = settings->obstacles ? "#define OBSTACLES\n" : NULL,
                  PARAMS_OF(settings->params),
                  .sources = {lab->render->inputs[OBSTACLE_INPUT]}});
  solver_start(lab, &tank->pressure, tank->walls, false);
  for (int axis = 0; axis < AXES && settings->params.inertia > 0; axis++) {
    const Field edges = tank->viscous_edges[axis] = lab_picture_field(lab, TEXELS_VEC4);
    lab_draw(lab, edges,
             pass(tank, viscous_shader, viscous_parts[axis].edges, tank->walls, (Field){0}));
    solver_start(lab, &tank->viscosity[axis], edges, true);
  }
}

static void pour_dye(Lab *lab, Tank *tank) {
  const Render *render = lab->render;
  const int first = OBSTACLE_INPUT + tank->settings->obstacles,
            channels = render->pass->input_count - first;
  tank->dye = lab_pair(lab, channels == 1 ? TEXELS_PLANE : TEXELS_VEC4, render->rect.width,
                       render->rect.height);
  Draw merge = {.shader = "merge.glsl"};
  for (int i = 0; i < GL_SOURCES; i++)
    merge.sources[i] = render->inputs[first + i % channels];
  lab_draw(lab, tank->dye.now, merge);
}

static void start(Lab *lab, void *state, const void *model_settings) {
  Tank *tank = state;
  const Render *render = lab->render;
  const FluidSettings *settings = tank->settings = model_settings;
  build_walls(lab, tank);
  tank->trace = lab_picture_field(lab, TEXELS_VEC4);
  tank->problem = lab_picture_field(lab, TEXELS_VEC4);
  tank->flow = lab_pair(lab, TEXELS_VEC4, render->rect.width, render->rect.height);
  if (settings->shows == SHOWS_DYE)
    pour_dye(lab, tank);
  lab_draw(lab, tank->flow.now,
           (Draw){.shader = "sim/fluid_start.glsl",
                  .defines = settings->params.swirl > 0 ? "#define CURL\n" : NULL,
                  PARAMS_OF(settings->params),
                  .sources = {render->inputs[0], render->inputs[1], {tank->walls.texture}}});
  // The first pressure can be so large that a float is too coarse for it. Again, it is small.
  for (int round = 0; round < 2; round++)
    project(lab, tank, "#define FORGET\n");
}

static int64_t advance(Lab *lab, void *state, int64_t most) {
  (void)most;
  static const char *const features[2][2] = {
      {NULL, "#define CONFINED\n"},
      {"#define OBSTACLES\n", "#define OBSTACLES\n#define CONFINED\n"}};
  Tank *tank = state;
  const FluidSettings *settings = tank->settings;
  const char *defines = features[settings->obstacles][settings->params.vorticity > 0];
  lab_draw(lab, tank->trace,
           pass(tank, "sim/fluid_trace.glsl", defines, tank->flow.now, (Field){0}));
  if (settings->shows == SHOWS_DYE)
    lab_advance(lab, &tank->dye,
                pass(tank, "sim/fluid_dye.glsl", defines, tank->dye.now, tank->trace));
  lab_advance(lab, &tank->flow,
              pass(tank, "sim/fluid_advect.glsl", defines, tank->flow.now, tank->trace));
  for (int axis = 0; axis < AXES && settings->params.inertia > 0; axis++)
    diffuse(lab, tank, axis);
  project(lab, tank, NULL);
  return 1;
}

static void show(Lab *lab, void *state, Field picture) {
  static const char *const defines[] = {NULL, "#define VELOCITY\n", "#define FLOW_MAP\n"};
  const Tank *tank = state;
  lab_draw(lab, picture,
           pass(tank, "sim/fluid_show.glsl", defines[tank->settings->shows], tank->flow.now,
                tank->dye.now));
}

const Model fluid_model = {"--fluid",      sizeof(Tank),       .pixel_bytes = 360,
                           .start = start, .advance = advance, .show = show};
