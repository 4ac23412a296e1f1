// The last good pictures of each job, which the thread that runs jobs hands to the window's.
#pragma once

#include "cli/report.h"
#include "gl/window.h"
#include "os/thread.h"
#include "run/frame.h"

// The frames of one job.
typedef struct {
  Frame *frames;      // By the index of an output. Those that are not shown are empty.
  const char **names; // Likewise, and NULL for those.
  int count, final;
  const char *label; // Tells it from other jobs.
  int64_t serial;    // Tells it from all that the gallery has had.
  Arena arena;
} Album;

// Set the first three, and zero the rest.
typedef struct {
  Lock lock;
  GlWindow *window; // It is woken by each change.
  int64_t budget;   // Bytes, for the albums of all jobs.
  _Atomic bool closed;

  // The lock guards these.
  Buffer albums; // Of Album *, by job; NULL for one that has never succeeded.
  int64_t serials;
  Line status;
} Gallery;

// For a job among that many. `label` may be NULL. NULL on failure.
Album *album_create(const Gallery *gallery, const Graph *graph, const JobLabel *label, int64_t jobs,
                    Error *error);
void album_clear(Album *album);
void album_free(Album *album); // NULL is allowed.

// Takes the album over, even on failure, in place of that job's last.
bool gallery_put(Gallery *gallery, int job, Album *album, Error *error);

void gallery_truncate(Gallery *gallery, int jobs);
void gallery_set_status(Gallery *gallery, const char *status); // NULL is allowed for the gallery.
void gallery_free(Gallery *gallery);

static inline bool gallery_is_closed(const Gallery *gallery) {
  return gallery && gallery->closed;
}

// For these two, hold the lock.
static inline int gallery_jobs(const Gallery *gallery) {
  return (int)(gallery->albums.size / sizeof(Album *));
}

static inline const Album *gallery_album(const Gallery *gallery, int job) {
  return job < gallery_jobs(gallery) ? ((Album *const *)gallery->albums.data)[job] : NULL;
}
