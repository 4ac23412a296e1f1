// Lays planes out as a file wants them, in one channel that is as many times wider. RGB textures
// cannot be rendered to, and this keeps readback a plain copy for any channel count.

STRUCT(Interleave) {
  int channels;
};

KERNEL(interleave, Interleave) {
  if (p.channels == 0) // An empty cell of an atlas.
    return 0.0f;
  int column = x / p.channels, channel = x - column * p.channels;
  return channel == 0   ? source(0, column, y)
         : channel == 1 ? source(1, column, y)
         : channel == 2 ? source(2, column, y)
                        : source(3, column, y);
}
