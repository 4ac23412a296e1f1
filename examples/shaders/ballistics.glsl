// A table of shots on the Moon, one to a row: how far each flies in miles, and for how long in seconds.
//
//   gpunoise --size 1x100 --shader ballistics.glsl until=settled -o shots.csv
//
// A finished row is (distance, time, steps, LANDED). The longest flight has 105,048 steps, more than
// llvmpipe allows one pass, so each pass flies part of the way, and keeps (x, y, vy, steps).

uniform float drag = 0.007, gravity = 32.0 / 5280.0 / 6.0, dt = 0.001;

const int STEPS_A_PASS = 20000;
const float LANDED = -1.0;

vec4 kernel(ivec2 pixel) {
  float shot = float(pixel.y);
  vec4 state = STEP == 0 ? vec4(0.0, 0.0, 0.01 + 0.0005 * shot, 0.0) : source(pixel);
  if (state.w == LANDED)
    return state;

  // Drag takes from vx in proportion to the ground covered, so vx need not be kept.
  float x = state.x, y = state.y, vy = state.z, steps = state.w;
  float vx = 0.73 - 0.005 * shot - drag * x / (1.0 - drag * dt);
  for (int i = 0; i < STEPS_A_PASS; i++) {
    vx -= dt * drag * vx;
    vy -= dt * (drag * vy + gravity);
    if (y + dt * vy < 0.0)
      return vec4(x, steps * dt, steps, LANDED);
    x += dt * vx;
    y += dt * vy;
    steps += 1.0;
  }
  return vec4(x, y, vy, steps);
}
