// Runs 10,000 small jobs through one context, and prints the time of each and the peak memory.
// scripts/bench uses it to measure what the library adds to a job's kernels.
#include <gpunoise.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum { JOBS = 10000, FIRST_JOBS = 100 };

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static long peak_kilobytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

int main(int count, char **arguments) {
  const char *format = count > 1 ? arguments[1] : "r8";
  gpunoise_context *context = gpunoise_create(NULL);
  const double start = now_ms();
  long first_kilobytes = 0;
  for (int seed = 0; seed < JOBS; seed++) {
    char words[64];
    snprintf(words, sizeof words, "--size 64 --seed %d -o a.%s", seed, format);
    if (gpunoise_run(context, words) != GPUNOISE_OK) {
      fprintf(stderr, "%s\n", gpunoise_error(context));
      gpunoise_destroy(context);
      return 1;
    }
    if (seed == FIRST_JOBS)
      first_kilobytes = peak_kilobytes();
  }
  printf("%.4f ms a job, to %s; %ld kB after %d jobs, and %ld kB after %d\n",
         (now_ms() - start) / JOBS, format, first_kilobytes, FIRST_JOBS, peak_kilobytes(), JOBS);
  gpunoise_destroy(context);
  return 0;
}
