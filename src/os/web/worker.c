// The module runs in a web worker of its own, and its callbacks must run there too.
#include "os/worker.h"

struct Worker {
  char unused;
};

Worker *worker_start(Error *error) {
  static Worker none;
  (void)error;
  return &none;
}

void worker_call(Worker *worker, void (*function)(void *), void (*waiting)(void *),
                 void *argument) {
  (void)worker;
  (void)waiting;
  function(argument);
}

void worker_stop(Worker *worker) {
  (void)worker;
}
