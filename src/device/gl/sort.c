// A stable radix sort of 32-bit keys in compute shaders. shaders/tone/lib/sort.glsl has the method.
#include "device/gl/internal.h"

#include "device/cpu/glsl.h"

#include "tone/lib/order.glsl"
#include "tone/lib/sort_params.glsl"

enum { DIGITS = SORT_THREADS, MAX_BLOCKS = 65535 };
enum { KEYS, PAYLOADS, NEXT_KEYS, NEXT_PAYLOADS, COUNTS };

int64_t gl_sort_capacity(int64_t storage_bytes) {
  return smaller(storage_bytes / 4, (int64_t)SORT_BLOCK * MAX_BLOCKS);
}

// The context keeps the buffers, since allocating them takes longer than a sort.
static bool make_room(Gl *gl, const Sort *sort, bool payloads, Error *error) {
  if (!gl->sort_buffers[0])
    glGenBuffers(SORT_BUFFERS, gl->sort_buffers);
  for (int i = 0; i < SORT_BUFFERS; i++) {
    const int64_t words = i == COUNTS          ? DIGITS * ((int64_t)sort->blocks + 1)
                          : i % 2 && !payloads ? 1
                                               : sort->count;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, gl->sort_buffers[i]);
    if (words <= gl->sort_words[i])
      continue;
    gl->sort_words[i] = 0;
    glBufferData(GL_SHADER_STORAGE_BUFFER, words * 4, NULL, GL_DYNAMIC_COPY);
    if (!gl_check(gl, "allocate room to sort", error))
      return false;
    gl->sort_words[i] = words;
  }
  return true;
}

static bool run(Gl *gl, Draw draw, const char *shader, uint32_t groups, Error *error) {
  draw.shader = shader;
  draw.compute = true;
  draw.params_size = sizeof(Sort);
  draw.groups[0] = (int)groups;
  draw.groups[1] = 1;
  draw.size = (Size){((const Sort *)draw.params)->count, 1};
  return gl_draw(gl, &draw, error);
}

// Four passes bring the keys back to the buffers that they started in.
static bool sort_buffers(Gl *gl, Sort sort, bool payloads, Error *error) {
  Line defines = {0};
  line_add(&defines, "%s%s", payloads ? "#define PAYLOADS\n" : "",
           gl->info.subgroups
               ? "#define SUBGROUPS\n#extension GL_KHR_shader_subgroup_ballot : require\n"
                 "#extension GL_KHR_shader_subgroup_shuffle : require\n"
               : "");
  const Draw plain = {.params = &sort}, scatter = {.params = &sort, .defines = defines.text};
  for (GLuint pass = 1; pass <= 4; pass++, sort.shift += 8) {
    if (!run(gl, plain, "tone/sort_count.comp", sort.blocks, error) ||
        !run(gl, plain, "tone/sort_scan.comp", DIGITS, error) ||
        !run(gl, scatter, "tone/sort_scatter.comp", sort.blocks, error))
      return false;
    for (GLuint i = KEYS; i < COUNTS; i++)
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i,
                       gl->sort_buffers[(i + pass * NEXT_KEYS) % COUNTS]);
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
  glBindBuffer(GL_COPY_READ_BUFFER, gl->sort_buffers[KEYS]);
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
  const char *defines = ranks ? "#define PAYLOADS\n" : NULL;
  const Draw load = {.defines = defines, .params = &sort, .sources = {launch->inputs[0]}};
  const Draw store = {.defines = defines, .params = &sort, .targets = {launch->outputs[0]}};
  if (!make_room(gl, &sort, ranks, error) ||
      !run(gl, load, "tone/sort_load.comp", sort.blocks, error) ||
      !sort_buffers(gl, sort, ranks, error) ||
      !run(gl, store, "tone/sort_store.comp", sort.blocks, error))
    return false;
  *has_nan = read_last_key(gl, sort.count) == NAN_KEY;
  return gl_check(gl, "sort", error);
}
