#include "steps/preview/scenes.h"

#include "steps/material/from_height.h"

typedef struct {
  const char *shader;
  int lighting;
  Sun sun;
  vec4 eye, target;
  float zoom, relief, roughness, haze;
} Defaults;

static const Defaults defaults[] = {
    // The relief matches that of a default normal map.
    [SPHERES] = {"preview/preview_spheres.glsl", LIGHTING_STUDIO,
                 .sun = {.azimuth = 245, .elevation = 48}, .eye = {0, 1.25f, 3.2f},
                 .target = {0, 0.3f, 0.2f}, .zoom = 1.7f, .relief = 0.05f, .roughness = 0.5f},
    [TERRAIN] = {"preview/preview_ground.glsl", LIGHTING_DAY,
                 .sun = {.azimuth = 280, .elevation = 23}, .eye = {0.5f, 0.36f, 1.25f},
                 .target = {0.5f, 0.06f, 0.45f}, .zoom = 1.05f, .relief = TERRAIN_RELIEF,
                 .roughness = 0.9f, .haze = 0.5f},
    // The sun is ahead and to the left, so that its highlight falls across the far tiles.
    [PLANE] = {"preview/preview_ground.glsl", LIGHTING_STUDIO,
               .sun = {.azimuth = 315, .elevation = 40}, .eye = {0.5f, 1.6f, 2.2f},
               .target = {0.5f, 0, 0.5f}, .zoom = 1.2f, .relief = 0.02f, .roughness = 0.5f},
};

vec4 towards_sun(Sun sun) {
  const double azimuth = sun.azimuth * M_PI / 180, elevation = sun.elevation * M_PI / 180;
  return (vec4){(float)(sin(azimuth) * cos(elevation)), (float)sin(elevation),
                (float)(-cos(azimuth) * cos(elevation))};
}

Preview usual_preview(SceneKind kind) {
  const Defaults *usual = &defaults[kind];
  const Scene scene = {.sun = towards_sun(usual->sun),
                       .eye = usual->eye,
                       .target = usual->target,
                       .zoom = usual->zoom,
                       .relief = usual->relief,
                       .haze = usual->haze,
                       .lighting = usual->lighting,
                       .samples = 4,
                       .bounces = kind == SPHERES ? 2 : 1};
  return (Preview){scene, usual->shader};
}

double usual_roughness(SceneKind kind) {
  return defaults[kind].roughness;
}
