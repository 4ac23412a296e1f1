// What the runs of a watch share. It belongs to the thread that runs them.
#pragma once

#include "io/raster_cache.h"
#include "io/watch_list.h"
#include "window/mailbox.h"

typedef struct {
  WatchList watched;  // Of the latest run.
  RasterCache inputs; // So that an image is decoded again only when it changes.
  Mailbox *mailbox;   // NULL without a window.
  bool uses_stdout;   // The latest run was refused for that.
} Rerun;

// Whether a file has changed or the window has closed, so that nobody wants the latest run's
// results. NULL is allowed.
static inline bool rerun_is_stale(Rerun *rerun) {
  return rerun && (watch_list_has_changed(&rerun->watched) || mailbox_is_closed(rerun->mailbox));
}
