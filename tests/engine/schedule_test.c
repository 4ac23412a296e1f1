// Properties of schedules, for random commands on random devices. None of these is run.
#include "support.h"

#undef fail
#include "base/tiler.h"
#include "chains.h"
#include "engine_support.h"
#include "schedule/stage.h"

static Limits any_limits(Random *random, bool needs_gl) {
  const bool gl = needs_gl || below(random, 2), compute = gl && below(random, 2);
  const int64_t budget = (64 * MEGABYTE) << below(random, 6);
  const int64_t side = gl ? 4096 << below(random, 4) : 1 << 18;
  return (Limits){.processor = gl ? ON_GPU : ON_CPU,
                  .threads = 1 + below(random, 32),
                  .budget = budget,
                  .stretched_budget = below(random, 4) ? budget : 2 * budget,
                  .memory = {16384 * MEGABYTE, 8192 * MEGABYTE},
                  .max_side = side,
                  .tile_width = gl ? side : 512,
                  .tile_pixels = INT64_C(1) << (gl ? 20 + 6 * below(random, 2) : 16),
                  .work_tile = below(random, 5) ? AUTO : 200 + below(random, 2000),
                  .keeping_cost = 2.5,
                  .fused_params_bytes = gl ? 1024 : MAX_PARAMS_BYTES,
                  .compute = compute,
                  .streams = compute,
                  .storage_capacity = compute ? 1 << 25 : 0,
                  .jobs = INFINITY};
}

// A chain with whole-picture steps and outputs among its steps, on a picture of up to 6000 a side.
static const char *any_large_job(Random *random) {
  const char *job = text("%s --stats", any_chain(random, "--size 8", below(random, 14)));
  for (int count = below(random, 4); count > 0; count--)
    job = text("%s %s --stats", job,
               ANY(random, "--blur 300", "--normalize", "--fluid 1", "--preview", "--equalize",
                   "--use a --blur 20 --normalize --blend add with=b", "-o {x}{y}.r16 flip=1"));
  const int width = 2 + 2 * below(random, 3000), height = 2 + 2 * below(random, 3000);
  return text("%s -o {x}{y}.png --size %dx%d --slices %d --tiles %d %s %s", job, width, height,
              below(random, 5) ? 1 : 3, below(random, 5) ? 1 : 2,
              ANY(random, "--seamless", "--no-seamless"),
              ANY(random, "", "", "--region -90,70,500x3000", "--region 100000000000,0,64x64"));
}

// ---- Every input is made before it is read ----

static bool is_measured_before(const Schedule *schedule, const Node *node, int sweep) {
  for (int i = 0; i < sweep; i++)
    if (schedule->sweeps[i].reduction == node->measurement)
      return true;
  return !node->measurement;
}

// Follows the registers, to see that each instruction gets the very nodes that it should.
static void check_instructions(const Schedule *schedule, int sweep, const Stage *stage) {
  Input held[MAX_REGISTERS] = {0};
  for (int i = 0; i < stage->input_count; i++)
    held[i] = stage->inputs[i].input;
  for (int index = 0; index < stage->instruction_count; index++) {
    const Instruction *instruction = &stage->instructions[index];
    const Node *node = instruction->node;
    for (int i = 0; i < instruction->argument_count; i++) {
      const Input wanted =
          node ? node->inputs[i]
               : (Input){stage->outputs[instruction->output].target->output->image.nodes[i]};
      assert_ptr_equal(held[instruction->arguments[i]].node, wanted.node);
      assert_int_equal(held[instruction->arguments[i]].channel, wanted.channel);
    }
    if (!node)
      continue;
    assert_true(is_measured_before(schedule, node, sweep));
    assert_in_range(instruction->result, MAX_INPUTS, MAX_REGISTERS - 1);
    held[instruction->result] = (Input){node};
    if (instruction->output != NONE)
      assert_ptr_equal(stage->outputs[instruction->output].node, node);
  }
}

static void check_order(const Schedule *schedule, int number) {
  const Sweep *sweep = &schedule->sweeps[number];
  bool(*freed)[MAX_OUTPUTS] = scratch((size_t)sweep->stage_count * sizeof *freed);
  for (int index = 0; index < sweep->stage_count; index++) {
    const Stage *stage = &sweep->stages[index];
    for (const StageInput *input = stage->inputs; input < stage->inputs + stage->input_count;
         input++)
      if (input->kept != NONE) {
        const Kept *kept = &schedule->kept[input->kept];
        assert_ptr_equal(kept->node, input->input.node);
        assert_in_range(number, kept->first_sweep + 1, kept->last_sweep);
        assert_int_equal(kept->processor, stage->processor);
      } else {
        assert_true(input->stage >= 0 && input->stage < index);
        assert_ptr_equal(sweep->stages[input->stage].outputs[input->output].node,
                         input->input.node);
        assert_false(freed[input->stage][input->output]);
      }
    for (const StageInput *input = stage->inputs; input < stage->inputs + stage->input_count;
         input++)
      if (input->last_use)
        freed[input->stage][input->output] = true;
    check_instructions(schedule, number, stage);
  }
  // So nothing is made that is not read, and nothing is held past its last reader.
  for (int index = 0; index < sweep->stage_count; index++)
    for (int i = 0; i < sweep->stages[index].output_count; i++)
      assert_true(freed[index][i] || sweep->stages[index].outputs[i].target);
}

