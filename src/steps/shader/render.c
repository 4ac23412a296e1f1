// Runs a user's shader, either over the whole picture with feedback, or piece by piece if it reads
// no image. Dialects with their origin at the bottom left get flipped copies of all images.
#include <inttypes.h>
#include <stdlib.h>

#include "base/tiler.h"
#include "steps/shader/images.h"

#include "steps/noise/lattice.h"

enum {
  PIECE_SIDE = 2048,  // Keeps the scratch memory small.
  MAX_PLACE = 1 << 30 // Pixel coordinates have 32 bits in GLSL.
};

typedef struct {
  Workspace *space;
  const ShaderUse *use;
  const GlProgram *programs[MAX_PASSES];
  Pace paces[MAX_PASSES];
  bool compute, flipped;
  SizedTexture inputs[MAX_INPUTS], tables[2];
  SizedTexture current; // The image for the shader's `current` sampler at this step; may be empty.
  PingPong results;     // With one step, only the back is allocated.
  SizedTexture depth, alarm;
  ShaderImages images;
  ChangeDetector detector;
  int64_t step; // The next to be drawn.
} Renderer;

static SizedTexture new_image(const Renderer *renderer, Texels texels, Size size, bool opaque) {
  return workspace_image(
      renderer->space,
      (TextureShape){texels, size, picture_sampling(renderer->use->picture), opaque});
}

static void copy_texture(const Renderer *renderer, SizedTexture from, SizedTexture to, bool flip) {
  if (!renderer->space->failed)
    gl_copy(workspace_gl(renderer->space), from.texture, size_rect(from.size), to.texture,
            size_rect(to.size), flip);
}

static void copy_inputs(Renderer *renderer) {
  const ShaderUse *use = renderer->use;
  Workspace *space = renderer->space;
  const Size size = use->picture->size;
  for (int i = 0; i < space->node->input_count; i++) {
    const View view = space->launch->inputs[i];
    renderer->inputs[i] = new_image(renderer, TEXELS_VEC4, size, false);
    if (space->failed)
      return;
    gl_copy(workspace_gl(space), view.buffer, (Rect){view.x, view.y, size.width, size.height},
            renderer->inputs[i].texture, size_rect(size), renderer->flipped);
  }
  for (int i = 0; i < 2 && use->tables[i]; i++) {
    renderer->tables[i] = new_image(renderer, TEXELS_VEC4, (Size){WHITE_ENTRIES, 1}, false);
    workspace_write(space, renderer->tables[i], use->tables[i]);
  }
}

// Masked pixels, and passes that are skipped once the picture has settled, leave the result
// unchanged. In those cases it starts as a copy of the current image.
static SizedTexture new_result(const Renderer *renderer, Size size) {
  const ShaderUse *use = renderer->use;
  const SizedTexture result =
      new_image(renderer, use->channels == 1 ? TEXELS_FLOAT : TEXELS_VEC4, size, use->channels < 4);
  if (use->current_input != NO_INPUT && (use->settles || use->mask_input != NO_INPUT))
    copy_texture(renderer, renderer->inputs[use->current_input], result, false);
  return result;
}

// The first pass's program key is saved, so that later tiles can find the program.
static bool find_programs(Renderer *renderer) {
  const ShaderUse *use = renderer->use;
  Workspace *space = renderer->space;
  const ShaderPass *passes = use->shader.pipeline.passes;
  for (int i = 0; i < use->shader.pipeline.pass_count; i++) {
    if (i > 0 && passes[i].code == passes[i - 1].code && passes[i].define == passes[i - 1].define) {
      renderer->programs[i] = renderer->programs[i - 1];
      continue;
    }
    uint64_t later_key = 0;
    renderer->programs[i] =
        shader_program(use, &passes[i], workspace_gl(space), renderer->compute,
                       i == 0 ? &space->result->program_key : &later_key, space->error);
    if (!renderer->programs[i] || !shader_assign(use, renderer->programs[i], space->error))
      return false;
  }
  renderer->compute = gl_program_computes(renderer->programs[0]);
  return true;
}

