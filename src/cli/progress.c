#include "cli/progress.h"

#include <math.h>
#include <stdio.h>

#include "os/clock.h"
#include "os/process.h"
#include "os/thread.h"

enum { DELAY_MS = 1000, INTERVAL_MS = 100, BAR_WIDTH = 30, LINE_WIDTH = 60 };

// Global, because a process has one terminal, and the signal thread clears the bar too.
static Lock lock = NEW_LOCK;
static bool is_shown, has_ended;

Progress progress_start(bool quiet) {
  return (Progress){.wanted = !quiet && stream_is_terminal(stderr), .start_ms = clock_ms()};
}

// Writes the line in one call. fprintf writes single characters on Windows, which would flicker.
static void draw(const char *text) {
  char line[4 * LINE_WIDTH];
  snprintf(line, sizeof line, "\r%-*s%s", LINE_WIDTH, text, *text ? "" : "\r");
  lock_acquire(&lock);
  if (*text ? !has_ended : is_shown)
    fputs(line, stderr);
  is_shown = *text && !has_ended;
  lock_release(&lock);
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
  draw(line);
  progress->drawn_ms = now;
}

void progress_clear(void) {
  draw("");
}

void progress_end(void) {
  lock_acquire(&lock);
  has_ended = true;
  lock_release(&lock);
  draw("");
}
