#include "cli/progress.h"

#include <math.h>
#include <stdio.h>

#include "os/clock.h"
#include "os/process.h"

enum { DELAY_MS = 1000, INTERVAL_MS = 100, BAR_WIDTH = 30, LINE_WIDTH = 60 };

Progress progress_start(bool quiet) {
  return (Progress){.wanted = !quiet && stream_is_terminal(stderr), .start_ms = clock_ms()};
}

// A console on Windows would flicker if it got the letters one by one, as fprintf gives them.
static void draw(const char *text, const char *after) {
  char line[4 * LINE_WIDTH];
  snprintf(line, sizeof line, "\r%-*s%s", LINE_WIDTH, text, after);
  fputs(line, stderr);
}

void progress_show(Progress *progress, double fraction) {
  const double now = progress->wanted ? clock_ms() : 0, elapsed = now - progress->start_ms;
  if (elapsed < DELAY_MS || now - progress->drawn_ms < INTERVAL_MS ||
      !(fraction > 0 && fraction < 1))
    return;
  const long seconds = lround(ceil(fmin(elapsed / 1000 * (1 - fraction) / fraction, 1e9)));
  char bar[BAR_WIDTH + 1] = "", line[2 * LINE_WIDTH];
  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '-';
  snprintf(line, sizeof line, "[%s] %2d%%  %ld:%02ld:%02ld left", bar, (int)(fraction * 100),
           seconds / 3600, seconds / 60 % 60, seconds % 60);
  draw(line, "");
  progress->drawn_ms = now;
  progress->shown = true;
}

void progress_clear(Progress *progress) {
  if (progress->shown)
    draw("", "\r");
  progress->shown = false;
}
