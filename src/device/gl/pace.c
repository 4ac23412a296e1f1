// Desktop drivers reset a GPU that one submission keeps busy for long: Windows after 2 s, and
// Intel's driver after as little as 0.64 s. So this file measures each program's speed. Short
// passes are queued until they add up to one submission. A long pass is split into portions, and
// the measured time of each portion sets the size of the next.
#include <math.h>

#include "device/gl/internal.h"
#include "os/clock.h"

#include "lib/group.glsl"

// The target time of a submission. It is safe even if a portion takes a few times its estimate.
#define SUBMISSION_MS 25.0
// Until a program is measured, the GPU is assumed to be as slow as two CPU cores.
#define FIRST_MS_PER_COST 0.5e-6
// A program is timed again after this much work. Each timing costs one wait.
#define UNTIMED_MS 200.0

enum {
  // A portion is at most this many times larger than the one before, because a short timing is
  // unreliable.
  MAX_GROWTH = 4,
  // The smallest portion. A smaller one would leave most of a GPU idle, and end no sooner.
  MIN_PIXELS = 1 << 15,
  // A pass is divided into this many segments, and each portion runs an equal part of every
  // segment. The cost varies over a picture, so this makes a portion's time typical of the whole.
  SEGMENTS = 8,
};

// ---- Parts of a pass ----

static void run_whole(const Pass *pass) {
  if (pass->program->compute)
    glDispatchCompute((GLuint)pass->groups.width, (GLuint)pass->groups.height, 1);
  else
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// Runs a rectangle of the pass. `part` is measured in work groups.
static void run_rect(const GlProgram *program, Rect part) {
  if (program->compute) {
    const GLint first_group = glGetUniformLocation(program->name, "gn_first_group");
    glUniform2i(first_group, (GLint)part.x, (GLint)part.y);
    glDispatchCompute((GLuint)part.width, (GLuint)part.height, 1);
    glUniform2i(first_group, 0, 0);
  } else {
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)part.x * GN_GROUP, (GLint)part.y * GN_GROUP, (GLsizei)part.width * GN_GROUP,
              (GLsizei)part.height * GN_GROUP);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_SCISSOR_TEST);
  }
}

// Runs the work groups from `first` to `end` - 1, which are numbered row by row.
static void run_groups(const Pass *pass, int64_t first, int64_t end) {
  const int64_t columns = pass->groups.width;
  while (first < end) {
    const int64_t x = first % columns, width = smaller(columns - x, end - first);
    const Rect part = {x, first / columns, width, width == columns ? (end - first) / columns : 1};
    run_rect(pass->program, part);
    first += part.width * part.height;
  }
}

// The pass is split into segments of `length` groups, of which the last may be shorter. This runs
// groups `first` to `end` - 1 of every segment.
static void run_portion(const Pass *pass, int64_t length, int64_t first, int64_t end) {
  if (end - first == length) {
    run_whole(pass);
    return;
  }
  const int64_t all = pass->groups.width * pass->groups.height;
  for (int64_t start = 0; start < all; start += length)
    run_groups(pass, start + first, smaller(start + end, all));
}

// ---- Timing ----

// Runs the pass in timed portions. `done` and `count` are numbers of groups within one segment.
static void run_timed(Gl *gl, const Pass *pass, double estimated_ms) {
  const int64_t length = divide_up(pass->groups.width * pass->groups.height, SEGMENTS);
  const double least = ceil((double)length * MIN_PIXELS / size_area(pass->size));
  double ms_per_group = estimated_ms / (double)length, total_ms = 0;
  gl_drain(gl);
  for (int64_t done = 0, count = 0; done < length && !gl_was_reset(gl); done += count) {
    count = (int64_t)fmin(fmax(SUBMISSION_MS / ms_per_group, least), (double)(length - done));
    const double start_ms = clock_ms();
    run_portion(pass, length, done, done + count);
    gl_drain(gl);
    const double ms = clock_ms() - start_ms;
    ms_per_group = fmax(ms, SUBMISSION_MS / MAX_GROWTH) / (double)count;
    total_ms += ms;
    const ProgressHook progress = pass->progress;
    if (progress.tell && !progress.tell(progress.context, (double)(done + count) / (double)length))
      return;
  }
  *pass->pace = (Pace){.ms_per_cost = total_ms / pass->cost};
}

// A software renderer has no watchdog to reset it, so its passes are split only to report progress.
void gl_submit(Gl *gl, Pass pass) {
  Pace *pace = pass.pace;
  const double ms = pass.cost * (pace->ms_per_cost > 0 ? pace->ms_per_cost : FIRST_MS_PER_COST);
  pace->untimed_ms += ms;
  const bool may_split = !gl->info.software || pass.progress.tell;
  if (may_split && (ms > SUBMISSION_MS || pace->untimed_ms > UNTIMED_MS)) {
    run_timed(gl, &pass, ms);
    return;
  }
  if (gl->queued_ms + ms > SUBMISSION_MS)
    gl_flush(gl);
  gl->queued_ms += ms;
  run_whole(&pass);
}
