// The kernels of src/steps/simulation/flow.c. The grid is staggered: a cell's U is the velocity
// through its right face, and its V is the velocity through its lower face. OPEN_RIGHT and
// OPEN_DOWN are 1 where those faces are open, and FLUID is 1 in cells that are not solid.
//
// The maps always wrap. In a closed picture the last face is a wall, which also serves as the wall
// before the first cell.
#include "simulation/lib/multigrid.glsl"

#define FARTHEST_AMONG_OBSTACLES 128.0f // The most cells that fluid moves in a step.
#define FARTHEST_OFFSET 4194304.0f      // Beyond this, a float cannot hold a fraction of a cell.

STRUCT(Flow) {
  int width, height;
  int wraps_across, wraps_down; // Each is 0 or 1.
  float per_width, per_height;
  float dt, stride; // The stride is how many cells a speed of 1 covers in a step.
  float vorticity, lid;
  float inertia; // The square of a cell's width, over viscosity times dt; 0 without viscosity.
  float swirl;   // Converts differences of a potential to speeds; 0 if velocities are given.
  float shown_scale, shown_zero; // Turn a velocity into a pixel's value.
  int axis;                      // For viscosity: 0 for U, and 1 for V.
};

// ---- Positions ----

// Wraps or clamps a cell that is at most one period outside.
FORMULA int cell_within(int at, int side, int wraps) {
  int period = side * wraps;
  at += at < 0 ? period : 0;
  at -= at >= side ? period : 0;
  return at_most(at < 0 ? 0 : at, side - 1);
}

#define column_within(x) cell_within(x, p.width, p.wraps_across)
#define row_within(y) cell_within(y, p.height, p.wraps_down)
#define near_cell(map, x, y) read_map(map, column_within(x), row_within(y))

// Whether a cell exists, and does not lie past a closed edge.
FORMULA bool is_in_picture(Flow p, int x, int y) {
  return ((p.wraps_across | to_int(to_uint(x) < to_uint(p.width))) & (p.wraps_down | to_int(to_uint(y) < to_uint(p.height)))) != 0;
}

// A position along one axis. The cell is stored separately, so that the fraction keeps its
// precision.
STRUCT(Spot) {
  int cell;
  float fraction;
};

FORMULA Spot spot_along(int at, float offset, int side, float per_side, int wraps) {
  float bounded = clamped(offset, -FARTHEST_OFFSET, FARTHEST_OFFSET);
  precise float periods = bounded * per_side + 0.5f;
  precise float wrapped = bounded - to_float(side * floor_to_int(periods));
  float reached = either(wraps != 0, wrapped, clamped(bounded, to_float(-1 - at), to_float(side - 1 - at)));
  int whole = floor_to_int(reached), cell = at + whole;
  precise float fraction = reached - to_float(whole);
  Spot spot;
  spot.cell = wraps != 0 ? cell_within(cell, side, 1) : cell;
  spot.fraction = fraction;
  return spot;
}

#define spot_across(x, offset) spot_along(x, offset, p.width, p.per_width, p.wraps_across)
#define spot_down(y, offset) spot_along(y, offset, p.height, p.per_height, p.wraps_down)

FORMULA float mean_of(float a, float b) {
  precise float mean = 0.5f * (a + b);
  return mean;
}

// The velocity at a cell's centre.
#define centre_u(x, y) mean_of(map_at(U, x, y), map_at(U, (x) - 1, y))
#define centre_v(x, y) mean_of(map_at(V, x, y), map_at(V, x, (y) - 1))

// ---- The start ----

FORMULA float fluid_at(Flow p, MapInput obstacles, int x, int y) {
  bool is_solid = max_else(near_cell(obstacles, x, y), 0.0f) >= 0.5f;
  return to_float(to_int(is_in_picture(p, x, y)) & to_int(!is_solid));
}

