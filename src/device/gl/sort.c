// A stable radix sort of 32-bit keys in compute shaders. shaders/tone/lib/sort.glsl has the method.
#include "device/gl/internal.h"

#include "device/cpu/glsl.h"

#include "tone/lib/order.glsl"
#include "tone/lib/sort_params.glsl"

enum { DIGITS = SORT_THREADS, MAX_BLOCKS = 65535 };
enum { KEYS, PAYLOADS, NEXT_KEYS, NEXT_PAYLOADS, COUNTS };

int64_t gl_storage_capacity(int64_t storage_bytes) {
  return smaller(storage_bytes / 4, (int64_t)SORT_BLOCK * MAX_BLOCKS);
}

static bool make_room(Gl *gl, const Sort *sort, bool payloads, Error *error) {
  for (int i = KEYS; i < COUNTS; i++)
    if (!gl_bind_storage(gl, i, i % 2 && !payloads ? 1 : sort->count, error))
      return false;
  return gl_bind_storage(gl, COUNTS, DIGITS * ((int64_t)sort->blocks + 1), error);
}

typedef enum { LOAD, COUNT_DIGITS, SCAN, SCATTER, STORE, SORT_STEPS } SortStep;

static Draw step_draw(const Gl *gl, SortStep step, bool payloads, Line *defines) {
  static const char *const shaders[] = {"tone/sort_load.comp", "tone/sort_count.comp",
                                        "tone/sort_scan.comp", "tone/sort_scatter.comp",
                                        "tone/sort_store.comp"};
  if (payloads && step != COUNT_DIGITS && step != SCAN)
    line_add(defines, "#define PAYLOADS\n");
  if (gl->info.subgroups && step == SCATTER)
    line_add(defines, "#define SUBGROUPS\n#extension GL_KHR_shader_subgroup_ballot : require\n"
                      "#extension GL_KHR_shader_subgroup_shuffle : require\n");
  return (Draw){.shader = shaders[step], .defines = defines->text, .compute = true};
}

bool gl_add_sort_programs(Gl *gl, bool ranks, Error *error) {
  for (SortStep step = LOAD; step < SORT_STEPS; step++) {
    Line defines = {0};
    Draw draw = step_draw(gl, step, ranks, &defines);
    Texture target = {.shape = {TEXELS_FLOAT}};
    draw.targets[0] = step == STORE ? &target : NULL;
    if (!gl_kernel_program(gl, &draw, error))
      return false;
  }
  return true;
}

typedef struct {
  Gl *gl;
  const Launch *launch;
  Sort params;
  bool payloads;
} Sorting;

static bool run(const Sorting *sorting, SortStep step, Error *error) {
  Line defines = {0};
  Draw draw = step_draw(sorting->gl, step, sorting->payloads, &defines);
  draw.params = &sorting->params;
  draw.params_size = sizeof(Sort);
  draw.groups[0] = step == SCAN ? DIGITS : (int)sorting->params.blocks;
  draw.groups[1] = 1;
  draw.size = (Size){sorting->params.count, 1};
  if (step == LOAD)
    draw.sources[0] = sorting->launch->inputs[0];
  if (step == STORE)
    draw.targets[0] = sorting->launch->outputs[0];
  return gl_draw(sorting->gl, &draw, error);
}

// Four passes bring the keys back to the buffers that they started in.
static bool sort_buffers(Sorting sorting, Error *error) {
  for (GLuint pass = 1; pass <= 4; pass++, sorting.params.shift += 8) {
    if (!run(&sorting, COUNT_DIGITS, error) || !run(&sorting, SCAN, error) ||
        !run(&sorting, SCATTER, error))
      return false;
    for (GLuint i = KEYS; i < COUNTS; i++)
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i,
                       sorting.gl->storage[(i + pass * NEXT_KEYS) % COUNTS].name);
  }
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  return true;
}

// Reading the keys' own buffer would make NVIDIA's driver move it out of video memory.
static uint32_t read_last_key(Gl *gl, int64_t count) {
  uint32_t key = 0;
  if (!gl->key_buffer) {
    glGenBuffers(1, &gl->key_buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, gl->key_buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, sizeof key, NULL, GL_STREAM_READ);
  }
  glBindBuffer(GL_COPY_READ_BUFFER, gl->storage[KEYS].name);
  glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (count - 1) * 4, 0, sizeof key);
  glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof key, &key);
  return key;
}

bool gl_sort_picture(const Device *device, const Launch *launch, bool ranks, bool *has_nan,
                     Error *error) {
  Gl *gl = device->context;
  const int64_t count = launch->rect.width * launch->rect.height;
  const Sort sort = {.count = (uint32_t)count,
                     .blocks = (uint32_t)divide_up(count, SORT_BLOCK),
                     .width = (int32_t)launch->rect.width,
                     .share_upper = upper_word(rank_share(count)),
                     .share_lower = lower_word(rank_share(count))};
  const Sorting sorting = {gl, launch, sort, ranks};
  if (!make_room(gl, &sort, ranks, error) || !run(&sorting, LOAD, error) ||
      !sort_buffers(sorting, error) || !run(&sorting, STORE, error))
    return false;
  *has_nan = read_last_key(gl, sort.count) == NAN_KEY;
  return gl_check(gl, "sort", error);
}
