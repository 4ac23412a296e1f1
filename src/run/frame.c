#include "run/frame.h"

#include <string.h>

// The window uploads one slice, and makes mipmaps of it. This limit is 4096x4096 RGBA floats.
#define MAX_SLICE_BYTES 0x1p28

static double slice_bytes(const Frame *frame) {
  return size_area(frame->size) * frame->channels * sizeof(float);
}

static size_t frame_bytes(const Frame *frame) {
  return (size_t)slice_bytes(frame) * (size_t)frame->slices;
}

static bool fits(const Frame *frame, FrameLimits limits) {
  return larger(frame->size.width, frame->size.height) <= limits.side &&
         slice_bytes(frame) <= MAX_SLICE_BYTES &&
         slice_bytes(frame) * (double)frame->slices <= (double)limits.bytes;
}

bool frame_allocate(Frame *frame, const Picture *picture, const Output *output, FrameLimits limits,
                    Error *error) {
  const Rect region = output->region;
  *frame = (Frame){region, picture->slices, output->image.channels, output->premultiplied};
  do {
    frame->spacing++;
    frame->size =
        (Size){divide_up(region.width, frame->spacing), divide_up(region.height, frame->spacing)};
  } while (!fits(frame, limits) && size_area(frame->size) > 1);
  return memory_reserve(&frame->memory, frame_bytes(frame), error);
}

void frame_clear(Frame *frame) {
  memset(frame->memory.data, 0, frame_bytes(frame));
}

void frame_free(Frame *frame) {
  memory_free(&frame->memory);
}

void frame_store_row(Frame *frame, Rect row, int64_t slice, const float *pixels) {
  const int64_t spacing = frame->spacing;
  const int64_t left = row.x - frame->region.x, y = row.y - frame->region.y;
  const size_t pixel_bytes = (size_t)frame->channels * sizeof(float);
  if (spacing == 1) {
    memcpy(frame_pixel(frame, left, y, slice), pixels, (size_t)row.width * pixel_bytes);
    return;
  }
  if (y % spacing != 0)
    return;
  for (int64_t x = round_up(left, spacing); x < left + row.width; x += spacing)
    memcpy(frame_pixel(frame, x / spacing, y / spacing, slice),
           pixels + (x - left) * frame->channels, pixel_bytes);
}
