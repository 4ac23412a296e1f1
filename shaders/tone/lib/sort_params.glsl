// What the kernels of the radix sort are told, and the shape of their work. C includes this too.

#define SORT_THREADS 256 // And as many digits.
#define SORT_ROUNDS 12   // Keys for each thread. On an H200 it beats 8, 16 and 24.
#define SORT_BLOCK (SORT_THREADS * SORT_ROUNDS)

STRUCT(Sort) {
  uint count, blocks, shift;
  int width;    // Of the picture that the keys are pixels of.
  double share; // For mean_rank.
};
