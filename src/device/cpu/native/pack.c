// Interleaves its sources, which are channels, into the samples of a file.
#include "device/cpu/glsl.h"

#include "lib/sample.glsl"

FORMULA void pack_rows(const Work from, int channels, int depth) {
  for (int y = 0; y < from.height; y++) {
    const ptrdiff_t row = y * from.target_stride;
    INDEPENDENT
    for (ptrdiff_t x = 0; x < from.width; x++) {
      for (int channel = 0; channel < channels; channel++) {
        const float value = source(channel, x, y);
        const ptrdiff_t at = row + x * channels + channel;
        if (depth == 8)
          ((uint8_t *)from.targets[0])[at] = (uint8_t)quantize(value, 255.0f);
        else if (depth == 16)
          ((uint16_t *)from.targets[0])[at] = (uint16_t)quantize(value, 65535.0f);
        else
          ((float *)from.targets[0])[at] = canonical(value);
      }
    }
  }
}

FORMULA void pack_channels(const Work *work, int channels, int depth) {
  if (channels == 1)
    pack_rows(*work, 1, depth);
  else if (channels == 3)
    pack_rows(*work, 3, depth);
  else
    pack_rows(*work, 4, depth);
}

// The constants give each combination a loop of its own.
NATIVE_KERNEL(pack) {
  const Pack *pack = work->params;
  if (pack->depth == 8)
    pack_channels(work, pack->channels, 8);
  else if (pack->depth == 16)
    pack_channels(work, pack->channels, 16);
  else
    pack_channels(work, pack->channels, 32);
}