static void set_up(Renderer *renderer, Size size) {
  const ShaderUse *use = renderer->use;
  Workspace *space = renderer->space;
  space->failed = !find_programs(renderer);
  renderer->images = (ShaderImages){space, use, renderer->inputs};
  images_create(&renderer->images);
  copy_inputs(renderer);
  renderer->results.back = new_result(renderer, size);
  if (use->steps > 1)
    renderer->results.front = new_result(renderer, size);
  if (use->mask_input != NO_INPUT && !renderer->compute)
    renderer->depth = gl_draw_mask(space, renderer->inputs[use->mask_input]);
  if (space->device->info->has_loop_budget)
    renderer->alarm =
        new_image(renderer, TEXELS_BYTES, size_union(size, renderer->images.largest), false);
}

// Steps of feedback are short, so a shader without buffers binds its fixed images only at step 0.
static void bind_samplers(Renderer *renderer, int pass) {
  const ShaderUse *use = renderer->use;
  const GlProgram *program = renderer->programs[pass];
  if (renderer->step == 0 || use->shader.pipeline.buffer_count > 0) {
    images_bind(&renderer->images, pass, program);
    gl_set_sampler(gl_uniform_named(program, "gn_directions"), renderer->tables[0].texture);
    gl_set_sampler(gl_uniform_named(program, "gn_points"), renderer->tables[1].texture);
    if (use->mask_input != NO_INPUT)
      gl_set_sampler(gl_uniform_named(program, "gn_mask"),
                     renderer->inputs[use->mask_input].texture);
  }
  if (!renderer->current.texture)
    return;
  const Uniform *uniform = gl_uniform_named(program, use->shader.current);
  if (uniform && use->shader.dialect == DIALECT_SHADERTOY)
    gl_update_mipmaps(renderer->current.texture);
  gl_set_sampler(uniform, renderer->current.texture);
  if (use->shader.pipeline.buffer_count > 0)
    shader_describe_image(use, program, use->shader.current, renderer->current.size);
}

static void draw(Renderer *renderer, PassFrame frame, SizedTexture target, SizedTexture depth) {
  const GlProgram *program = renderer->programs[frame.pass];
  shader_describe_frame(renderer->use, program, frame);
  bind_samplers(renderer, frame.pass);
  if (!renderer->space->failed)
    gl_draw_custom(workspace_gl(renderer->space),
                   (CustomDraw){program, &renderer->paces[frame.pass], target.texture,
                                rect_size(frame.piece), depth.texture, renderer->alarm.texture});
}

// Draws all the passes of one step, ending in the back result. If the last pass draws into a
// buffer, that buffer is copied to the result.
static void draw_frame(Renderer *renderer, Rect piece) {
  const Pipeline *pipeline = &renderer->use->shader.pipeline;
  const SizedTexture result = renderer->results.back;
  PassFrame frame = {piece, renderer->use->picture->size, renderer->space->launch->slice,
                     renderer->step};
  images_begin_step(&renderer->images);
  for (; frame.pass < pipeline->pass_count; frame.pass++) {
    const int buffer = pipeline->passes[frame.pass].buffer;
    if (buffer == NO_BUFFER) {
      draw(renderer, frame, result, renderer->depth);
      continue;
    }
    const SizedTexture target = renderer->images.buffers[buffer].back;
    draw(renderer,
         (PassFrame){size_rect(target.size), target.size, frame.slice, frame.step, frame.pass},
         target, (SizedTexture){0});
    images_swap(&renderer->images, buffer);
    if (frame.pass == pipeline->pass_count - 1)
      copy_texture(renderer, target, result, false);
  }
}

// ---- The whole picture ----

// Whether each step reads the previous step's result. A shader with persistent buffers keeps its
// own state, and gets the same input at every step.
static bool feeds_back(const Pipeline *pipeline) {
  for (int i = 0; i < pipeline->buffer_count; i++)
    if (pipeline->buffers[i].persistent)
      return false;
  return true;
}

