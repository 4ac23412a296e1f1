// A stable radix sort of 32-bit keys in compute shaders; shaders/tone/lib/sort.glsl has the method.
#pragma once

#include "device/device.h"
#include "device/gl/texture.h"

// The most keys that a device with such buffers sorts at once.
int64_t gl_sort_capacity(int64_t storage_bytes);

// Sorts arrays in memory. `payloads` may be NULL.
bool gl_sort(Gl *gl, uint32_t *keys, uint32_t *payloads, int64_t count, Error *error);

// Writes a picture's values in order, or each one's rank, without leaving the device. `last_key` is
// the greatest value's key.
bool gl_sort_picture(Gl *gl, TextureView source, Rect rect, bool ranks, Texture *target,
                     uint32_t *last_key, Error *error);
