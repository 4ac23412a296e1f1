// A stable radix sort of 32-bit keys in compute shaders; shaders/tone/lib/sort.glsl has the method.
#pragma once

#include "device/gl/gl.h"

// Sorts arrays in memory. `payloads` may be NULL.
bool gl_sort(Gl *gl, uint32_t *keys, uint32_t *payloads, int64_t count, Error *error);
