// Lights a material from its frames with the tracer of --preview, in the window's own context.
#pragma once

#include "device/gl/window.h"
#include "run/frame.h"
#include "steps/preview/scenes.h"

// Where the user has put the camera, relative to the scene's usual one.
typedef struct {
  SceneKind scene;
  double turn, tilt; // In radians: round the target, and upward.
  double zoom;
} LitCamera;

#define USUAL_CAMERA(kind) ((LitCamera){kind, .zoom = 1})

// Turns the camera as a drag of that share of the window would, but never under the ground.
void lit_camera_drag(LitCamera *camera, double across, double down);

// Set `window`, and zero the rest. It must not move.
typedef struct {
  GlWindow *window;
  Device device;
  Workspace maps, view;
  PreviewTextures textures;
  bool has_glow;
  double relief;
  Error error;

  bool is_drawn; // The window has the picture of `camera`, at `size`.
  LitCamera camera;
  Size size;
} LitView;

// Replaces the material by one slice of these frames. That of LIT_EMISSIVE may be NULL. A failure
// is reported by the next lit_view_draw.
void lit_view_load(LitView *lit, const Frame *const frames[LIT_PARTS], int64_t slice,
                   double relief);

// Gives the window the picture from that camera, unless it has it already.
bool lit_view_draw(LitView *lit, LitCamera camera, Error *error);

void lit_view_free(LitView *lit); // Leaves it usable.
