// Runs a user's shader: over the whole picture with feedback, or piece by piece when it reads no
// image. Dialects with their origin at the bottom left get flipped copies of everything.
#include <inttypes.h>
#include <stdlib.h>

#include "shader/buffers.h"

#include "graph/lattice.h"

enum {
  PIECE_SIDE = 2048,  // Keeps each draw short.
  PACED_STEPS = 64,   // Between waits for the device.
  MAX_PLACE = 1 << 30 // Pixels have 32 bits in GLSL.
};

typedef struct {
  const Render *render;
  const ShaderRun *run;
  const CustomProgram *program;
  bool compute, flipped;
  Texture *inputs[MAX_INPUTS], *tables[2];
  Texture *results[2]; // Drawn in turn.
  Texture *depth, *alarm;
  IsfBuffers buffers;
  Watch watch;
} Easel;

static Texture *new_surface(const Easel *easel, Texels texels, Size size, bool opaque,
                            Error *error) {
  return gl_new_surface(
      easel->render->gl,
      (SurfaceShape){texels, size.width, size.height, opaque, easel->run->picture->seamless},
      error);
}

static void bind(const Easel *easel, const char *sampler, Texture *surface) {
  const Uniform *uniform = gl_uniform_named(easel->program, sampler);
  if (uniform && easel->run->shader.dialect == DIALECT_SHADERTOY)
    gl_update_mipmaps(surface);
  gl_set_sampler(uniform, surface);
}

static bool bring_images(Easel *easel, Error *error) {
  const ShaderRun *run = easel->run;
  const Render *render = easel->render;
  const Rect all = picture_rect(run->picture);
  for (int i = 0; i < render->pass->input_count; i++) {
    const TextureView view = render->inputs[i];
    if (!(easel->inputs[i] = new_surface(easel, TEXELS_VEC4, run->picture->size, false, error)))
      return false;
    gl_copy(render->gl, view.texture, (Rect){view.x, view.y, all.width, all.height},
            easel->inputs[i], all, easel->flipped);
  }
  for (int i = 0; i < run->assignment_count; i++)
    if (run->assignments[i].count == 0)
      bind(easel, run->assignments[i].name, easel->inputs[run->assignments[i].input]);
  for (int i = 0; i < 2 && run->tables[i]; i++) {
    if (!(easel->tables[i] =
              new_surface(easel, TEXELS_VEC4, (Size){WHITE_ENTRIES, 1}, false, error)))
      return false;
    gl_upload(easel->tables[i], WHITE_ENTRIES, 1, run->tables[i]);
    bind(easel, i ? "gn_points" : "gn_directions", easel->tables[i]);
  }
  return true;
}

// Pixels that are masked, or skipped once settled, keep what the results start with.
static bool make_results(Easel *easel, Size size, Error *error) {
  const ShaderRun *run = easel->run;
  for (int i = 0; i < (run->steps > 1 ? 2 : 1); i++) {
    easel->results[i] = new_surface(easel, run->channels == 1 ? TEXELS_PLANE : TEXELS_VEC4, size,
                                    run->channels < 4, error);
    if (!easel->results[i])
      return false;
    const Rect all = gl_surface_rect(easel->results[i]);
    if (run->current_input != NO_INPUT && (run->settles || run->mask_input != NO_INPUT))
      gl_copy(easel->render->gl, easel->inputs[run->current_input], all, easel->results[i], all,
              false);
  }
  if (run->mask_input == NO_INPUT)
    return true;
  bind(easel, "gn_mask", easel->inputs[run->mask_input]);
  return easel->compute ||
         ((easel->depth = new_surface(easel, TEXELS_DEPTH, size, false, error)) &&
          gl_draw_mask(easel->render->gl, easel->inputs[run->mask_input], easel->depth, error));
}

