#include "support.h"

#undef fail
#include "chains.h"
#include "formulas.h"
#include "lang/settings.h"
#include "steps/steps.h"

int below(Random *random, int count) {
  return (int)(random_bits(random) % (uint64_t)larger(count, 1));
}

static int count_of(const void *list) {
  int count = 0;
  while (((const void *const *)list)[count])
    count++;
  return count;
}

const char *any(Random *random, const char *const *words) {
  return words[below(random, count_of(words))];
}

// Most numbers are small. A few lie at an end of the range, capped to keep the job fast.
static double any_number(Random *random, double min, double max) {
  const double most = below(random, 6) ? 1.5 : 20;
  min = fmax(min, -most);
  max = fmin(max, fmax(most, min + 1));
  const int kind = below(random, 10);
  return kind == 0 ? min : kind == 1 ? max : min + (max - min) * random_unit(random);
}

static const char *any_text_number(Random *random, const Param *param) {
  return text("%.6g", any_number(random, param->min, param->max));
}

// A random value for a position, length, scale, range or grid; NULL for any other type.
static const char *any_measure(Random *random, const Step *step, const Param *param) {
  const char *first = any_text_number(random, param), *second = any_text_number(random, param);
  if (param->type == &param_length || strcmp(param->name, "patch") == 0 || step == &step_blur)
    return text("%s%s%s", first, ANY(random, "", "%"),
                step == &step_blur && below(random, 3) == 0 ? text("x%s", second) : "");
  if (param->type == &param_widths)
    return text("%s%s", first, step == &step_pattern ? "%" : "");
  if (param->type == &param_scale || param->type == &param_range)
    return below(random, 2)
               ? first
               : text("%s%s%s", first, param->type == &param_scale ? "x" : "..", second);
  if (param->type == &param_point)
    return text("%s,%s", first, second);
  if (param->type != &param_grid)
    return NULL;
  const int columns = 1 + below(random, 12);
  return text("%dx%d", columns, 1 + below(random, 12));
}

static const char *any_value(Random *random, const Step *step, const Param *param) {
  if (param->choices)
    return any(random, param->choices);
  if (strcmp(param->name, "rotate") == 0 && below(random, 2))
    return param->type == &param_range ? "0..360" : text("%d", 15 * below(random, 24));
  if (param->type == &param_real)
    return any_text_number(random, param);
  if (param->type == &param_integer)
    return text("%d", (int)any_number(random, param->min, param->max));
  if (param->type == &param_frequency)
    return text("%.4gx%.4g", 0.3 + 30 * random_unit(random),
                0.3 + 300 * pow(random_unit(random), 4));
  if (param->type == &param_name)
    return ANY(random, "a", "b", "a", "b", "a.g", "b.a", "b.id", "b.uv", "b.height", "b.normal");
  if (param->type == &param_image)
    return ANY(random, "a", "b", "b.g", "0.3", "#4a8");
  if (param->type == &param_text)
    return step == &step_text ? (param == &step->main ? "Ag" : "g")
                              : ANY(random, "M.1.1Q2,1,.3.8z", "M.5.1a.3.2,30,1,1,.2.3l-1,.4");
  if (strcmp(param->name, "font") == 0)
    return "sign.ttf";
  if (strcmp(param->name, "stamps") == 0)
    return ANY(random, "a,b", "b,b.g,a");
  if (param->type == &param_flag)
    return ANY(random, "0", "1");
  if (param->type == &param_depth)
    return "16";
  const char *measure = any_measure(random, step, param);
  if (measure)
    return measure;
  if (step == &step_math)
    return text(below(random, 2)
                    ? "%s"
                    : ANY(random, "rgba(v,%s,hash(x,a),v)", "sample(v,%s,a)", "sample(%s,b,x,a)",
                          "mean(%s)-lowest(a)/highest(v)", "normalize(v)*hue(%s)+luma(b)"),
                any_formula(random, 3, NULL).text);
  if (step == &step_call)
    return ANY(random, "hex-tiles", "adjust", "cracks", "curvature", "dirt", "even-light", "grunge",
               "moss", "pad", "scratches", "snow", "wet", "worn-edges");
  if (step == &step_pattern)
    return ANY(random, "random", "0", "0.25", "-0.5");
  if (step == &step_reaction_diffusion)
    return ANY(random, "0", "0.03", "0.06");
  if (step == &step_lightmap)
    return strcmp(param->name, "sun") == 0 ? ANY(random, "none", "0,90", "200,5", "-33,40")
                                           : ANY(random, "0", "0.7", "a", "b");
  if (step == &step_input)
    return ANY(random, "in.png", "photo.png");
  if (step == &step_levels)
    return text("%.4g,%.4g", random_unit(random) - 0.3, random_unit(random) + 0.3);
  if (step == &step_ramp)
    return ANY(random, "terrain", "fire", "0.4:#f00,0.4:#0f8,0.7:#123", "0:1,0.5:0.2,1:0.9");
  expect(step == &step_pack, "no values are known for %s of --%s", param->name, step->name);
  return ANY(random, "a,b,0.5", "b,-2,a,b");
}

