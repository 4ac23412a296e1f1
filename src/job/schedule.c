// Walks the graph backwards: which passes a sweep needs, and over which rectangles.
#include <stdlib.h>

#include "job/sweep.h"

static void add_user(Need *need, int user, int64_t reach_x, int64_t reach_y) {
  need->users++;
  need->last_user = (int)larger(need->last_user, user);
  need->reach_x = larger(need->reach_x, reach_x);
  need->reach_y = larger(need->reach_y, reach_y);
}

static bool is_kept(const Sweep *sweep, int plane) {
  const Plane *kept = &sweep->run->kept[plane];
  const Need *need = &sweep->needs[plane];
  const Graph *graph = sweep->run->graph;
  const Rect read = rect_union(need->whole ? kept->rect : (Rect){0}, sweep->canvas.region);
  return kept->storage && !graph_pass(graph, plane)->whole &&
         (graph->picture.seamless ||
          rect_contains(kept->rect, rect_grow(read, need->reach_x, need->reach_y)));
}

// OpenGL quantises a grey output in its last kernel, which saves a pass over the picture.
static void fuse_samples(Sweep *sweep) {
  const Picture *picture = &sweep->run->graph->picture;
  const Rect region = sweep->canvas.region;
  if (!sweep->run->device.gl || sweep->measurement ||
      (picture->seamless &&
       (region.width > picture->size.width || region.height > picture->size.height)))
    return;
  for (const Target *target = sweep->targets; target < sweep->targets + sweep->target_count;
       target++) {
    Need *need = &sweep->needs[target->image.planes[0]];
    if (target->image.channels == 1 && need->users == 1 && !need->kept &&
        graph_pass(sweep->run->graph, target->image.planes[0])->kernel->shader)
      need->depth = target->layout.depth;
  }
}

bool find_needs(Sweep *sweep, Error *error) {
  const Graph *graph = sweep->run->graph;
  const int count = graph_pass_count(graph);
  Need *needs = sweep->needs = calloc((size_t)count, sizeof(Need));
  if (!needs)
    return fail_memory(error);
  for (int i = 0; i < sweep->target_count; i++)
    for (int channel = 0; channel < sweep->targets[i].image.channels; channel++)
      add_user(&needs[sweep->targets[i].image.planes[channel]], count, 0, 0);

  for (int plane = count - 1; plane >= 0; plane--) {
    const Pass *pass = graph_pass(graph, plane);
    Need *need = &needs[plane];
    need->kept = need->users && is_kept(sweep, plane);
    for (int i = 0; need->users && !need->kept && i < pass->input_count; i++) {
      const Input *input = &pass->inputs[i];
      add_user(&needs[input->plane], plane, input->whole ? 0 : need->reach_x + input->reach_x,
               input->whole ? 0 : need->reach_y + input->reach_y);
      needs[input->plane].whole |= need->whole || input->whole;
    }
  }
  fuse_samples(sweep);
  return true;
}

// One period of a seamless axis has all its pixels. A little more is still cheaper to compute than
// to copy.
static int64_t within_period(int64_t length, int64_t period) {
  return length > period + period / 8 ? period : length;
}

Rect input_rect(const Picture *picture, const Input *input, Rect rect) {
  return input->whole ? picture_rect(picture) : rect_grow(rect, input->reach_x, input->reach_y);
}

void find_rects(const Sweep *sweep, Rect tile, int64_t slice, Plane *planes) {
  const Graph *graph = sweep->run->graph;
  const int count = graph_pass_count(graph);
  for (int plane = 0; plane < count; plane++)
    planes[plane] = (Plane){.rect = sweep->needs[plane].last_user == count ? tile : (Rect){0}};

  for (int plane = count - 1; plane >= 0; plane--) {
    Rect *rect = &planes[plane].rect;
    const Pass *pass = graph_pass(graph, plane);
    const Plane *kept = &sweep->run->kept[plane];
    if (rect_is_empty(*rect))
      continue;
    if (sweep->needs[plane].kept ||
        (pass->whole && kept->storage && (pass->every_slice || kept->slice == slice))) {
      planes[plane] = (Plane){kept->rect, kept->storage, .borrowed = true};
      continue;
    }
    // A wrapped copy holds one channel, so an RGBA plane is computed in full.
    if (graph->picture.seamless && !pass->kernel->rgba) {
      rect->width = within_period(rect->width, graph->picture.size.width);
      rect->height = within_period(rect->height, graph->picture.size.height);
    }
    for (const Input *input = pass->inputs; input < pass->inputs + pass->input_count; input++)
      planes[input->plane].rect =
          rect_union(planes[input->plane].rect, input_rect(&graph->picture, input, *rect));
  }
}
