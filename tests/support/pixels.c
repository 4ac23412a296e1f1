// Rendering in this process, and arithmetic on the results.
#include "support.h"

#undef fail
#include "engine_support.h"
#include "run/run.h"

const char *const backends[3] = {"--backend cpu", "--backend gpu --stage fragment",
                                 "--backend gpu --stage compute"};

static const Storage disk = {.has_whole_disk = true};
static Engine *engine;

void close_engine(void) {
  engine_destroy(engine);
  engine = NULL;
}

Plan *plan_words(const char *line, Command *command, Error *error) {
  Word *words = scratch(strlen(line) * sizeof(Word));
  int count = 0;
  char *rest = (char *)text("%s", line);
  for (char *word; (word = strtok_r(rest, " ", &rest));)
    words[count++] = (Word){.text = word};
  command->storage = &disk;
  if (!parse_command(words, count, NULL, command, error))
    return NULL;
  Plan *plan = plan_job(&command->job, command->job.picture.seed, (InputGate){0}, error);
  if (plan && plan_check_inputs(plan, error))
    return plan;
  plan_free(plan);
  return NULL;
}

static const char *told; // By the last run.

static bool note_ranges(const Run *run, const Report *report, const Summary *summaries,
                        Error *error) {
  (void)run;
  (void)error;
  for (int i = 0; i < report->reduction->input_count; i++) // Adding 0 makes the two zeros one.
    told = text("%srange: %.9g %.9g\n", told, summaries[i].min + 0.0f, summaries[i].max + 0.0f);
  return true;
}

static void note_warning(const Run *run, const char *warning) {
  (void)run;
  told = text("%swarning: %s\n", told, warning);
}

bool run_graph(const Graph *graph, Machine machine, Error *error) {
  told = "";
  if (!engine)
    engine = engine_create(0, 0, true);
  Schedule schedule = {0};
  Run run = {graph, &schedule, machine, .observer = {note_ranges, .warned = note_warning},
             .storage = &disk};
  const bool good = run_choose(engine, &run, error) && run_to_end(engine, &run, error);
  schedule_free(&schedule);
  return good;
}

bool is_valid(const char *words) {
  Command command = {0};
  Plan *plan = plan_words(words, &command, &(Error){0});
  const bool good = plan != NULL;
  plan_free(plan);
  command_free(&command);
  return good;
}

// Returns the shape of the last output.
static Pixels run_line(const char *line, bool may_fail) {
  Error error = {0};
  Command command = {0};
  Plan *plan = plan_words(line, &command, &error);
  expect(plan, "%s: %s", line, error.message);
  const bool good = run_graph(&plan->graph, command.job.machine, &error);
  const Picture *picture = &plan->graph.picture;
  Pixels shape = {.width = (int)picture->region.width,
                  .height = (int)picture->region.height,
                  .slices = (int)picture->slices};
  for (const Output *output = plan->graph.outputs; output; output = output->next)
    shape.channels = output->image.channels;
  plan_free(plan);
  command_free(&command);
  expect(good || may_fail, "%s: %s", line, error.message);
  if (!good)
    told = text("%serror: %s\n", told, error.message);
  return shape;
}

static const char *on_cpu(const char *format, va_list arguments) {
  char words[4096];
  vsnprintf(words, sizeof words, format, arguments);
  return text("%s %s", backends[0], words);
}

void run_words(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  run_line(on_cpu(format, arguments), false);
  va_end(arguments);
}

const char *try_words(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  run_line(on_cpu(format, arguments), true);
  va_end(arguments);
  return told;
}

Pixels render(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Pixels image = run_line(text("%s -o rendered.r32", on_cpu(format, arguments)), false);
  va_end(arguments);
  const Bytes bytes = read_file("rendered.r32");
  remove("rendered.r32");
  image.count = (size_t)image.width * image.height * image.channels * image.slices;
  assert_int_equal(bytes.size, image.count * sizeof(float));
  image.values = (float *)bytes.data;
  return image;
}

Pixels new_pixels(int width, int height, int channels) {
  const size_t count = (size_t)width * height * channels;
  return (Pixels){width, height, channels, 1, count, scratch(count * sizeof(float))};
}

float *pixel(Pixels image, int64_t x, int64_t y) {
  x = (x % image.width + image.width) % image.width;
  y = (y % image.height + image.height) % image.height;
  return image.values + (y * image.width + x) * image.channels;
}