// Counts round the exact steps that give an image.
static const Step *chained_step(uint32_t index, uint32_t *rounds) {
  static const Step *found[128];
  static uint32_t count;
  if (!count)
    for (const Step *const *step = steps; *step; step++)
      if (is_exact(*step) && (*step)->role != STEP_SINK)
        found[count++] = *step;
  assert_in_range(count, 1, LENGTH(found));
  *rounds = index / (uint32_t)larger(count, 1);
  return found[index - *rounds * count];
}

static const Step *any_step(Random *random, bool source) {
  static const Step *const sources[] = {&step_noise, &step_noise, &step_pattern, &step_shape};
  return source ? sources[below(random, LENGTH(sources))]
                : chained_step((uint32_t)random_bits(random), &(uint32_t){0});
}

static const char *any_words(Random *random, const Step *step) {
  // A fill fails if every pixel is a hole, so the first pixel of its mask is not one.
  if (step == &step_fill)
    return text("--as c --math luma(v)*(x*size.x>1||y*size.y>1) --as holes --use c --fill "
                "mask=holes mode=%s",
                ANY(random, "smooth", "nearest"));
  const char *words =
      text("--%s %s", step->name, step->main.name ? any_value(random, step, &step->main) : "");
  for (const Param *key = step->keys; key && key->name; key++) {
    const Param param = describe_key(key);
    // Reaction-diffusion would blow up from most images, and its default steps take too long.
    // A texture set would need files, and a call that repeats would take too long.
    // Few masks leave room for a quilt's patches.
    if ((step == &step_synthesize && strcmp(param.name, "mask") == 0) ||
        strcmp(param.name, "start") == 0 || strcmp(param.name, "from") == 0 ||
        strcmp(param.name, "times") == 0)
      continue;
    if (param.required || strcmp(param.name, "steps") == 0 || below(random, 3) == 0)
      words = text("%s %s=%s", words, param.name, any_value(random, step, &param));
  }
  return words;
}

// Steps that make a wrong command, such as a key of cellular noise on another, are drawn again.
static const char *add_step(Random *random, const char *chain, bool source) {
  for (;;) {
    const char *longer = text("%s %s", chain, any_words(random, any_step(random, source)));
    if (is_valid(text("%s -o a.r32", longer)))
      return longer;
  }
}

const char *any_picture(Random *random) {
  const int width = 1 + below(random, below(random, 5) ? 150 : 6),
            height = 1 + below(random, below(random, 5) ? 90 : 6);
  // The second is colour with transparent parts, and does not tile.
  run_words("--size %dx%d --noise white --as w --pack w,0.3,w,w -o in.png depth=16 "
            "--math rgba(x,y,w/9,clamp(3*x-y-w/9,0,1)) -o photo.png usage=color",
            width, height);
  copy_font();
  const char *job =
      text("--size %dx%d --seed %u --octaves %d %s --slices %d", width, height,
           (unsigned)random_bits(random), 1 + below(random, 4),
           ANY(random, "--seamless", "--no-seamless"), below(random, 6) ? 1 : 2 + below(random, 2));
  if (below(random, 2)) {
    const int64_t reach = INT64_C(1) << (below(random, 3) ? 8 : 40);
    job = text("%s --region %lld,%lld,%dx%d", job,
               (long long)(random_bits(random) % (uint64_t)reach) - reach / 2,
               (long long)(random_bits(random) % (uint64_t)reach) - reach / 2,
               1 + below(random, 200), 1 + below(random, 100));
  }
  return job;
}

