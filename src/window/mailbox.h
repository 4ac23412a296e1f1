// The last good pictures of each job, which the thread that runs jobs hands to the window's.
#pragma once

#include "api/context.h"
#include "device/gl/window.h"
#include "os/thread.h"
#include "run/frame.h"

// The frames of one job.
typedef struct {
  Frame *frames;      // By the index of an output. Those that are not shown are empty.
  const char **names; // Likewise, and NULL for those.
  int count, final;
  const char *label; // Tells it from other jobs.
  int64_t serial;    // Tells it from all that the mailbox has had.
  Arena arena;
} FrameSet;

// Set the first three, and zero the rest.
typedef struct {
  Lock lock;
  GlWindow *window; // It is woken by each change.
  int64_t budget;   // Bytes, for the sets of all jobs.
  _Atomic bool closed;

  // The lock guards these.
  Buffer sets; // Of FrameSet *, by job; NULL for one that has never succeeded.
  int64_t serials;
  Line status;
} Mailbox;

// What a context needs in order to hand its pictures to the mailbox.
Viewer mailbox_viewer(Mailbox *mailbox);

// For the title, which gets its first line. NULL is allowed for the mailbox.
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
