#include "sim/lab.h"

void *lab_memory(Lab *lab, size_t count, size_t size) {
  void *memory = lab->failed ? NULL : arena_alloc(&lab->arena, count, size);
  lab->failed = lab->failed || (!memory && !fail_memory(lab->error));
  return memory;
}

Field lab_field(Lab *lab, Texels texels, int64_t width, int64_t height) {
  Texture *texture =
      lab->failed ? NULL : gl_take_texture(lab->render->gl, texels, width, height, lab->error);
  lab->failed = !texture || !buffer_append(&lab->textures, &texture, sizeof texture, lab->error);
  if (lab->failed)
    gl_give_back(texture);
  return (Field){texture, (int)width, (int)height};
}

Field lab_picture_field(Lab *lab, Texels texels) {
  return lab_field(lab, texels, lab->render->rect.width, lab->render->rect.height);
}

Pair lab_pair(Lab *lab, Texels texels, int64_t width, int64_t height) {
  const Field now = lab_field(lab, texels, width, height);
  return (Pair){now, lab_field(lab, texels, width, height)};
}

void lab_draw(Lab *lab, Field target, Draw draw) {
  draw.stage = draw.vertex ? STAGE_FRAGMENT : lab->render->stage;
  draw.target = target.texture;
  draw.width = target.width;
  draw.height = target.height;
  lab->failed = lab->failed || !gl_draw(lab->render->gl, &draw, lab->error);
}

void lab_advance(Lab *lab, Pair *pair, Draw draw) {
  lab_draw(lab, pair->spare, draw);
  *pair = (Pair){pair->spare, pair->now};
}

void lab_write(Lab *lab, Field field, const float *texels) {
  if (!lab->failed)
    gl_upload(field.texture, field.width, field.height, texels);
}

void lab_read(Lab *lab, Field field, float *texels) {
  lab->failed = lab->failed || !gl_download(lab->render->gl, (TextureView){field.texture},
                                            (Rect){0, 0, field.width, field.height}, texels,
                                            field.width, lab->error);
}

bool fail_blown_up(Error *error) {
  return fail(
      error,
      "the run blew up into NaN or infinity; try a smaller dt=, and check what it starts from");
}

void lab_blow_up(Lab *lab) {
  lab->failed = lab->failed || !fail_blown_up(lab->error);
}

void lab_close(Lab *lab) {
  for (size_t i = 0; i < lab->textures.size / sizeof(Texture *); i++)
    gl_give_back(((Texture **)lab->textures.data)[i]);
  buffer_free(&lab->textures);
  arena_free(&lab->arena);
}
