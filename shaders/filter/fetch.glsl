// Copies pixels of source 0, by their column and row.

STRUCT(Fetch) {
  int first_x, first_y; // The rectangle's first pixel.
};

// Sources 1 and 2 give the column and the row.
KERNEL(fetch, Fetch, 1) {
  int i = p.first_x + x, j = p.first_y + y;
  return source_far(0, to_int(source(1, i, j)), to_int(source(2, i, j)));
}

KERNEL(fetch_own, Fetch, 1) {
  return source(0, p.first_x + x, p.first_y + y);
}