// Returns false, without drawing, if the picture has settled.
static bool draw_step(Renderer *renderer) {
  Workspace *space = renderer->space;
  const ShaderUse *use = renderer->use;
  // A software renderer is so slow that waiting for each step's result costs little.
  if (gl_detector_is_settled(&renderer->detector,
                             space->device->info->software ? 0 : DETECTOR_QUERIES - 1))
    return false;
  const SizedTexture first =
      use->current_input == NO_INPUT ? (SizedTexture){0} : renderer->inputs[use->current_input];
  const SizedTexture before = renderer->step == 0 ? first : renderer->results.front;
  const SizedTexture after = renderer->results.back;
  if (first.texture && shader_reads_current(use))
    renderer->current = feeds_back(&use->shader.pipeline) ? before : first;
  if (before.texture && use->shader.discards)
    copy_texture(renderer, before, after, false);
  if (use->settles)
    gl_detector_begin(&renderer->detector);
  draw_frame(renderer, size_rect(after.size));
  if (use->settles)
    gl_detector_end(space, &renderer->detector, before, after, use->channels);
  ping_pong_swap(&renderer->results);
  renderer->step++;
  return true;
}

static void draw_whole(Renderer *renderer) {
  const ShaderUse *use = renderer->use;
  set_up(renderer, use->picture->size);
  while (renderer->step < use->steps && !workspace_is_over(renderer->space) && draw_step(renderer))
    workspace_count_step(renderer->space, renderer->step, use->steps);
  copy_texture(renderer, renderer->results.front, workspace_target(renderer->space),
               renderer->flipped);
}

// ---- A source, in pieces ----

// Derivatives are computed in 2x2 squares of pixels, so every draw starts at even coordinates.
static void draw_piece(Renderer *renderer, Rect piece) {
  Workspace *space = renderer->space;
  const Picture *picture = renderer->use->picture;
  const Rect in_target = {piece.x - space->launch->rect.x, piece.y - space->launch->rect.y,
                          piece.width, piece.height};
  if (picture->seamless) {
    piece.x = modulo(piece.x, picture->size.width);
    piece.y = modulo(piece.y, picture->size.height);
  }
  if (renderer->flipped)
    piece.y = picture->size.height - piece.y - piece.height;
  const Rect in_result = {modulo(piece.x, 2), modulo(piece.y, 2), piece.width, piece.height};
  Texture *result = renderer->results.back.texture;
  gl_clear_texture(result);
  renderer->paces[0] = (Pace){0}; // One piece's speed does not predict the next piece's.
  draw_frame(renderer, (Rect){piece.x - in_result.x, piece.y - in_result.y,
                              piece.width + in_result.x, piece.height + in_result.y});
  gl_copy(workspace_gl(space), result, in_result, workspace_target(space).texture, in_target,
          renderer->flipped);
  space->device->functions->keep_up(space->device);
}

// In a seamless picture, pieces also end where the picture repeats.
static void draw_pieces(Renderer *renderer) {
  Workspace *space = renderer->space;
  const Picture *picture = renderer->use->picture;
  const Rect rect = space->launch->rect;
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

// The loop budget is checked first, because a truncated loop may be why a run has not settled.
static void check_result(const Renderer *renderer) {
  Workspace *space = renderer->space;
  const char *path = renderer->use->shader.path;
  if (renderer->alarm.texture && gl_alarm_was_raised(space, renderer->alarm))
    workspace_fail(
        space,
        "%s ran out of llvmpipe's loop budget, which is 65535 iterations for each pixel in one "
        "pass; spread the work over steps=, or use a hardware GPU",
        path);
  if (renderer->use->settles && !gl_detector_is_settled(&renderer->detector, 0))
    workspace_fail(space, "%s has not settled after %" PRId64 " steps; raise steps=", path,
                   renderer->step);
  if (!space->failed)
    space->failed = !gl_finish(workspace_gl(space), space->error);
}

void shader_render(Workspace *space) {
  const ShaderUse *use = space->node->data;
  const bool native = use->shader.dialect == DIALECT_NATIVE;
  Renderer renderer = {.space = space,
                       .use = use,
                       .flipped = shader_starts_at_bottom(&use->shader),
                       .compute = native && space->device->computes && !use->settles &&
                                  !use->shader.rasterised};
  if (node_is_whole(space->node))
    draw_whole(&renderer);
  else
    draw_pieces(&renderer);
  check_result(&renderer);
  gl_detector_free(&renderer.detector);
}