// ---- Nothing is computed that nothing uses ----

static bool is_read(const Stage *stage, int index) {
  const Instruction *made = &stage->instructions[index];
  for (const Instruction *later = made + 1; later < stage->instructions + stage->instruction_count;
       later++) {
    for (int i = 0; i < later->argument_count; i++)
      if (later->arguments[i] == made->result)
        return true;
    if (later->result == made->result)
      break;
  }
  return made->output != NONE;
}

static void count_use(const Node *node, int *computed, bool *measurement_used) {
  assert_int_equal(++computed[node->index], 1); // Not twice in a sweep.
  if (node->measurement)
    measurement_used[node->measurement->index] = true;
}

static void check_uses(const Schedule *schedule) {
  const Graph *graph = schedule->graph;
  bool *measurement_used = scratch((size_t)graph_node_count(graph));
  bool *kept_read_last = scratch((size_t)schedule->kept_count);
  int written = 0;
  for (int number = 0; number < schedule->sweep_count; number++) {
    const Sweep *sweep = &schedule->sweeps[number];
    int *computed = scratch((size_t)graph_node_count(graph) * sizeof(int));
    for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++) {
      if (stage->kind == STAGE_KERNEL)
        count_use(stage->node, computed, measurement_used);
      for (int i = 0; i < stage->instruction_count; i++) {
        assert_true(is_read(stage, i));
        if (stage->instructions[i].node)
          count_use(stage->instructions[i].node, computed, measurement_used);
      }
      for (int i = 0; i < stage->input_count; i++)
        if (stage->inputs[i].kept != NONE)
          kept_read_last[stage->inputs[i].kept] =
              schedule->kept[stage->inputs[i].kept].last_sweep == number;
      for (int i = 0; i < stage->output_count; i++)
        written += stage->outputs[i].target != NULL;
    }
  }
  assert_int_equal(written, graph->output_count);
  // A global node makes its first result even where only its further ones are read.
  for (int i = 0; i < schedule->kept_count; i++)
    assert_true(kept_read_last[i] || schedule->kept[i].node->kernel->outputs > 1);
  for (const Report *report = graph->reports; report; report = report->next)
    measurement_used[report->reduction->index] = true;
  for (int number = 0; number < schedule->sweep_count; number++)
    if (schedule->sweeps[number].reduction)
      assert_true(measurement_used[schedule->sweeps[number].reduction->index]);
}

// ---- The plan stays within its budget ----

static double float_bytes(Rect rect, const Node *node) {
  return size_area(rect_size(rect)) * node->channels * 4;
}

// Adds up what a run would hold for a tile, apart from what the schedule says of it.
static double peak_bytes(const Schedule *schedule, const Sweep *sweep, Rect tile) {
  Rect *rects = scratch((size_t)sweep->stage_count * sizeof(Rect));
  stage_rects(schedule, sweep, tile, rects);
  double alive = 0, peak = 0;
  for (int index = 0; index < sweep->stage_count; index++) {
    const Stage *stage = &sweep->stages[index];
    double copies = 0, freed = 0;
    for (int i = 0; i < stage->output_count; i++)
      alive += stage->outputs[i].node ? float_bytes(rects[index], stage->outputs[i].node) : 0;
    for (const StageInput *input = stage->inputs; input < stage->inputs + stage->input_count;
         input++) {
      const Rect held =
          input->kept == NONE ? rects[input->stage] : schedule->kept[input->kept].rect;
      Rect read = stage_footprint(stage, input, rects[index]);
      if (!rect_is_empty(rects[index]) &&
          !find_in_buffer(&schedule->graph->picture, input->input.node, held, &read))
        copies += float_bytes(read, input->input.node);
      freed += input->last_use ? float_bytes(held, input->input.node) : 0;
    }
    if (stage->processor == ON_GPU)
      assert_true(larger(rects[index].width, rects[index].height) <= schedule->limits.max_side);
    peak = fmax(peak, alive + copies);
    alive -= freed;
  }
  return peak;
}