void expect_same(Pixels a, Pixels b, const char *what) {
  expect(a.count == b.count && a.width == b.width, "%s: the shapes differ", what);
  for (size_t i = 0; i < a.count; i++)
    expect(memcmp((char *)&a.values[i], (char *)&b.values[i], sizeof(float)) == 0,
           "%s: %.9g against %.9g at %zu,%zu", what, a.values[i], b.values[i],
           i / a.channels % a.width, i / a.channels / a.width);
}

double largest_difference(Pixels a, Pixels b) {
  assert_int_equal(a.count, b.count);
  double largest = 0;
  for (size_t i = 0; i < a.count; i++) {
    const double difference = fabs((double)a.values[i] - b.values[i]);
    largest = isnan(difference) ? INFINITY : fmax(largest, difference);
  }
  return largest;
}

Pixels window(Pixels image, int64_t x, int64_t y, int width, int height) {
  Pixels part = new_pixels(width, height * image.slices, image.channels);
  for (int z = 0; z < image.slices; z++, image.values += image.count / image.slices)
    for (int j = 0; j < height; j++)
      for (int i = 0; i < width; i++)
        memcpy(pixel(part, i, z * height + j), pixel(image, x + i, y + j),
               image.channels * sizeof(float));
  part.height = height;
  part.slices = image.slices;
  return part;
}

Moments moments(Pixels image, int channel) {
  const double count = (double)image.count / image.channels;
  Moments result = {.min = INFINITY, .max = -INFINITY};
  for (size_t i = channel; i < image.count; i += image.channels) {
    result.min = fmin(result.min, image.values[i]);
    result.max = fmax(result.max, image.values[i]);
    result.mean += image.values[i] / count;
  }
  for (size_t i = channel; i < image.count; i += image.channels)
    result.deviation += pow(image.values[i] - result.mean, 2) / count;
  result.deviation = sqrt(result.deviation);
  return result;
}

double correlation(Pixels a, Pixels b) {
  const Moments of_a = moments(a, 0), of_b = moments(b, 0);
  double sum = 0;
  for (size_t i = 0; i < a.count; i++)
    sum += (a.values[i] - of_a.mean) * (b.values[i] - of_b.mean);
  return sum / (double)a.count / of_a.deviation / of_b.deviation;
}

// The mean square of the steps from column x to the next, or from row y.
static double step_energy(Pixels image, int at, bool down) {
  const int length = down ? image.width : image.height;
  double sum = 0;
  for (int i = 0; i < length; i++)
    sum += pow(down ? *pixel(image, i, at + 1) - *pixel(image, i, at)
                    : *pixel(image, at + 1, i) - *pixel(image, at, i),
               2);
  return sum / length;
}

void seam_ratios(const char *words, int seeds, double ratios[2]) {
  double seam[2] = {0}, others[2] = {0};
  for (int seed = 0; seed < seeds; seed++) {
    const Pixels image = render("%s --seed %d", words, seed);
    for (int down = 0; down < 2; down++) {
      const int side = down ? image.height : image.width, stride = side / 100 + 1;
      seam[down] += step_energy(image, side - 1, down);
      for (int at = 0; at < side - 1; at += stride)
        others[down] += step_energy(image, at, down) * stride / (side - 1);
    }
  }
  for (int down = 0; down < 2; down++)
    ratios[down] = sqrt(seam[down] / others[down]);
}

void expect_seamless(const char *words, int seeds) {
  double ratios[2];
  seam_ratios(words, seeds, ratios);
  expect(fmin(ratios[0], ratios[1]) > 0.5 && fmax(ratios[0], ratios[1]) < 1.5,
         "%s: the steps across the wrap are %g and %g times the others", words, ratios[0],
         ratios[1]);
}

void save_npy(const char *path, Pixels image) {
  enum { HEADER = 128 };
  char *file = scratch(HEADER + image.count * sizeof(float));
  const char *shape = text("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d, %d)}",
                           image.height, image.width, image.channels);
  snprintf(file, HEADER + 1, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER - 10, 0, HEADER - 11, shape);
  memcpy(file + HEADER, image.values, image.count * sizeof(float));
  write_file(path, file, HEADER + image.count * sizeof(float));
}

Pixels slice_of(Pixels volume, int z) {
  volume.count /= volume.slices;
  volume.values += z * volume.count;
  volume.slices = 1;
  return volume;
}