// Returns OPEN_RIGHT, OPEN_DOWN and FLUID.
KERNEL(fluid_walls, Flow, 3) {
  const int OBSTACLES = 0;
  float fluid = fluid_at(p, map_input(OBSTACLES), x, y);
  return three(min(fluid, fluid_at(p, map_input(OBSTACLES), x + 1, y)), min(fluid, fluid_at(p, map_input(OBSTACLES), x, y + 1)), fluid);
}

// The initial flow, from velocities at the cells' centres. With a swirl, input U is instead a
// potential at the cells' corners.
KERNEL(fluid_start, Flow, 2) {
  const int U = 0, V = 1, OPEN_RIGHT = 2, OPEN_DOWN = 3;
  float here = map_at(U, x, y);
  precise float curl_u = p.swirl * (here - near_cell(map_input(U), x, y - 1)), curl_v = p.swirl * (near_cell(map_input(U), x - 1, y) - here);
  precise float u = either(p.swirl > 0.0f, curl_u, mean_of(here, near_cell(map_input(U), x + 1, y))) * map_at(OPEN_RIGHT, x, y);
  precise float v = either(p.swirl > 0.0f, curl_v, mean_of(map_at(V, x, y), near_cell(map_input(V), x, y + 1))) * map_at(OPEN_DOWN, x, y);
  return two(stored(u), stored(v));
}

// ---- Tracing back ----

// A velocity wraps along its own axis even between walls, since the last face also serves as the
// first.
FORMULA float bilinear_at(Flow p, MapInput map, Spot across, Spot down, int wraps_across, int wraps_down) {
  int left = cell_within(across.cell, p.width, wraps_across), right = cell_within(across.cell + 1, p.width, wraps_across);
  int top = cell_within(down.cell, p.height, wraps_down), bottom = cell_within(down.cell + 1, p.height, wraps_down);
  return lerp(lerp(read_map(map, left, top), read_map(map, right, top), across.fraction),
              lerp(read_map(map, left, bottom), read_map(map, right, bottom), across.fraction), down.fraction);
}

// Where each cell's fluid was a step ago, by the midpoint rule, as an offset in cells.
KERNEL(fluid_trace, Flow, 2) {
  const int U = 0, V = 1;
  precise float across = (-0.5f * p.stride) * centre_u(x, y), down = (-0.5f * p.stride) * centre_v(x, y);
  precise float to_right_face = across - 0.5f, to_lower_face = down - 0.5f;
  precise float back_x = -p.stride * bilinear_at(p, map_input(U), spot_across(x, to_right_face), spot_down(y, stored(down)), 1, p.wraps_down);
  precise float back_y = -p.stride * bilinear_at(p, map_input(V), spot_across(x, stored(across)), spot_down(y, to_lower_face), p.wraps_across, 1);
  return two(stored(back_x), stored(back_y));
}

FORMULA float length_of(float x, float y) {
  precise float squared = x * x + y * y;
  return square_root(squared);
}

// Shortens each offset to end before the first obstacle. The path is walked in half cells, so that
// fluid cannot jump over a thin wall.
KERNEL(fluid_stop, Flow, 2) {
  const int BACK_X = 0, BACK_Y = 1, FLUID = 2;
  float far_x = clamped(map_at(BACK_X, x, y), -FARTHEST_OFFSET, FARTHEST_OFFSET), far_y = clamped(map_at(BACK_Y, x, y), -FARTHEST_OFFSET, FARTHEST_OFFSET);
  float whole_way = length_of(far_x, far_y);
  precise float negated_halves = -2.0f * min(whole_way, FARTHEST_AMONG_OBSTACLES);
  int parts = -at_most(floor_to_int(negated_halves), -1);
  precise float part = either(whole_way > FARTHEST_AMONG_OBSTACLES, divided(FARTHEST_AMONG_OBSTACLES, whole_way), 1.0f) * reciprocal(to_float(parts));
  precise float back_x = 0.0f, back_y = 0.0f;
  for (int i = 1; i <= parts && map_at(FLUID, x, y) > 0.0f; i++) {
    precise float next_x = far_x * (part * to_float(i)), next_y = far_y * (part * to_float(i));
    precise float nearest_x = next_x + 0.5f, nearest_y = next_y + 0.5f;
    if (near_cell(map_input(FLUID), spot_across(x, nearest_x).cell, spot_down(y, nearest_y).cell) == 0.0f)
      break;
    back_x = next_x;
    back_y = next_y;
  }
  return two(stored(back_x), stored(back_y));
}

