// One channel of an RGBA texture, as a plane.

STRUCT(Extract) {
  int channel;
  int width, height;    // Of a texture that holds the whole picture; 0 when it holds the rectangle.
  int first_x, first_y; // Where the rectangle starts in that picture.
  int wraps;            // Past its edges, the picture repeats or else clamps.
  int cell_x, cell_y;   // Where the picture lies in an atlas.
};

KERNEL(extract, Extract) {
  ivec2 at = ivec2(x + p.first_x, y + p.first_y), size = ivec2(p.width, p.height);
  if (p.width > 0)
    at = p.wraps != 0 ? at % size : clamp(at, ivec2(0), size - 1);
  return texelFetch(sources[0], origins[0] + ivec2(p.cell_x, p.cell_y) + at, 0)[p.channel];
}
