// The scenes of --preview and of the window's lit view.
#pragma once

#include "steps/preview/render.h"
#include "steps/terrain/sun.h"

typedef enum { SPHERES, TERRAIN, PLANE, SCENE_KINDS } SceneKind;
#define SCENE_NAMES "spheres", "terrain", "plane"

// The scene as it is where no key changes it. Its `scene.relief` suits a height that has none.
Preview usual_preview(SceneKind kind);

// The roughness of an image that is no material.
double usual_roughness(SceneKind kind);

vec4 towards_sun(Sun sun);