// ---- Advection ----

// Four samples along one axis, and their weights in Lagrange's cubic. Bilinear advection would smear the
// flow like a viscosity.
STRUCT(Taps) {
  int before, first, second, after;
  vec4 weights;
};

FORMULA Taps taps_around(Spot spot, int side, int wraps) {
  float t = spot.fraction;
  precise float inner = t * (t - 1.0f), outer = (t + 1.0f) * (t - 2.0f);
  precise float before = inner * (t - 2.0f) * -0.166666667f, first = outer * (t - 1.0f) * 0.5f;
  precise float second = outer * t * -0.5f, after = inner * (t + 1.0f) * 0.166666667f;
  Taps taps;
  taps.before = cell_within(spot.cell - 1, side, wraps);
  taps.first = cell_within(spot.cell, side, wraps);
  taps.second = cell_within(spot.cell + 1, side, wraps);
  taps.after = cell_within(spot.cell + 2, side, wraps);
  taps.weights = four(before, first, second, after);
  return taps;
}

FORMULA float weigh_taps(Taps taps, vec4 values) {
  precise float sum = (taps.weights.x * values.x + taps.weights.y * values.y) + (taps.weights.z * values.z + taps.weights.w * values.w);
  return sum;
}

// The result stays within the range of the four nearest samples, so advection is stable at any time step.
FORMULA float limited_cubic(Taps across, Taps down, vec4 before, vec4 first, vec4 second, vec4 after) {
  float sum = weigh_taps(down, four(weigh_taps(across, before), weigh_taps(across, first), weigh_taps(across, second), weigh_taps(across, after)));
  float low = min(min(first.y, first.z), min(second.y, second.z)), high = max(max(first.y, first.z), max(second.y, second.z));
  return either(is_nan(sum), sum, stored(clamped(sum, low, high)));
}

#define row_of_taps(tap, row) four(tap(across.before, row), tap(across.first, row), tap(across.second, row), tap(across.after, row))
#define cubic_of(tap) limited_cubic(across, down, row_of_taps(tap, down.before), row_of_taps(tap, down.first), row_of_taps(tap, down.second), row_of_taps(tap, down.after))
#define plain_tap(column, row) read_map(map, column, row)

FORMULA float cubic_at(Flow p, MapInput map, Spot column, Spot row, int wraps_across, int wraps_down) {
  Taps across = taps_around(column, p.width, wraps_across), down = taps_around(row, p.height, wraps_down);
  return cubic_of(plain_tap);
}

KERNEL(fluid_dye, Flow, 1) {
  const int DYE = 0, BACK_X = 1, BACK_Y = 2;
  return cubic_at(p, map_input(DYE), spot_across(x, map_at(BACK_X, x, y)), spot_down(y, map_at(BACK_Y, x, y)), p.wraps_across, p.wraps_down);
}

// An obstacle's own dye must not spread, so a tap in an obstacle reads the nearest cell's dye
// instead.
#define fluid_tap(column, row) either(source_far(FLUID, column, row) > 0.0f, source_far(DYE, column, row), nearest)

KERNEL(fluid_dye_among_obstacles, Flow, 1) {
  const int DYE = 0, BACK_X = 1, BACK_Y = 2, FLUID = 3;
  float back_x = map_at(BACK_X, x, y), back_y = map_at(BACK_Y, x, y);
  precise float nearest_x = back_x + 0.5f, nearest_y = back_y + 0.5f;
  float nearest = near_cell(map_input(DYE), spot_across(x, nearest_x).cell, spot_down(y, nearest_y).cell);
  Taps across = taps_around(spot_across(x, back_x), p.width, p.wraps_across), down = taps_around(spot_down(y, back_y), p.height, p.wraps_down);
  return cubic_of(fluid_tap);
}

