// Copies a rectangle of 8-bit or 16-bit samples into a buffer on the GPU. glReadPixels could do the
// same, but takes fifty times as long on a card with few raster units.
#include "files/lib/bytes.glsl"
#include "files/lib/png.glsl"

layout(local_size_x = STAGING_THREADS) in;
PARAMS(Staging)

layout(std430, binding = 0) buffer Samples { uint samples[]; };
layout(binding = 0) uniform usampler2D tile;

// A thread fills one word, which may also hold bytes of another row or tile.
void main() {
  int row_start = p.offset + int(gl_WorkGroupID.y) * p.stride;
  int index = row_start / 4 + int(gl_GlobalInvocationID.x), first = 4 * index - row_start;
  uint word = 0u, own = byte_mask(p.width * p.sample_bytes - first) & ~byte_mask(-first);
  for (int byte = 0; p.blank == 0 && byte < 4; byte += p.sample_bytes) {
    int x = clamp((first + byte) >> (p.sample_bytes - 1), 0, p.width - 1);
    word |= texelFetch(tile, ivec2(x, p.first_row + int(gl_WorkGroupID.y)), 0).r << (8 * byte);
  }
  if (own == ~0u) {
    samples[index] = word;
  } else if (own != 0u) {
    atomicAnd(samples[index], ~own);
    atomicOr(samples[index], word & own);
  }
}