static void check_memory(const Schedule *schedule, int number, const char *job) {
  const Sweep *sweep = &schedule->sweeps[number];
  double kept_bytes = 0;
  int64_t required = 0;
  for (const Kept *kept = schedule->kept; kept < schedule->kept + schedule->kept_count; kept++) {
    if (number < kept->first_sweep || number > kept->last_sweep)
      continue;
    required += kept->required ? kept->bytes : 0;
    if (!kept->adopted || number > kept->first_sweep)
      kept_bytes += float_bytes(kept->rect, kept->node) * (double)kept->slices.count;
  }
  const Tiler tiles = {sweep->canvas.region, sweep->tiling.tile};
  const int64_t last = tiler_count(&tiles) - 1, tried[] = {0, last / 2, last};
  for (int i = 0; i < LENGTH(tried); i++) {
    const double bytes = kept_bytes + peak_bytes(schedule, sweep, tiler_piece(&tiles, tried[i]));
    expect(bytes <= (double)sweep->bytes, "sweep %d takes %.0f bytes, not %.0f: %s", number + 1,
           bytes, (double)sweep->bytes, job);
  }

  // A whole node takes memory by the size of the picture, and never by that of the region.
  const Picture *picture = &schedule->graph->picture;
  double whole_bytes = 0;
  for (int i = 0; i < sweep->stage_count; i++)
    if (stage_is_whole(&sweep->stages[i]))
      whole_bytes += 500 * size_area(size_union(picture->size, (Size){64, 64}));
  // The filters after a volume's gather may also have the margins around one pixel.
  if (whole_bytes > 0 && picture->slices > 1) {
    const Rect pixel = {sweep->canvas.region.x, sweep->canvas.region.y, 1, 1};
    whole_bytes += peak_bytes(schedule, sweep, pixel);
  }
  const Limits *limits = &schedule->limits;
  expect((double)(sweep->bytes - required) <= (double)limits->stretched_budget + whole_bytes,
         "sweep %d passes the budget: %s", number + 1, job);
}

TEST(random_schedules_are_sound) {
  const int count = is_long_run() ? 20000 : IS_SANITIZED ? 60 : 600;
  int scheduled = 0, kept = 0;
  for (int seed = 0; seed < count; seed++, clear_scratch()) {
    Random random = random_start((uint32_t)seed, 1);
    const char *job = any_large_job(&random);
    Command command = {0};
    Error error;
    Plan *plan = plan_words(job, &command, &error);
    if (!plan) { // The larger picture may pass a step's limit, and its region the step's end.
      expect(strstr(error.message, "--tiles") || strstr(error.message, "at most") ||
                 strstr(error.message, "the limit"),
             "%s: %s", job, error.message);
      command_free(&command);
      continue;
    }
    Limits limits = any_limits(&random, plan->graph.gpu_only != NULL), cpu = limits;
    cpu.processor = ON_CPU;
    cpu.compute = cpu.streams = false;
    limits.divides = plan->graph.gpu_only && seed % 2;
    Schedule schedule;
    if (schedule_graph(&plan->graph, &limits, &cpu, &schedule, &error)) {
      scheduled++;
      kept += schedule.kept_count > 0;
      check_uses(&schedule);
      for (int i = 0; i < schedule.sweep_count; i++) {
        check_order(&schedule, i);
        check_memory(&schedule, i, job);
      }
    } else {
      expect(error.status == STATUS_USAGE && strstr(error.message, "; "), "%s", error.message);
    }
    schedule_free(&schedule);
    plan_free(plan);
    command_free(&command);
  }
  assert_true(scheduled > count / 2 && scheduled < count && kept > count / 4);
}

// A wide blur of an image that ends has its whole margin only in the middle of the picture.
TEST(the_middle_tile_counts_against_the_budget) {
  const char *job = "--size 4302x334 --preview --blur 300 --stats";
  Command command = {0};
  Error error;
  Plan *plan = plan_words(job, &command, &error);
  assert_non_null(plan);
  for (uint32_t seed = 0; seed < 40; seed++) {
    Random random = random_start(seed, 2);
    const Limits limits = any_limits(&random, true);
    Schedule schedule;
    if (schedule_graph(&plan->graph, &limits, NULL, &schedule, &error))
      for (int i = 0; i < schedule.sweep_count; i++)
        check_memory(&schedule, i, job);
    schedule_free(&schedule);
  }
  plan_free(plan);
  command_free(&command);
}

TEST(a_tiler_covers_each_pixel_once) {
  Random random = random_start(0, 0);
  for (int i = 0; i < 300; i++) {
    const Tiler tiler = {
        {below(&random, 60) - 30, below(&random, 60) - 30, below(&random, 40), below(&random, 40)},
        {1 + below(&random, 12), 1 + below(&random, 12)},
        {below(&random, 20), below(&random, 20)}};
    uint8_t covered[40][40] = {0};
    double area = 0;
    for (int64_t index = 0; index < tiler_count(&tiler); index++) {
      const Rect piece = tiler_piece(&tiler, index);
      assert_true(rect_contains(tiler.rect, piece) && !rect_is_empty(piece));
      assert_true(piece.width <= tiler.largest.width && piece.height <= tiler.largest.height);
      assert_true(!tiler.cell.width ||
                  modulo(piece.x, tiler.cell.width) + piece.width <= tiler.cell.width);
      assert_true(!tiler.cell.height ||
                  modulo(piece.y, tiler.cell.height) + piece.height <= tiler.cell.height);
      for (int64_t y = 0; y < piece.height; y++)
        for (int64_t x = 0; x < piece.width; x++)
          assert_int_equal(covered[piece.y - tiler.rect.y + y][piece.x - tiler.rect.x + x]++, 0);
      area += size_area(rect_size(piece));
    }
    assert_true(area == size_area(rect_size(tiler.rect)));
  }
}