// Advects the velocity. A face's offset is the mean of its two cells' offsets.
KERNEL(fluid_advect, Flow, 2) {
  const int U = 0, V = 1, OPEN_RIGHT = 2, OPEN_DOWN = 3, BACK_X = 4, BACK_Y = 5;
  float back_x = map_at(BACK_X, x, y), back_y = map_at(BACK_Y, x, y);
  precise float u = map_at(OPEN_RIGHT, x, y) * cubic_at(p, map_input(U), spot_across(x, mean_of(back_x, map_at(BACK_X, x + 1, y))), spot_down(y, mean_of(back_y, map_at(BACK_Y, x + 1, y))), 1, p.wraps_down);
  precise float v = map_at(OPEN_DOWN, x, y) * cubic_at(p, map_input(V), spot_across(x, mean_of(back_x, map_at(BACK_X, x, y + 1))), spot_down(y, mean_of(back_y, map_at(BACK_Y, x, y + 1))), p.wraps_across, 1);
  return two(stored(u), stored(v));
}

// ---- Vorticity confinement (Fedkiw, Stam and Jensen, "Visual simulation of smoke", 2001) ----

KERNEL(fluid_curl, Flow, 1) {
  const int U = 0, V = 1;
  precise float curl = 0.5f * ((centre_v(column_within(x + 1), y) - centre_v(column_within(x - 1), y)) - (centre_u(x, row_within(y + 1)) - centre_u(x, row_within(y - 1))));
  return stored(curl);
}

// The force on a cell. The curl is clamped, because with a long time step the force would otherwise
// amplify itself without limit.
FORMULA vec4 confinement(Flow p, MapInput curl, int x, int y) {
  precise float across = magnitude(near_cell(curl, x + 1, y)) - magnitude(near_cell(curl, x - 1, y));
  precise float down = magnitude(near_cell(curl, x, y + 1)) - magnitude(near_cell(curl, x, y - 1));
  precise float steepness = length_of(across, down) + 1e-12f;
  precise float strength = p.vorticity * clamped(read_map(curl, x, y), -0.25f, 0.25f) * reciprocal(steepness);
  precise float right = strength * down, below = -strength * across;
  return two(right, below);
}

KERNEL(fluid_confine, Flow, 2) {
  const int U = 0, V = 1, OPEN_RIGHT = 2, OPEN_DOWN = 3, CURL = 4;
  vec4 own = confinement(p, map_input(CURL), x, y);
  precise float u = map_at(U, x, y) + map_at(OPEN_RIGHT, x, y) * (p.dt * mean_of(own.x, confinement(p, map_input(CURL), column_within(x + 1), y).x));
  precise float v = map_at(V, x, y) + map_at(OPEN_DOWN, x, y) * (p.dt * mean_of(own.y, confinement(p, map_input(CURL), x, row_within(y + 1)).y));
  return two(stored(u), stored(v));
}

// ---- Viscosity: backward Euler for the velocity along one axis ----

#define face_at(x, y) either(is_in_picture(p, x, y), map_at(OPEN, x, y), 0.0f)

// Returns the equations, and the part of their leak that is friction with walls. Walls are no-slip.
// A wall across the velocity is one cell away, and a wall along it is half a cell away.
KERNEL(fluid_friction, Flow, 4) {
  const int OPEN = 0;
  float open = map_at(OPEN, x, y), right = face_at(x + 1, y), below = face_at(x, y + 1);
  precise float across = 2.0f - right - face_at(x - 1, y), down = 2.0f - below - face_at(x, y - 1);
  precise float friction = open * (across + down + either(p.axis == 0, down, across));
  precise float leak = friction + open * p.inertia;
  return four(min(open, right), min(open, below), leak, friction);
}

