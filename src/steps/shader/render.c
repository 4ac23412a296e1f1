// Runs a user's shader: over the whole picture with feedback, or piece by piece when it reads no
// image. Dialects with their origin at the bottom left get flipped copies of everything.
#include <inttypes.h>
#include <stdlib.h>

#include "base/tiler.h"
#include "steps/shader/buffers.h"

#include "steps/noise/lattice.h"

enum {
  PIECE_SIDE = 2048,  // Keeps the scratch memory small.
  MAX_PLACE = 1 << 30 // Pixels have 32 bits in GLSL.
};

typedef struct {
  Workspace *space;
  const ShaderUse *use;
  const Program *program;
  Pace paces[MAX_ISF_PASSES];
  bool compute, flipped;
  Field inputs[MAX_INPUTS];
  PingPong results; // With one step, only the back is there.
  Field depth, alarm;
  IsfBuffers buffers;
  Watch watch;
  int64_t step; // The next to be drawn.
} Renderer;

static Field new_image(const Renderer *renderer, Texels texels, Size size, bool opaque) {
  return workspace_image(
      renderer->space,
      (TextureShape){texels, size, picture_sampling(renderer->use->picture), opaque});
}

static void copy_field(const Renderer *renderer, Field from, Field to, bool flip) {
  if (!renderer->space->failed)
    gl_copy(renderer->space->gl, from.texture, size_rect(from.size), to.texture, size_rect(to.size),
            flip);
}

static void bind(const Renderer *renderer, const char *sampler, Field image) {
  if (renderer->space->failed)
    return;
  const Uniform *uniform = gl_uniform_named(renderer->program, sampler);
  if (uniform && renderer->use->shader.dialect == DIALECT_SHADERTOY)
    gl_update_mipmaps(image.texture);
  gl_set_sampler(uniform, image.texture);
}

static void bring_images(Renderer *renderer) {
  const ShaderUse *use = renderer->use;
  Workspace *space = renderer->space;
  const Size size = use->picture->size;
  for (int i = 0; i < space->node->input_count; i++) {
    const TextureView view = space->inputs[i];
    renderer->inputs[i] = new_image(renderer, TEXELS_VEC4, size, false);
    if (space->failed)
      return;
    gl_copy(space->gl, view.texture, (Rect){view.x, view.y, size.width, size.height},
            renderer->inputs[i].texture, size_rect(size), renderer->flipped);
  }
  for (int i = 0; i < use->assignment_count; i++)
    if (use->assignments[i].count == 0)
      bind(renderer, use->assignments[i].name, renderer->inputs[use->assignments[i].input]);
  for (int i = 0; i < 2 && use->tables[i]; i++) {
    const Field table = new_image(renderer, TEXELS_VEC4, (Size){WHITE_ENTRIES, 1}, false);
    workspace_write(space, table, use->tables[i]);
    bind(renderer, i ? "gn_points" : "gn_directions", table);
  }
}

// Pixels that are masked, or skipped once settled, keep what the results start with.
static Field new_result(const Renderer *renderer, Size size) {
  const ShaderUse *use = renderer->use;
  const Field result =
      new_image(renderer, use->channels == 1 ? TEXELS_FLOAT : TEXELS_VEC4, size, use->channels < 4);
  if (use->current_input != NO_INPUT && (use->settles || use->mask_input != NO_INPUT))
    copy_field(renderer, renderer->inputs[use->current_input], result, false);
  return result;
}

static void set_up(Renderer *renderer, Size size) {
  const ShaderUse *use = renderer->use;
  Workspace *space = renderer->space;
  renderer->program =
      shader_program(use, space->gl, renderer->compute, &space->result->program_key, space->error);
  if (!renderer->program || !shader_assign(use, renderer->program, space->error)) {
    space->failed = true;
    return;
  }
  renderer->compute = gl_program_computes(renderer->program);
  renderer->buffers.largest = size;
  isf_buffers_create(space, &renderer->buffers, use, renderer->program);
  bring_images(renderer);
  renderer->results.back = new_result(renderer, size);
  if (use->steps > 1)
    renderer->results.front = new_result(renderer, size);
  if (use->mask_input != NO_INPUT)
    bind(renderer, "gn_mask", renderer->inputs[use->mask_input]);
  if (use->mask_input != NO_INPUT && !renderer->compute)
    renderer->depth = gl_draw_mask(space, renderer->inputs[use->mask_input]);
  if (shader_has_loop_budget(space->gl))
    renderer->alarm = new_image(renderer, TEXELS_BYTES, renderer->buffers.largest, false);
}

static void draw(Renderer *renderer, Frame frame, Field target, Field depth) {
  shader_describe_frame(renderer->use, renderer->program, frame);
  gl_draw_custom(renderer->space->gl,
                 (CustomDraw){renderer->program, &renderer->paces[frame.pass], target.texture,
                              rect_size(frame.piece), depth.texture, renderer->alarm.texture});
}

// Draws all the passes of one step into the back result. A last pass that has a target is also
// that.
static void draw_frame(Renderer *renderer, Rect piece) {
  const Isf *isf = &renderer->use->shader.isf;
  const Field result = renderer->results.back;
  Frame frame = {piece, renderer->use->picture->size, renderer->space->slice, renderer->step};
  if (isf->pass_count == 0)
    draw(renderer, frame, result, renderer->depth);
  isf_buffers_begin_frame(&renderer->buffers, isf, renderer->program);
  for (; frame.pass < isf->pass_count; frame.pass++) {
    const IsfPass *pass = &isf->passes[frame.pass];
    if (!pass->target) {
      draw(renderer, frame, result, renderer->depth);
      continue;
    }
    const Field target = renderer->buffers.targets[pass->buffer].back;
    draw(renderer,
         (Frame){size_rect(target.size), target.size, frame.slice, frame.step, frame.pass}, target,
         (Field){0});
    isf_buffers_swap(&renderer->buffers, pass, renderer->program);
    if (frame.pass == isf->pass_count - 1)
      copy_field(renderer, target, result, false);
  }
}

