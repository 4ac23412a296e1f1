#include "cli/gallery.h"

#include <inttypes.h>
#include <string.h>

// ---- Albums ----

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

static bool add_frames(Album *album, const Graph *graph, FrameLimits limits, Error *error) {
  for (const Output *output = graph->outputs; output; output = output->next) {
    if (!output->is_shown)
      continue;
    if (output->is_final)
      album->final = output->index;
    album->names[output->index] = output->encoding.format == &format_shown
                                      ? "final image"
                                      : arena_string(&album->arena, output->path);
    if (!album->names[output->index])
      return fail_memory(error);
    if (!frame_allocate(&album->frames[output->index], &graph->picture, output, limits, error))
      return false;
  }
  return true;
}

Album *album_create(const Gallery *gallery, const Graph *graph, const JobLabel *label, int64_t jobs,
                    Error *error) {
  const int count = graph->output_count;
  Arena arena = {0};
  Album *album = arena_alloc(&arena, 1, sizeof *album);
  Frame *frames = arena_alloc(&arena, (size_t)count, sizeof *frames);
  const char **names = arena_alloc(&arena, (size_t)count, sizeof *names);
  const char *text = arena_string(&arena, label_text(label).text);
  if (!album || !frames || !names || !text) {
    arena_free(&arena);
    (void)fail_memory(error);
    return NULL;
  }
  *album = (Album){frames, names, count, .label = text, .arena = arena};
  const FrameLimits limits = {window_max_side(gallery->window), gallery->budget / jobs / count};
  if (add_frames(album, graph, limits, error))
    return album;
  album_free(album);
  return NULL;
}

void album_clear(Album *album) {
  for (int i = 0; i < album->count; i++)
    if (album->names[i])
      frame_clear(&album->frames[i]);
}

void album_free(Album *album) {
  if (!album)
    return;
  for (int i = 0; i < album->count; i++)
    frame_free(&album->frames[i]);
  Arena arena = album->arena; // The album lies in it.
  arena_free(&arena);
}

// ---- The gallery ----

static void end_change(Gallery *gallery) {
  lock_release(&gallery->lock);
  window_wake(gallery->window);
}

bool gallery_put(Gallery *gallery, int job, Album *album, Error *error) {
  lock_acquire(&gallery->lock);
  bool good = true;
  while (good && gallery_jobs(gallery) <= job)
    good = buffer_append(&gallery->albums, &(Album *){NULL}, sizeof(Album *), error);
  Album *unwanted = album;
  if (good) {
    Album **place = (Album **)gallery->albums.data + job;
    unwanted = *place;
    *place = album;
    album->serial = ++gallery->serials;
  }
  end_change(gallery);
  album_free(unwanted);
  return good;
}

static void drop_albums(Gallery *gallery, int kept) {
  for (; gallery_jobs(gallery) > kept; gallery->albums.size -= sizeof(Album *))
    album_free(((Album **)gallery->albums.data)[gallery_jobs(gallery) - 1]);
}

void gallery_truncate(Gallery *gallery, int jobs) {
  lock_acquire(&gallery->lock);
  drop_albums(gallery, jobs);
  end_change(gallery);
}

void gallery_set_status(Gallery *gallery, const char *status) {
  if (!gallery)
    return;
  lock_acquire(&gallery->lock);
  gallery->status = (Line){0};
  line_add(&gallery->status, "%.*s", (int)strcspn(status, "\n"), status);
  end_change(gallery);
}

void gallery_free(Gallery *gallery) {
  drop_albums(gallery, 0);
  buffer_free(&gallery->albums);
}
