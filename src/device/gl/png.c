// Does most of the PNG encoder's work on the device. Samples go to a staging buffer, are filtered
// into a second buffer, and are deflated from there into mapped memory.
#include "device/gl/internal.h"

#include "base/glsl.h"

#include "files/lib/png.glsl"

enum { STAGE, FILTER, DEFLATE, KERNELS };

// The cost of each sample or byte, in the units of Node.cost.
#define STAGING_COST 0.25
#define CODING_COST 0.5

// Each kernel writes to `to`, at storage binding 0, and reads the buffers at the later bindings.
static Draw describe_draw(int kernel, const DeviceBuffer *to, int64_t columns, int64_t rows) {
  static const char *const shaders[KERNELS] = {"files/stage_samples.comp", "files/png_filter.comp",
                                               "files/png_deflate.comp"};
  return (Draw){.shader = shaders[kernel],
                .compute = true,
                .groups = {(int)columns, (int)rows},
                .params_size = kernel == STAGE ? sizeof(Staging) : sizeof(Png),
                .stream = to};
}

bool gl_add_png_programs(Gl *gl, Error *error) {
  for (int kernel = 0; kernel < KERNELS; kernel++) {
    const Draw draw = describe_draw(kernel, &gl->staging, 0, 0);
    if (!gl_kernel_program(gl, &draw, error))
      return false;
  }
  return true;
}

bool gl_begin_staging(Gl *gl, size_t bytes, Error *error) {
  return gl_reserve_storage(gl, &gl->staging, bytes, error);
}

bool gl_stage_samples(Gl *gl, TileRows rows, Error *error) {
  Texture *texture = rows.buffer;
  const int sample_bytes = gl_texel_formats[texture->shape.texels].bytes;
  const Staging params = {.offset = (int)rows.offset,
                          .stride = (int)rows.stride * sample_bytes,
                          .first_row = (int)rows.rect.y,
                          .width = (int)rows.rect.width,
                          .sample_bytes = sample_bytes,
                          .blank = rows.blank};
  const int64_t words = rows.rect.width * sample_bytes / 4 + 2; // The ends may be partial words.
  Draw draw =
      describe_draw(STAGE, &gl->staging, divide_up(words, STAGING_THREADS), rows.rect.height);
  draw.params = &params;
  draw.size = rect_size(rows.rect);
  draw.cost = STAGING_COST;
  draw.sources[0].buffer = texture;
  return gl_draw(gl, &draw, error);
}

static void add_file(Png *png, const BandRead *band, const Target *target) {
  const Layout *layout = &target->file;
  const int64_t offset = (int64_t)target->offset * band->rows;
  const int64_t row_bytes = (int64_t)layout_row_bytes(layout);
  const bool flip = band->sweep->canvas.flip;
  png->files[png->file_count++] =
      (PngFile){.first_sample = (int)(offset + (flip ? (band->rows - 1) * row_bytes : 0)),
                .stride = (int)(flip ? -row_bytes : row_bytes),
                .row_bytes = (uint)row_bytes,
                .pixel_bytes = (uint)(row_bytes / layout->width),
                .depth = (uint)layout->depth,
                .first_header = (uint)offset,
                .first_piece = png->pieces};
  png->pieces += piece_count((uint)(smaller(png->strip_rows, band->rows) * (row_bytes + 1)));
}

static bool encode_files(Gl *gl, Png params, const DeviceBuffer *to, Error *error) {
  const int64_t strips = divide_up(params.rows, params.strip_rows);
  if (!gl_reserve_storage(gl, &gl->filtered, (size_t)strips * params.pieces * PIECE_SCRATCH_BYTES,
                          error))
    return false;
  Draw filter = describe_draw(FILTER, &gl->filtered, (int64_t)params.pieces * PIECE_PARTS, strips);
  Draw deflate = describe_draw(DEFLATE, to, params.pieces, strips);
  filter.params = deflate.params = &params;
  filter.cost = deflate.cost = CODING_COST;
  filter.size = (Size){0, params.rows};
  for (int i = 0; i < params.file_count; i++)
    filter.size.width += params.files[i].row_bytes;
  deflate.size = filter.size;
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, gl->staging.name);
  if (!gl_draw(gl, &filter, error))
    return false;
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, gl->filtered.name);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, gl->filtered.name);
  return gl_draw(gl, &deflate, error);
}

bool gl_encode_png(Gl *gl, const BandRead *band, const DeviceBuffer *to, Error *error) {
  const Sweep *sweep = band->sweep;
  for (int i = 0; i < sweep->target_count;) {
    Png png = {(uint)band->rows, (uint)sweep->tiling.strip_height};
    for (; i < sweep->target_count && png.file_count < MOST_PNG_FILES; i++)
      if (sweep->targets[i].coded_row_bytes)
        add_file(&png, band, &sweep->targets[i]);
    if (png.file_count > 0 && !encode_files(gl, png, to, error))
      return false;
  }
  return true;
}
