#include "os/processor.h"

// The page gives each context its number of threads, because it must start them beforehand.
int processor_count(void) {
  return 1;
}

bool processor_may_have_gpu(void) {
  return false;
}
