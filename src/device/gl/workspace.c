#include "device/gl/workspace.h"

#include "os/clock.h"

enum { PACED_MS = 20, PACED_TURNS = 64 }; // Whichever comes first.

void *workspace_memory(Workspace *space, size_t count, size_t size) {
  if (space->failed)
    return NULL;
  void *memory = arena_alloc(&space->arena, count, size);
  if (!memory)
    workspace_fail(space, "out of memory");
  return memory;
}

Field workspace_texture(Workspace *space, TextureShape shape) {
  if (space->failed)
    return (Field){NULL, shape.size};
  Texture *texture = gl_take_texture(space->gl, shape, space->error);
  if (texture && buffer_append(&space->textures, &texture, sizeof texture, space->error))
    return (Field){texture, shape.size};
  gl_give_back(texture);
  space->failed = true;
  return (Field){NULL, shape.size};
}

Field workspace_field(Workspace *space, Texels texels, Size size) {
  return workspace_texture(space, (TextureShape){texels, size});
}

Field workspace_image(Workspace *space, TextureShape shape) {
  const Field image = workspace_texture(space, shape);
  if (image.texture)
    gl_clear_texture(image.texture);
  return image;
}

void workspace_draw(Workspace *space, Field target, Draw draw) {
  if (space->failed)
    return;
  draw.shader_kind = draw.vertex ? SHADER_FRAGMENT : space->runner->shader_kind;
  draw.targets[0] = target.texture;
  draw.size = target.size;
  space->failed = !gl_draw(space->gl, &draw, space->error);
}

void workspace_write(Workspace *space, Field field, const float *texels) {
  if (!space->failed)
    gl_upload(field.texture, field.size, texels, field.size.width);
}

void workspace_read(Workspace *space, Field field, float *texels) {
  if (!space->failed)
    space->failed = !gl_download(space->gl, (TextureView){field.texture}, field.size, texels,
                                 field.size.width, space->error);
}

void workspace_close(Workspace *space) {
  for (size_t i = 0; i < space->textures.size / sizeof(Texture *); i++)
    gl_give_back(((Texture **)space->textures.data)[i]);
  buffer_free(&space->textures);
  arena_free(&space->arena);
}

PingPong workspace_ping_pong(Workspace *space, Texels texels, Size size) {
  const Field front = workspace_field(space, texels, size);
  return (PingPong){front, workspace_field(space, texels, size)};
}

void workspace_advance(Workspace *space, PingPong *fields, Draw draw) {
  workspace_draw(space, fields->back, draw);
  ping_pong_swap(fields);
}

bool workspace_iterate(Workspace *space, Iteration *iteration, int64_t end) {
  const ProgressHook progress = space->launch->progress;
  double paced_ms = clock_ms();
  while (iteration->done < end && !space->failed) {
    if (!iteration->step(space, iteration->state))
      return false;
    iteration->done++;
    if (iteration->done % PACED_TURNS != 0 && clock_ms() - paced_ms < PACED_MS &&
        iteration->done < end)
      continue;
    gl_keep_up(space->gl);
    if (!progress.tell(progress.context, (double)iteration->done / (double)iteration->steps))
      return false;
    paced_ms = clock_ms();
  }
  return !space->failed;
}
