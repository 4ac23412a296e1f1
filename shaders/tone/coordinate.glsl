// The coordinate of each pixel's centre, across or down the picture. Doubles hold every pixel's number
// exactly, so the result does not depend on where a tile starts.

STRUCT(Coordinate) {
  int step_x, step_y;        // One of them is 0.
  int first_high, first_low; // The rectangle starts at high x 2^20 + low.
  int period;                // In pixels, or 0 if the coordinate never repeats.
  float per_pictures;        // 1 / (the period in pictures), or 0 likewise.
  float unit, unit_rest;     // Their sum is 1 over the picture's side.
};

KERNEL(coordinate, Coordinate, 1) {
  precise double unit = to_double(p.unit) + to_double(p.unit_rest);
  int number = p.first_low + x * p.step_x + y * p.step_y;
  precise double periods = (to_double(number) + to_double(0.5f)) * (unit * to_double(p.per_pictures));
  number -= to_int(periods) * p.period;
  precise double share = (to_double(number) + (to_double(p.first_high) * to_double(1048576.0f) + to_double(0.5f))) * unit;
  return to_float(share);
}