static bool set_up(Easel *easel, Size size, Error *error) {
  const ShaderRun *run = easel->run;
  Gl *gl = easel->render->gl;
  easel->program = shader_compile(run, gl, easel->compute, error);
  easel->buffers.largest = size;
  return easel->program && shader_assign(run, easel->program, error) &&
         isf_buffers_create(&easel->buffers, run, gl, easel->program, error) &&
         bring_images(easel, error) && make_results(easel, size, error) &&
         (!has_loop_budget(gl) ||
          (easel->alarm = new_surface(easel, TEXELS_BYTES, easel->buffers.largest, false, error)));
}

static void draw(const Easel *easel, Frame frame, Texture *target, Texture *depth) {
  shader_describe_frame(easel->run, easel->program, frame);
  gl_draw_custom((CustomDraw){easel->program, target, (int)frame.piece.width,
                              (int)frame.piece.height, depth, easel->alarm});
}

// A last pass that has a target is also the result.
static void draw_frame(Easel *easel, Rect piece, int64_t step, Texture *result) {
  const Isf *isf = &easel->run->shader.isf;
  const Frame frame = {piece, easel->run->picture->size, easel->render->slice, step};
  if (isf->pass_count == 0)
    draw(easel, frame, result, easel->depth);
  isf_buffers_begin_frame(&easel->buffers, isf, easel->program);
  for (int i = 0; i < isf->pass_count; i++) {
    const IsfPass *pass = &isf->passes[i];
    Texture *target = pass->target ? easel->buffers.targets[pass->buffer][1] : result;
    const Rect area = pass->target ? gl_surface_rect(target) : piece;
    draw(easel,
         (Frame){area, pass->target ? (Size){area.width, area.height} : frame.size, frame.slice,
                 step, i},
         target, pass->target ? NULL : easel->depth);
    if (pass->target)
      isf_buffers_swap(&easel->buffers, pass, easel->program);
    if (pass->target && i == isf->pass_count - 1)
      gl_copy(easel->render->gl, target, area, result, piece, false);
  }
}

// A shader with persistent buffers feeds itself, and gets the same input at every step.
static bool feeds_back(const Isf *isf) {
  for (int i = 0; i < isf->pass_count; i++)
    if (isf->passes[i].persistent)
      return false;
  return true;
}

static bool draw_step(Easel *easel, int64_t step, Error *error) {
  const ShaderRun *run = easel->run;
  Texture *first = run->current_input == NO_INPUT ? NULL : easel->inputs[run->current_input];
  Texture *before = step == 0 ? first : easel->results[(step - 1) % 2],
          *after = easel->results[step % 2];
  if (first && run->shader.current && (step == 0 || feeds_back(&run->shader.isf)))
    bind(easel, run->shader.current, before);
  if (before && run->shader.discards)
    gl_copy(easel->render->gl, before, gl_surface_rect(before), after, gl_surface_rect(after),
            false);
  if (run->settles)
    gl_watch_begin(&easel->watch);
  draw_frame(easel, picture_rect(run->picture), step, after);
  return !run->settles ||
         gl_watch_end(easel->render->gl, &easel->watch, before, after, run->channels, error);
}

static bool draw_whole(Easel *easel, Error *error) {
  const ShaderRun *run = easel->run;
  const Render *render = easel->render;
  if (!set_up(easel, run->picture->size, error))
    return false;
  // A software renderer is slow enough to be waited for at every step.
  const bool software = gl_info(render->gl)->software;
  int64_t steps = 0;
  while (steps < run->steps &&
         !gl_watch_is_settled(&easel->watch, software ? 0 : WATCHED_PASSES - 1)) {
    if (!draw_step(easel, steps++, error))
      return false;
    if (software || steps % PACED_STEPS == 0) {
      gl_pace(render->gl);
      render->advance(render, (double)steps / (double)run->steps);
    }
  }
  if (run->settles && !gl_watch_is_settled(&easel->watch, 0))
    return fail(error, "%s has not settled after %" PRId64 " steps; raise steps=", run->shader.path,
                steps);
  const Rect all = picture_rect(run->picture);
  gl_copy(render->gl, easel->results[(steps - 1) % 2], all, render->target, all, easel->flipped);
  return true;
}