// ---- The whole picture ----

// A shader with persistent buffers feeds itself, and gets the same input at every step.
static bool feeds_back(const Isf *isf) {
  for (int i = 0; i < isf->pass_count; i++)
    if (isf->passes[i].persistent)
      return false;
  return true;
}

static int64_t draw_step(Workspace *space, void *state, int64_t most) {
  (void)most;
  Renderer *renderer = state;
  const ShaderUse *use = renderer->use;
  // A software renderer is slow enough to be waited for at every step.
  if (gl_watch_is_settled(&renderer->watch, gl_info(space->gl)->software ? 0 : WATCHED_PASSES - 1))
    return 0;
  const Field first =
      use->current_input == NO_INPUT ? (Field){0} : renderer->inputs[use->current_input];
  const Field before = renderer->step == 0 ? first : renderer->results.front;
  const Field after = renderer->results.back;
  if (first.texture && use->shader.current && (renderer->step == 0 || feeds_back(&use->shader.isf)))
    bind(renderer, use->shader.current, before);
  if (before.texture && use->shader.discards)
    copy_field(renderer, before, after, false);
  if (use->settles)
    gl_watch_begin(&renderer->watch);
  draw_frame(renderer, size_rect(after.size));
  if (use->settles)
    gl_watch_end(space, &renderer->watch, before, after, use->channels);
  ping_pong_swap(&renderer->results);
  renderer->step++;
  return 1;
}

static void draw_whole(Renderer *renderer) {
  const ShaderUse *use = renderer->use;
  set_up(renderer, use->picture->size);
  workspace_iterate(renderer->space, &(Iteration){draw_step, renderer, use->steps}, use->steps);
  copy_field(renderer, renderer->results.front, renderer->space->target, renderer->flipped);
}

// ---- A source, in pieces ----

// Derivatives come from squares of four pixels, so every draw starts on even ones.
static void draw_piece(Renderer *renderer, Rect piece) {
  Workspace *space = renderer->space;
  const Picture *picture = renderer->use->picture;
  const Rect in_target = {piece.x - space->rect.x, piece.y - space->rect.y, piece.width,
                          piece.height};
  if (picture->seamless) {
    piece.x = modulo(piece.x, picture->size.width);
    piece.y = modulo(piece.y, picture->size.height);
  }
  if (renderer->flipped)
    piece.y = picture->size.height - piece.y - piece.height;
  const Rect in_result = {modulo(piece.x, 2), modulo(piece.y, 2), piece.width, piece.height};
  Texture *result = renderer->results.back.texture;
  gl_clear_texture(result);
  renderer->paces[0] = (Pace){0}; // Sky says nothing of the ground below it.
  draw_frame(renderer, (Rect){piece.x - in_result.x, piece.y - in_result.y,
                              piece.width + in_result.x, piece.height + in_result.y});
  gl_copy(space->gl, result, in_result, space->target.texture, in_target, renderer->flipped);
  gl_keep_up(space->gl);
}

// A piece of a seamless picture ends where that repeats.
static void draw_pieces(Renderer *renderer) {
  Workspace *space = renderer->space;
  const Picture *picture = renderer->use->picture;
  const Rect rect = space->rect;
  if (!picture->seamless && larger(llabs(rect.x), llabs(rect.y)) > MAX_PLACE) {
    error_set(space->error, STATUS_USAGE,
              "%s: a shader's region must lie within 2^30 of the origin",
              renderer->use->shader.path);
    space->failed = true;
    return;
  }
  set_up(renderer,
         (Size){smaller(rect.width, PIECE_SIDE) + 1, smaller(rect.height, PIECE_SIDE) + 1});
  const Tiler pieces = {
      rect, {PIECE_SIDE, PIECE_SIDE}, picture->seamless ? picture->size : (Size){0}};
  for (int64_t i = 0; i < tiler_count(&pieces) && !space->failed; i++)
    draw_piece(renderer, tiler_piece(&pieces, i));
}

// A loop that was cut short may be why a run has not settled, so that is looked at first.
static void check_result(const Renderer *renderer) {
  Workspace *space = renderer->space;
  const char *path = renderer->use->shader.path;
  if (renderer->alarm.texture && gl_alarm_was_raised(space, renderer->alarm))
    workspace_fail(
        space,
        "%s ran out of llvmpipe's loop budget, which is 65535 turns for each pixel in one "
        "pass; spread the work over steps=, or use a hardware GPU",
        path);
  if (renderer->use->settles && !gl_watch_is_settled(&renderer->watch, 0))
    workspace_fail(space, "%s has not settled after %" PRId64 " steps; raise steps=", path,
                   renderer->step);
  if (!space->failed)
    space->failed = !gl_finish(space->gl, space->error);
}

void shader_render(Workspace *space) {
  const ShaderUse *use = space->node->data;
  const bool native = use->shader.dialect == DIALECT_NATIVE;
  Renderer renderer = {.space = space,
                       .use = use,
                       .flipped = !native,
                       .compute = native && workspace_computes(space) && !use->settles &&
                                  !use->shader.rasterised};
  if (node_is_whole(space->node))
    draw_whole(&renderer);
  else
    draw_pieces(&renderer);
  check_result(&renderer);
  gl_watch_free(&renderer.watch);
}
