// A progress bar on stderr, for work that lasts over a second on a terminal.
#pragma once

#include <stdbool.h>

typedef struct {
  bool wanted;
  double start_ms, drawn_ms;
} Progress;

Progress progress_start(bool quiet);
void progress_show(Progress *progress, double fraction);

// Call before printing anything else. The bar returns with the next progress_show.
void progress_clear(void);

// Clears the bar permanently, when the process ends. Any thread may call this.
void progress_end(void);
