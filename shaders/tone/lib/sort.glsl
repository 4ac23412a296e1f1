// Code shared by the kernels of the radix sort. Each pass sorts stably by one byte of the key: it counts each
// block's digits, scans the counts, and scatters. No work group ever waits for another.
#ifndef SORT_GLSL
#define SORT_GLSL

#include "tone/lib/sort_params.glsl"

#define THREADS SORT_THREADS
#define ROUNDS SORT_ROUNDS
#define BLOCK SORT_BLOCK

layout(local_size_x = THREADS) in;

PARAMS(Sort)

layout(std430, binding = 0) buffer Keys { uint keys[]; };
layout(std430, binding = 1) buffer Payloads { uint payloads[]; };
layout(std430, binding = 2) buffer NextKeys { uint next_keys[]; };
layout(std430, binding = 3) buffer NextPayloads { uint next_payloads[]; };
// For each digit, a count for each block; then each digit's total.
layout(std430, binding = 4) buffer Counts { uint counts[]; };

uint digit_of(uint key) {
  return key >> p.shift & 255u;
}

ivec2 pixel_of(uint index) {
  return ivec2(index % uint(p.width), index / uint(p.width));
}

#define SCAN_RUN 16u
#include "lib/scan.glsl"

#endif
