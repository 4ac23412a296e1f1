// For compute shaders that run several passes over a tile with a halo around it.
#ifndef HALO_GLSL
#define HALO_GLSL

// Wraps a coordinate that is at most `halo` before the map, or anywhere after it. Past a closed edge lies
// the map's mirror image, which a symmetric kernel changes just as it changes the map.
int halo_place(int at, int side, bool wraps, int halo) {
  if (uint(at) < uint(side)) // A remainder is slow.
    return at;
  int period = wraps ? side : 2 * side, place = (at + halo * period) % period;
  return min(place, 2 * side - 1 - place);
}

#endif
