// Holds the last good pictures of each job, which the job thread hands to the window's thread.
#pragma once

#include "api/context.h"
#include "device/gl/window.h"
#include "os/thread.h"
#include "run/frame.h"

// The frames of one job.
typedef struct {
  Frame *frames;      // Indexed by output. An output that is not shown has an empty frame,
  const char **names; // and a NULL name.
  int count, final;   // `final` is the index of the final image.
  // If that is a material, it is the last of the `count`, and has no frame of its own but these.
  const Frame *lit[LIT_PARTS];
  double relief;
  const char *label; // Identifies the job in the window's title.
  int64_t serial;    // Unique among all the sets that the mailbox has held.
  Arena arena;
} FrameSet;

// Set the first three fields, and zero the rest.
typedef struct {
  Lock lock;
  GlWindow *window; // Each change wakes the window.
  int64_t budget;   // Bytes, for the sets of all jobs.
  _Atomic bool closed;

  // The lock guards these.
  Buffer sets; // Of FrameSet *, by job; NULL for a job that has never succeeded.
  int64_t serials;
  Line status;
} Mailbox;

// Returns the callbacks by which a context hands its pictures to the mailbox.
Viewer mailbox_viewer(Mailbox *mailbox);

// Shows the first line of `status` in the window's title. The mailbox may be NULL.
void mailbox_set_status(Mailbox *mailbox, const char *status);
void mailbox_free(Mailbox *mailbox);

static inline bool mailbox_is_closed(const Mailbox *mailbox) {
  return mailbox && mailbox->closed;
}

// For these two, hold the lock.
static inline int mailbox_jobs(const Mailbox *mailbox) {
  return (int)(mailbox->sets.size / sizeof(FrameSet *));
}

static inline const FrameSet *mailbox_frame_set(const Mailbox *mailbox, int job) {
  return job < mailbox_jobs(mailbox) ? ((FrameSet *const *)mailbox->sets.data)[job] : NULL;
}
