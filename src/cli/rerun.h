// What the runs of a watch share. It belongs to the thread that runs them.
#pragma once

#include "cli/gallery.h"
#include "io/raster_cache.h"
#include "io/sources.h"

typedef struct {
  Sources sources;    // Of the latest run.
  RasterCache inputs; // So that an image is decoded again only when it changes.
  Gallery *gallery;   // NULL without a window.
  bool uses_stdout;   // The latest run was refused for that.
} Rerun;

// Whether a file has changed or the window has closed, so that nobody wants the latest run's
// results. NULL is allowed.
static inline bool rerun_is_stale(Rerun *rerun) {
  return rerun && (sources_have_changed(&rerun->sources) || gallery_is_closed(rerun->gallery));
}
