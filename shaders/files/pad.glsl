// Lays the cells of a grid side by side. They may overlap in the source, and each may be extended to a larger size, by
// repeating the pixels at its edges.

STRUCT(Padding) {
  int side, padded_side;
  int before; // How many of the new pixels come before a cell.
  int stride; // Between the source's cells.
};

STRUCT(Pad) {
  int first_x, first_y;   // The rectangle's first pixel.
  int source_x, source_y; // The pixel that it is a copy of.
  Padding across, down;
};

FORMULA int unpadded(Padding padding, int at) {
  int cell = at / padding.padded_side, within = at - cell * padding.padded_side - padding.before;
  return cell * padding.stride + (within < 0 ? 0 : within < padding.side ? within : padding.side - 1);
}

KERNEL(pad, Pad, 1) {
  return source_far(0, unpadded(p.across, p.first_x + x) - p.source_x, unpadded(p.down, p.first_y + y) - p.source_y);
}
