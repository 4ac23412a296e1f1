#include "device/cpu/device.h"

#include <assert.h>
#include <string.h>

#include "device/cpu/sort.h"

// The first pixel of each row of a map starts a cache line.
static void *allocate(const Device *device, BufferShape shape, Error *error) {
  assert(shape.channels == 1);
  const Size size = shape.size, margin = shape.margin;
  const int64_t left = round_up(margin.width, LINE_FLOATS);
  const int64_t stride = left > 0 ? padded_stride(left + size.width + margin.width) : shape.stride;
  Block *block = store_take(device->context,
                            (size_t)(stride * (size.height + 2 * margin.height)) * sizeof(float),
                            device->worker, error);
  if (!block)
    return NULL;
  block->pixels += (size_t)(margin.height * stride + left) * sizeof(float);
  block->stride = stride;
  block->size = size;
  block->margin = margin;
  return block;
}

static void release(const Device *device, void *buffer) {
  store_give_back(device->context, buffer);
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

static int64_t bytes_held(const void *buffer) {
  return (int64_t)((const Block *)buffer)->memory.capacity;
}

const DeviceFunctions cpu_functions = {
    .allocate = allocate,
    .release = release,
    .upload = upload,
    .copy = copy,
    .read = read_block,
    .run = cpu_run_stage,
    .reduce = cpu_reduce,
    .sort = cpu_sort,
    .label = cpu_label,
    .set_budget = set_budget,
    .bytes_held = bytes_held,
};