const char *add_any_steps(Random *random, const char *job, int length) {
  for (int i = 0; i < length; i++) {
    const char *longer = add_step(random, job, false);
    // Without a measurement between them, steps are fused.
    const bool measured = i < length - 1 && below(random, 2);
    job = text("%s %s", longer, measured ? "--stats" : "");
  }
  return job;
}

// --stats uses the image, so the next step is valid even if it ignores that image.
const char *any_chain(Random *random, const char *settings, int length) {
  const char *job = text("%s --as a --stats", add_step(random, settings, true));
  job = add_step(random, job, true);
  return add_any_steps(
      random,
      text("%s %s --as b --stats", job, below(random, 4) ? "" : "--material height=a roughness=a"),
      length);
}

const char *numbered_chain(uint32_t number, Random *random) {
  // Each usage with and without alpha, and each source of fields.
  static const char *const kinds[] = {
      "",
      "--math rgb(v,a,x) --usage color",
      "--math rgba(v,a,x,clamp(3*a-1,0,1)) --usage color",
      "--math rgb(9*v,a,x) --usage linear",
      "--math rgba(9*v,a,x,a>0.5) --usage linear",
      "--math rgba(v,a,x,clamp(3*a-1,0,1)) --usage data",
      "--normal-map 0.1",
      "--normal-map 0.1 y=down --math rgba(v.r,v.g,v.b,a>0.5) --usage normal y=down",
      "--stats --pattern hex",
      "--stats --noise cellular octaves=1",
      "--material height=a roughness=a",
      "--material height=a metal=a emissive=a opacity=a"};
  uint32_t round = 0;
  const Step *step = chained_step(number, &round);
  const char *kind = kinds[(round + strlen(step->name)) % LENGTH(kinds)];
  const char *job = text("%s --as a --stats", add_step(random, any_picture(random), true));
  job = text("%s %s --as b --stats", add_step(random, job, true), kind);
  expect(is_valid(job), "%s is refused", job);
  // Some steps refuse some kinds, whatever their keys are.
  for (int tries = 0; tries < 50; tries++) {
    const char *longer = text("%s %s", job, any_words(random, step));
    if (is_valid(text("%s -o a.r32", longer)))
      return add_any_steps(random, longer, below(random, 7));
  }
  return add_any_steps(random, job, 1 + below(random, 7));
}

uint32_t first_chain(void) {
  const char *first = getenv("GPUNOISE_FIRST_CHAIN");
  return first ? (uint32_t)strtoul(first, NULL, 10) : 0;
}

uint32_t chain_count(void) {
  const char *count = getenv("GPUNOISE_CHAINS");
  if (count)
    return (uint32_t)strtoul(count, NULL, 10);
  return is_long_run() ? 500 : IS_SANITIZED ? 12 : 40;
}

void expect_same_from_twin(const char *job, const void *floats, size_t size) {
  if (!getenv("GPUNOISE_TWIN"))
    return;
  const char *words = "";
  for (const char *next = job + strspn(job, " "); *next; next += strspn(next, " ")) {
    words = text("%s '%.*s'", words, (int)strcspn(next, " "), next);
    next += strcspn(next, " ");
  }
  succeed("\"$GPUNOISE_TWIN\" %s -o twin.r32", words);
  const Bytes found = read_file("twin.r32");
  expect(found.size == size && memcmp(found.data, floats, size) == 0, "the twin differs in %s",
         job);
}
