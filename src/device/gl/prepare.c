// Finds the programs that a schedule needs, and writes their sources. They can then compile in
// parallel, while the CPU works. A program that is missed here is compiled on first use.
#include <stdlib.h>

#include "base/hash.h"
#include "device/gl/internal.h"
#include "device/workspace.h"

#include "device/cpu/glsl.h"

#include "engine/lib/extend.glsl"

// ---- Algorithms ----

// An algorithm's passes are known only by running it. A rehearsal runs it on a device that computes
// nothing, and only notes the program of each pass. Its buffers are placeholders, because a program
// depends only on the formats of its targets.

enum { MOST_REHEARSED_PASSES = 4000 }; // A longer algorithm only repeats itself.

typedef struct {
  Gl *gl;
  int passes, reads;
} Rehearsal;

static void *allocate(const Device *device, BufferShape shape, Error *error) {
  (void)device;
  Texture *texture = calloc(1, sizeof *texture);
  if (texture)
    texture->shape.texels = gl_buffer_texels(0, shape.channels);
  else
    (void)fail_memory(error);
  return texture;
}

static void release(const Device *device, void *buffer) {
  (void)device;
  free(buffer);
}

static void upload(const float *from, int64_t stride, void *buffer, Size size) {
  (void)from;
  (void)stride;
  (void)buffer;
  (void)size;
}

static void copy(const Device *device, View from, View to, Size size) {
  (void)device;
  (void)from;
  (void)to;
  (void)size;
}

// Gives ones and zeros in turn, so that a loop which tests a residual runs once, and then ends.
static bool read_made_up(const Device *device, View from, float *to, int64_t stride, Size size,
                         Error *error) {
  (void)from;
  (void)error;
  const float value = (float)(++((Rehearsal *)device->context)->reads % 2);
  for (int64_t i = 0; i < stride * size.height; i++)
    to[i] = value;
  return true;
}

static bool note_pass(const Device *device, const Launch *launch, Error *error) {
  Rehearsal *rehearsal = device->context;
  if (++rehearsal->passes > MOST_REHEARSED_PASSES)
    return fail(error, "the rehearsal is over");
  const Draw draw = gl_launch_draw(launch, device->computes);
  return gl_kernel_program(rehearsal->gl, &draw, error) != NULL;
}

static bool note_sort(const Device *device, const Launch *launch, bool ranks, bool *has_nan,
                      Error *error) {
  (void)launch;
  *has_nan = false;
  return gl_add_sort_programs(((Rehearsal *)device->context)->gl, ranks, error);
}

static bool note_labelling(const Device *device, const LabelRequest *request, Error *error) {
  (void)request;
  return gl_add_label_programs(((Rehearsal *)device->context)->gl, error);
}

static bool go_on(void *context, double fraction) {
  (void)context;
  (void)fraction;
  return true;
}

// The jobs of a batch mostly have the same algorithms, and one rehearsal serves them all.
static bool was_rehearsed(Gl *gl, const Node *node, int wraps) {
  const int64_t shape[] = {node->size.width, node->size.height, node->input_count, wraps};
  const uint64_t key = hash_bytes((uintptr_t)node->kernel, shape, sizeof shape);
  uint64_t *slot = &gl->rehearsed[key % COUNT(gl->rehearsed)];
  const bool known = *slot == key;
  *slot = key;
  return known;
}

static void rehearse(Gl *gl, const Schedule *schedule, const Stage *stage) {
  static const DeviceFunctions functions = {.allocate = allocate,
                                            .release = release,
                                            .upload = upload,
                                            .copy = copy,
                                            .read = read_made_up,
                                            .run = note_pass,
                                            .sort = note_sort,
                                            .label = note_labelling};
  const Node *node = stage->node;
  const Picture *picture = &schedule->graph->picture;
  if (node->kernel->needs == NEEDS_OPENGL || was_rehearsed(gl, node, wrapping_axes(picture, node)))
    return;
  const Device device = {&functions, &(Rehearsal){gl}, &gl->info,
                         .max_side = schedule->limits.max_side,
                         .computes = schedule->limits.compute};
  const Launch launch = {stage, size_rect(node->size),
                         .results = calloc((size_t)node->index + 1, sizeof(NodeResult)),
                         .picture = picture, .progress = {go_on}};
  if (!launch.results)
    return;
  for (int i = 0; node->measurement && i < MAX_CHANNELS; i++)
    launch.results[node->measurement->index].summaries[i] = (Summary){.max = 1, .count = 1};
  (void)workspace_run(&device, &launch, &(Error){0});
  free(launch.results);
}

// ---- Stages ----

static bool add_stage_program(Gl *gl, bool compute, const Stage *stage, bool streams,
                              Error *error) {
  Texture targets[MAX_OUTPUTS] = {0};
  Launch launch = {stage, .stream = streams ? &gl->staging : NULL};
  for (int i = 0; !streams && i < stage->output_count; i++) {
    const StageOutput *output = &stage->outputs[i];
    targets[i].shape.texels = output->target
                                  ? gl_buffer_texels(output->target->samples.depth, 1)
                                  : gl_buffer_texels(0, output->node ? output->node->channels : 1);
    launch.outputs[i] = &targets[i];
  }
  const Draw draw = gl_launch_draw(&launch, compute);
  return gl_kernel_program(gl, &draw, error) != NULL;
}

// A stage that reads past the edge of a kept picture gets a copy with its margins filled in.
static bool may_need_margins(const Stage *stage) {
  for (int i = 0; i < stage->input_count; i++)
    if (stage->inputs[i].kept != NONE && stage->kind != STAGE_KEEP)
      return true;
  return false;
}

static bool add_programs(Gl *gl, const Schedule *schedule, const Sweep *sweep, const Stage *stage,
                         Error *error) {
  static const Kernel extend = {KERNEL_OF(extend)};
  const bool compute = schedule->limits.compute;
  if (stage->kind == STAGE_REDUCE)
    return gl_add_reduce_programs(gl, compute, stage->node->kernel->moments, error);
  if (stage->kind == STAGE_KERNEL && stage->node->kernel->algorithm) {
    rehearse(gl, schedule, stage);
    return true;
  }
  const Stage margins = {STAGE_KERNEL, ON_GPU, &(Node){&extend}, .output_count = 1};
  if (may_need_margins(stage) && !add_stage_program(gl, compute, &margins, false, error))
    return false;
  return stage->kind == STAGE_KERNEL || stage->kind == STAGE_FUSED
             ? add_stage_program(gl, compute, stage, sweep->tiling.streams, error)
             : true;
}

static int count_unstarted(const Gl *gl) {
  int count = 0;
  for (const GlProgram *program = gl->programs; program; program = program->next)
    count += program->name == 0;
  return count;
}

bool gl_prepare(const Device *device, const Schedule *schedule, Error *error) {
  Gl *gl = device->context;
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    // More programs would evict the first ones from the cache before they are used.
    if (count_unstarted(gl) > KEPT_PROGRAMS / 2)
      break;
    for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
      if (stage->processor == ON_GPU && !add_programs(gl, schedule, sweep, stage, error))
        return false;
    if (sweep_is_coded(sweep) && !gl_add_png_programs(gl, error))
      return false;
  }
  return true;
}
