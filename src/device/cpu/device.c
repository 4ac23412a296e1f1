#include "device/cpu/device.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "device/cpu/sort.h"

// An algorithm reuses its own maps, so maps bypass the store, and releasing one frees its memory at
// once.
static Block *allocate_map(Size size, Size margin, Error *error) {
  Block *block = calloc(1, sizeof *block);
  if (!block) {
    (void)fail_memory(error);
    return NULL;
  }
  // The first pixel of each row starts a cache line.
  const int64_t left = round_up(margin.width, LINE_FLOATS);
  const int64_t stride = padded_stride(left + size.width + margin.width);
  const int64_t floats = stride * (size.height + 2 * margin.height);
  if (!memory_reserve(&block->memory, (size_t)floats * sizeof(float), error)) {
    free(block);
    return NULL;
  }
  block->pixels = block->memory.data + (size_t)(margin.height * stride + left) * sizeof(float);
  block->stride = stride;
  block->size = size;
  block->margin = margin;
  return block;
}

static void *allocate(const Device *device, BufferShape shape, Error *error) {
  assert(shape.channels == 1);
  if (shape.margin.width > 0)
    return allocate_map(shape.size, shape.margin, error);
  return store_take(device->context, shape.stride, shape.size.height, device->worker, error);
}

static void release(const Device *device, void *buffer) {
  Block *block = buffer;
  if (block->margin.width == 0) {
    store_give_back(device->context, block);
    return;
  }
  memory_free(&block->memory);
  free(block);
}

static void copy_rows(const float *from, int64_t from_stride, float *to, int64_t to_stride,
                      Size size) {
  for (int64_t y = 0; y < size.height; y++)
    memcpy(to + y * to_stride, from + y * from_stride, (size_t)size.width * sizeof(float));
}

static void write_block(const float *from, int64_t stride, View to, Size size) {
  Block *block = to.buffer;
  copy_rows(from, stride, block_at(block, to.x, to.y), block->stride, size);
  if (block->margin.width > 0) // Several threads may be writing to a block that is not a map.
    block->filled = (Size){0};
}

static void upload(const float *from, int64_t stride, void *buffer, Size size) {
  write_block(from, stride, (View){buffer}, size);
}

static void copy(const Device *device, View from, View to, Size size) {
  (void)device;
  const Block *block = from.buffer;
  write_block(block_at(block, from.x, from.y), block->stride, to, size);
}

static bool read_block(const Device *device, View from, float *to, int64_t stride, Size size,
                       Error *error) {
  (void)device;
  (void)error;
  const Block *block = from.buffer;
  copy_rows(block_at(block, from.x, from.y), block->stride, to, stride, size);
  return true;
}

static void set_budget(const Device *device, int64_t bytes) {
  Store *store = device->context;
  lock_acquire(&store->lock);
  store->budget = bytes;
  lock_release(&store->lock);
}

const DeviceFunctions cpu_functions = {allocate,      release,    upload,   copy,      read_block,
                                       cpu_run_stage, cpu_reduce, cpu_sort, set_budget};
