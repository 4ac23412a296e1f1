// A progress bar on stderr, for work that lasts over a second on a terminal.
#pragma once

#include <stdbool.h>

typedef struct {
  bool wanted, shown;
  double start_ms, drawn_ms;
} Progress;

Progress progress_start(bool quiet);
void progress_show(Progress *progress, double fraction);

// Call before printing anything else. The bar returns with the next progress_show.
void progress_clear(Progress *progress);