// Returns the right-hand side for the change of velocity, and its yardstick. Inputs 0 to 2 are the equations.
KERNEL(fluid_drag, Flow, 2) {
  const int FRICTION = 3, VELOCITY = 4;
  Cross weights = weights_at(x, y);
  float here = map_at(VELOCITY, x, y), diagonal = diagonal_of(weights, leak_at(x, y));
  precise float force = to_float(2 * to_int(p.axis == 0 && y == 0)) * p.lid - left_side(weights, map_at(FRICTION, x, y), here, cross_at(VELOCITY, x, y));
  precise float size = 0.01f * magnitude(here) * diagonal;
  float right_side = either(diagonal > 0.0f, stored(force), 0.0f);
  return two(right_side, yardstick(right_side, size));
}

KERNEL(fluid_diffuse, Flow, 1) {
  const int VELOCITY = 0, OPEN = 1, CHANGE = 2;
  precise float velocity = map_at(VELOCITY, x, y) + map_at(OPEN, x, y) * map_at(CHANGE, x, y);
  return stored(velocity);
}

// ---- The projection, which starts from the last step's pressure ----

FORMULA float pushed(float velocity, float open, float pressure, float next_pressure) {
  precise float result = velocity - open * (next_pressure - pressure);
  return result;
}

#define pushed_u(x, y) pushed(map_at(U, x, y), map_at(OPEN_RIGHT, x, y), map_at(PRESSURE, x, y), map_at(PRESSURE, (x) + 1, y))
#define pushed_v(x, y) pushed(map_at(V, x, y), map_at(OPEN_DOWN, x, y), map_at(PRESSURE, x, y), map_at(PRESSURE, x, (y) + 1))

// Returns the net inflow that remains after the last step's pressure is applied. The yardstick is
// the net inflow without that pressure.
KERNEL(fluid_inflow, Flow, 2) {
  const int U = 0, V = 1, OPEN_RIGHT = 2, OPEN_DOWN = 3, PRESSURE = 4;
  precise float left = (pushed_u(x - 1, y) - pushed_u(x, y)) + (pushed_v(x, y - 1) - pushed_v(x, y));
  precise float whole = (map_at(U, x - 1, y) - map_at(U, x, y)) + (map_at(V, x, y - 1) - map_at(V, x, y));
  precise float speed = magnitude(map_at(U, x, y)) + magnitude(map_at(V, x, y));
  return two(stored(left), yardstick(whole, speed));
}

// Returns U, V and the pressure. The gradients of the pressure and of its change are subtracted
// separately, since adding the two maps first would round away the last digits of the change.
KERNEL(fluid_project, Flow, 3) {
  const int U = 0, V = 1, OPEN_RIGHT = 2, OPEN_DOWN = 3, PRESSURE = 4, CHANGE = 5;
  float change = map_at(CHANGE, x, y);
  precise float pressure = map_at(PRESSURE, x, y) + change;
  return three(stored(pushed(pushed_u(x, y), map_at(OPEN_RIGHT, x, y), change, map_at(CHANGE, x + 1, y))),
               stored(pushed(pushed_v(x, y), map_at(OPEN_DOWN, x, y), change, map_at(CHANGE, x, y + 1))), stored(pressure));
}

// ---- The picture ----

// The velocity at the cells' centres. Averaging two faces smooths a component along its own axis,
// so it is smoothed along the other axis too. Central differences of the result then have as little
// divergence as the faces have.
KERNEL(fluid_show, Flow, 2) {
  const int U = 0, V = 1, FLUID = 2;
  float u = mean_of(centre_u(x, y), mean_of(centre_u(x, row_within(y - 1)), centre_u(x, row_within(y + 1))));
  float v = mean_of(centre_v(x, y), mean_of(centre_v(column_within(x - 1), y), centre_v(column_within(x + 1), y)));
  precise float scale = p.shown_scale * map_at(FLUID, x, y);
  precise float red = p.shown_zero + scale * u, green = p.shown_zero + scale * v;
  return two(stored(red), stored(green));
}
