// Puts pictures of one size below each other.

#define MOST_STACKED 8

STRUCT(Stacking) {
  int first_x, first_y; // The rectangle's first pixel.
  int height;           // Of one picture.
};

// An array of samplers takes only constant indices.
#define STACKED(index, rest) (number == (index) ? source(index, i, j) : (rest))

KERNEL(stack, Stacking, 1) {
  int number = (p.first_y + y) / p.height, i = p.first_x + x, j = p.first_y + y - number * p.height;
  return STACKED(0, STACKED(1, STACKED(2, STACKED(3, STACKED(4, STACKED(5, STACKED(6, source(7, i, j))))))));
}
