// The tuned version of sums_collect. A single work group computes all the remaining levels, which saves their
// dispatches. The first of those levels must have at most SUMS_THREADS pixels.
#include "engine/lib/sums.glsl"
#include "lib/store.glsl"

PARAMS(Folding)

layout(local_size_x = SUMS_THREADS) in;

shared vec4 level[SUMS_THREADS];

#define terms_at(x, y) vec4(source_far(0, x, y), source_far(1, x, y), source_far(2, x, y), source_far(3, x, y))
#define level_at(x, y) level[(y) * stride + (x)]
#define FOLD(read)                                                                                     \
  {                                                                                                    \
    ivec2 next = ivec2(folded_side(size.x), folded_side(size.y));                                      \
    if (all(lessThan(pixel, next))) {                                                                    \
      vec4 sums = vec4(0.0);                                                                           \
      for (int i = 0; i < SUMS_FOLD * SUMS_FOLD; i++) {                                                \
        ivec2 wanted = pixel + ivec2(i % SUMS_FOLD, i / SUMS_FOLD) * next, at = min(wanted, size - 1);   \
        sums = add_terms(sums, read(at.x, at.y), at == wanted);                                        \
      }                                                                                                \
      level[thread] = sums;                                                                            \
    }                                                                                                  \
    size = next;                                                                                       \
    barrier();                                                                                         \
  }

void main() {
  int thread = int(gl_LocalInvocationIndex), stride = folded_side(p.width);
  ivec2 pixel = ivec2(thread % stride, thread / stride), size = ivec2(p.width, p.height);
  FOLD(terms_at)
  // Each level can overwrite the last, because a thread reads only its own slot and slots that are not
  // written.
  while (size.x * size.y > 1)
    FOLD(level_at)
  if (thread < 4)
    store(ivec2(thread, 0), level[0][thread]);
}
