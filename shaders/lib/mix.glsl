// A lerp that flushes denormals, because the values of an image may be tiny.
#ifndef MIX_GLSL
#define MIX_GLSL

FORMULA float mix_values(float from, float to, float t) {
  precise float value = flushed(from + flushed(flushed(to - from) * t));
  return value;
}

#endif
