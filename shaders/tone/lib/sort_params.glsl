// The parameters and work group sizes of the radix sort. C includes this file too.

#define SORT_THREADS 256 // One thread for each value of a digit.
#define SORT_ROUNDS 12   // Keys for each thread. On an H200 it beats 8, 16 and 24.
#define SORT_BLOCK (SORT_THREADS * SORT_ROUNDS)

STRUCT(Sort) {
  uint count, blocks, shift;
  int width;                     // The width of the picture being sorted.
  uint share_upper, share_lower; // For mean_rank.
};
