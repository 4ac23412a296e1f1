#include "window/lit_view.h"

#define LEAST_ELEVATION 0.05 // In radians.
#define MOST_ELEVATION 1.5

// ---- The camera ----

static double usual_elevation(SceneKind kind) {
  const Scene scene = usual_preview(kind).scene;
  return atan2f(scene.eye.y - scene.target.y,
                hypotf(scene.eye.x - scene.target.x, scene.eye.z - scene.target.z));
}

void lit_camera_drag(LitCamera *camera, double across, double down) {
  const double usual = usual_elevation(camera->scene);
  camera->turn -= M_PI * across;
  camera->tilt =
      fmin(fmax(camera->tilt + M_PI * down, LEAST_ELEVATION - usual), MOST_ELEVATION - usual);
}

static void aim(Scene *scene, LitCamera camera) {
  const vec4 target = scene->target;
  const double x = scene->eye.x - target.x, z = scene->eye.z - target.z;
  const double distance = hypot(hypot(x, z), scene->eye.y - target.y);
  const double azimuth = atan2(x, z) + camera.turn,
               elevation = usual_elevation(camera.scene) + camera.tilt;
  scene->eye = (vec4){target.x + (float)(distance * cos(elevation) * sin(azimuth)),
                      target.y + (float)(distance * sin(elevation)),
                      target.z + (float)(distance * cos(elevation) * cos(azimuth))};
  scene->zoom *= (float)camera.zoom;
}

// ---- The material ----

enum { EMISSION = -1 }; // In place of a channel: all three, packed.

static float read_channel(const Frame *frame, const float *pixel, int channel) {
  if (channel == EMISSION)
    return pack_emission(pixel);
  return channel < frame->channels ? pixel[channel] : 1;
}

// Frames with more channels may store fewer pixels, so each is read at the nearest of its own.
// `frame` may be NULL, which gives zeros.
static View upload_channel(Workspace *space, float *plane, Size size, const Frame *frame,
                           int64_t slice, int channel) {
  for (int64_t y = 0; plane && y < size.height; y++)
    for (int64_t x = 0; x < size.width; x++)
      plane[y * size.width + x] =
          frame ? read_channel(frame,
                               frame_pixel(frame, x * frame->size.width / size.width,
                                           y * frame->size.height / size.height, slice),
                               channel)
                : 0;
  const SizedTexture texture = workspace_data_texture(space, TEXELS_FLOAT, size);
  workspace_write(space, texture, plane);
  return (View){texture.texture};
}

static Preview describe_view(const LitView *lit, SceneKind kind) {
  Preview preview = usual_preview(kind);
  preview.scene.relief = (float)lit->relief;
  preview.sampling = SAMPLING_REPEATED;
  preview.has_normals = true;
  preview.has_glow = lit->has_glow;
  if (lit->device.info->software)
    preview.scene.samples = 1;
  return preview;
}

void lit_view_load(LitView *lit, const Frame *const frames[LIT_PARTS], int64_t slice,
                   double relief) {
  static const struct {
    LitPart part;
    int channel;
  } sources[] = {{LIT_ALBEDO, 0},
                 {LIT_ALBEDO, 1},
                 {LIT_ALBEDO, 2},
                 {LIT_HEIGHT, 0},
                 {LIT_ORM, 0},
                 {LIT_ORM, 1},
                 {LIT_ORM, 2},
                 {LIT_NORMAL, 0},
                 {LIT_NORMAL, 1},
                 {LIT_NORMAL, 2},
                 {LIT_EMISSIVE, EMISSION},
                 {LIT_ALBEDO, 3}};
  lit_view_free(lit);
  lit->device = window_device(lit->window);
  lit->maps = lit->view = (Workspace){&lit->device, .error = &lit->error};
  lit->has_glow = frames[LIT_EMISSIVE] || frames[LIT_ALBEDO]->channels == 4;
  lit->relief = relief;
  const Size size = frames[LIT_ALBEDO]->size;
  Workspace uploads = lit->maps;
  float *plane = workspace_memory(&uploads, (size_t)size_area(size), sizeof(float));
  View inputs[COUNT(sources)] = {0};
  for (int i = 0; i < COUNT(sources) - (lit->has_glow ? 0 : 2); i++)
    inputs[i] =
        upload_channel(&uploads, plane, size, frames[sources[i].part], slice, sources[i].channel);
  const Preview preview = describe_view(lit, SPHERES);
  lit->maps.failed = uploads.failed;
  lit->textures = preview_draw_textures(&lit->maps, &preview, inputs, size);
  workspace_free(&uploads);
}

// ---- The picture ----

static bool same_camera(LitCamera a, LitCamera b) {
  return a.scene == b.scene && a.turn == b.turn && a.tilt == b.tilt && a.zoom == b.zoom;
}

bool lit_view_draw(LitView *lit, LitCamera camera, Error *error) {
  const Size size = window_size(lit->window);
  if (lit->is_drawn && same_camera(camera, lit->camera) && size_equals(size, lit->size))
    return true;
  Preview preview = describe_view(lit, camera.scene);
  aim(&preview.scene, camera);
  workspace_free(&lit->view);
  lit->view.failed = lit->maps.failed;
  const SizedTexture target =
      workspace_texture(&lit->view, (TextureShape){TEXELS_VEC4, size, SAMPLING_CLAMPED});
  preview_draw_view(&lit->view, &preview, lit->textures, target, (ProgressHook){0});
  if (lit->view.failed) {
    *error = lit->error;
    return blame(error, "cannot light the material");
  }
  window_show_texture(lit->window, target.texture);
  lit->is_drawn = true;
  lit->camera = camera;
  lit->size = size;
  return true;
}

void lit_view_free(LitView *lit) {
  workspace_free(&lit->view);
  workspace_free(&lit->maps);
  lit->is_drawn = false;
}
