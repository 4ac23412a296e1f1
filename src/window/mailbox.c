#include "window/mailbox.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- Frame sets ----

static Line label_text(const JobLabel *label) {
  Line text = {0};
  if (!label)
    return text;
  if (label->line)
    line_add(&text, "line %d, ", label->line);
  if (label->swept)
    line_add(&text, "%s, ", parameter_values(label->swept).text);
  line_add(&text, "seed %" PRId64, label->seed);
  return text;
}

static bool add_frames(FrameSet *set, const Run *run, FrameLimits limits, Error *error) {
  const Graph *graph = run->graph;
  set->frames = arena_alloc(&set->arena, (size_t)graph->output_count + 1, sizeof *set->frames);
  set->names = arena_alloc(&set->arena, (size_t)graph->output_count + 1, sizeof *set->names);
  if (!set->frames || !set->names)
    return fail_memory(error);
  set->count = graph->output_count;
  for (const Output *output = graph->outputs; output; output = output->next) {
    if (output->sink != SINK_WINDOW)
      continue;
    if (output->is_final)
      set->final = output->index;
    if (output->lit_part) {
      set->lit[output->lit_part] = &set->frames[output->index];
      set->relief = output->relief;
    }
    set->names[output->index] = arena_string(&set->arena, output->path);
    if (!set->names[output->index])
      return fail_memory(error);
    if (!frame_allocate(&set->frames[output->index], &graph->picture, output, limits, error))
      return false;
    if (run_section_count(run) < section_count(&graph->picture)) // Other shards render the rest.
      frame_clear(&set->frames[output->index]);
  }
  if (set->lit[LIT_ALBEDO])
    set->names[set->final = set->count++] = "lit material";
  return true;
}

static void frame_set_free(FrameSet *set) {
  if (!set)
    return;
  for (int i = 0; i < set->count; i++)
    frame_free(&set->frames[i]);
  arena_free(&set->arena);
  free(set);
}

static void *begin_job(void *self, Run *run, const JobLabel *label, int64_t jobs, Error *error) {
  const Mailbox *mailbox = self;
  int shown = 0;
  for (const Output *output = run->graph->outputs; output; output = output->next)
    shown += output->sink == SINK_WINDOW;
  const FrameLimits limits = {window_max_side(mailbox->window),
                              mailbox->budget / jobs / larger(shown, 1)};
  FrameSet *set = calloc(1, sizeof *set);
  if (set)
    set->label = arena_string(&set->arena, label_text(label).text);
  if (set && set->label ? add_frames(set, run, limits, error) : fail_memory(error)) {
    run->frames = set->frames;
    return set;
  }
  frame_set_free(set);
  return NULL;
}

// ---- The mailbox ----

static void end_change(Mailbox *mailbox) {
  lock_release(&mailbox->lock);
  window_wake(mailbox->window);
}

// Only a job that has succeeded replaces what the window shows.
static bool end_job(void *self, void *begun, const Run *run, int job, Error *error) {
  Mailbox *mailbox = self;
  FrameSet *set = begun;
  if (run->failed || run->stopped) {
    frame_set_free(set);
    return true;
  }
  lock_acquire(&mailbox->lock);
  bool good = true;
  while (good && mailbox_jobs(mailbox) <= job)
    good = buffer_append(&mailbox->sets, &(FrameSet *){NULL}, sizeof(FrameSet *), error);
  FrameSet *unwanted = set;
  if (good) {
    FrameSet **place = (FrameSet **)mailbox->sets.data + job;
    unwanted = *place;
    *place = set;
    set->serial = ++mailbox->serials;
  }
  end_change(mailbox);
  frame_set_free(unwanted);
  return good;
}

static void drop_frame_sets(Mailbox *mailbox, int kept) {
  for (; mailbox_jobs(mailbox) > kept; mailbox->sets.size -= sizeof(FrameSet *))
    frame_set_free(((FrameSet **)mailbox->sets.data)[mailbox_jobs(mailbox) - 1]);
}

// Drops the frames of jobs numbered `jobs` and above, which the command no longer has.
static void drop_later_jobs(void *self, int jobs) {
  Mailbox *mailbox = self;
  lock_acquire(&mailbox->lock);
  drop_frame_sets(mailbox, jobs);
  end_change(mailbox);
}

Viewer mailbox_viewer(Mailbox *mailbox) {
  return (Viewer){begin_job, end_job, drop_later_jobs, mailbox};
}

void mailbox_set_status(Mailbox *mailbox, const char *status) {
  if (!mailbox)
    return;
  lock_acquire(&mailbox->lock);
  mailbox->status = (Line){0};
  line_add(&mailbox->status, "%.*s", (int)strcspn(status, "\n"), status);
  end_change(mailbox);
}

void mailbox_free(Mailbox *mailbox) {
  drop_frame_sets(mailbox, 0);
  buffer_free(&mailbox->sets);
}