// Where a piece starts for the shader, and how long it is: a seamless one ends with the picture.
static int64_t piece_length(int64_t *start, int64_t left, int64_t side, bool seamless) {
  if (seamless)
    *start = modulo(*start, side);
  return smaller(smaller(left, PIECE_SIDE), seamless ? side - *start : left);
}

// Derivatives come from squares of four pixels, so every draw starts on even ones.
static void draw_piece(Easel *easel, Rect piece, Rect place) {
  const int64_t y =
      easel->flipped ? easel->run->picture->size.height - piece.y - piece.height : piece.y;
  const Rect inside = {modulo(piece.x, 2), modulo(y, 2), piece.width, piece.height};
  gl_clear_surface(easel->results[0]);
  draw_frame(
      easel,
      (Rect){piece.x - inside.x, y - inside.y, piece.width + inside.x, piece.height + inside.y}, 0,
      easel->results[0]);
  gl_copy(easel->render->gl, easel->results[0], inside, easel->render->target, place,
          easel->flipped);
  gl_pace(easel->render->gl);
}

static bool draw_pieces(Easel *easel, Error *error) {
  const Picture *picture = easel->run->picture;
  const Rect rect = easel->render->rect;
  if (!picture->seamless && larger(llabs(rect.x), llabs(rect.y)) > MAX_PLACE)
    return refuse(error, "%s: a shader's region must lie within 2^30 of the origin",
                  easel->run->shader.path);
  if (!set_up(easel,
              (Size){smaller(rect.width, PIECE_SIDE) + 1, smaller(rect.height, PIECE_SIDE) + 1},
              error))
    return false;
  Rect piece = {0};
  for (int64_t y = 0; y < rect.height; y += piece.height) {
    piece.y = rect.y + y;
    piece.height = piece_length(&piece.y, rect.height - y, picture->size.height, picture->seamless);
    for (int64_t x = 0; x < rect.width; x += piece.width) {
      piece.x = rect.x + x;
      piece.width = piece_length(&piece.x, rect.width - x, picture->size.width, picture->seamless);
      draw_piece(easel, piece, (Rect){x, y, piece.width, piece.height});
    }
  }
  return true;
}

// A cut loop may be why a run failed to settle, so this goes before that error.
static bool check_loops(const Easel *easel, Error *error) {
  bool raised = false;
  return !easel->alarm ||
         (gl_alarm_was_raised(easel->alarm, &raised, error) &&
          (!raised ||
           fail(error,
                "%s ran out of llvmpipe's loop budget, which is 65535 turns for each pixel in one "
                "pass; spread the work over steps=, or use a hardware GPU",
                easel->run->shader.path)));
}

bool shader_render(const Render *render, Error *error) {
  const ShaderRun *run = render->pass->data;
  const bool native = run->shader.dialect == DIALECT_NATIVE;
  Easel easel = {.render = render,
                 .run = run,
                 .flipped = !native,
                 .compute = native && render->stage == STAGE_COMPUTE && !run->settles &&
                            !run->shader.rasterised};
  const bool drawn = render->pass->whole ? draw_whole(&easel, error) : draw_pieces(&easel, error);
  const bool good = check_loops(&easel, error) && drawn && gl_finish(render->gl, error);
  for (int i = 0; i < MAX_INPUTS; i++)
    gl_free_surface(render->gl, easel.inputs[i]);
  for (int i = 0; i < 2; i++) {
    gl_free_surface(render->gl, easel.tables[i]);
    gl_free_surface(render->gl, easel.results[i]);
  }
  gl_free_surface(render->gl, easel.depth);
  gl_free_surface(render->gl, easel.alarm);
  isf_buffers_free(&easel.buffers, render->gl);
  gl_watch_free(&easel.watch);
  return good;
}
