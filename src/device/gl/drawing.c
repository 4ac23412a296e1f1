#include "device/gl/drawing.h"

#include "device/gl/internal.h"

SizedTexture workspace_texture(Workspace *space, TextureShape shape) {
  Texture *texture =
      space->failed ? NULL : gl_take_texture(workspace_gl(space), shape, space->error);
  space->failed = !texture || !workspace_adopt(space, texture);
  return (SizedTexture){space->failed ? NULL : texture, shape.size};
}

SizedTexture workspace_data_texture(Workspace *space, Texels texels, Size size) {
  return workspace_texture(space, (TextureShape){texels, size});
}

SizedTexture workspace_image(Workspace *space, TextureShape shape) {
  const SizedTexture image = workspace_texture(space, shape);
  if (image.texture)
    gl_clear_texture(image.texture);
  return image;
}

void workspace_draw(Workspace *space, SizedTexture target, Draw draw) {
  if (space->failed)
    return;
  draw.compute = space->device->computes && !draw.vertex;
  draw.targets[0] = target.texture;
  draw.size = target.size;
  space->failed = !gl_draw(workspace_gl(space), &draw, space->error);
}

void workspace_write(Workspace *space, SizedTexture target, const float *texels) {
  if (!space->failed)
    gl_upload(target.texture, target.size, texels, target.size.width);
}
