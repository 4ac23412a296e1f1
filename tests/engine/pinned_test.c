// A released command keeps its pixels. The pins in tests/pinned/ detect any change, and the other
// groups check that the pixels are right.
#include <ctype.h>

#include "support.h"

#undef fail
#include "lang/settings.h"
#include "steps/steps.h"

static const char *pinned(const char *name) {
  return text("%s/tests/pinned/%s", source_folder(), name);
}

QUICK_TEST(exact_steps_keep_their_hashes) {
  succeed("'%s' gpunoise --backend cpu", pinned("check.sh"));
  for (int i = 1; is_long_run() && i < LENGTH(backends); i++)
    succeed("'%s' gpunoise %s", pinned("check.sh"), backends[i]);
}

TEST(recipes_keep_their_hashes) {
  for (int i = 0; i < (is_long_run() ? LENGTH(backends) : 1); i++)
    succeed("'%s' gpunoise %s", pinned("recipes.sh"), backends[i]);
}

TEST(every_recipe_that_needs_no_opengl_is_pinned) {
  const char *pins = (const char *)read_file(pinned("recipes.txt")).data;
  char *rest = (char *)succeed("cd '%s/examples'; ls *.recipe materials/*.recipe", source_folder());
  for (const char *recipe; (recipe = strtok_r(rest, "\n", &rest));)
    expect(strstr(pins, text(" %s", recipe)) || needs_opengl(text("--recipe examples/%s", recipe)),
           "%s is not pinned", recipe);
}

TEST(inexact_steps_match_their_pinned_pictures) {
  char *rest = (char *)read_file(pinned("pictures.txt")).data;
  int count = 0;
  for (char *line; (line = strtok_r(rest, "\n", &rest));) {
    if (line[0] == '#')
      continue;
    const char *name = strtok_r(line, " ", &line);
    const double mean = strtod(line, &line), largest = strtod(line, &line);
    const char *stage = backends[1 + count++ % 2];
    succeed("out=$PWD; cd '%s' && cp %s \"$out/wanted.png\" && gpunoise --size 64x48 %s %s -o "
            "\"$out/got.png\" depth=16",
            pinned(""), name, stage, line);
    const Pixels wanted = render("-i wanted.png"), got = render("-i got.png");
    const double worst = largest_difference(wanted, got);
    double sum = 0;
    for (size_t i = 0; i < got.count; i++)
      sum += fabsf(got.values[i] - wanted.values[i]);
    expect(sum / (double)got.count <= mean && worst <= largest,
           "%s is off by %g on average, and %g at most", name, sum / (double)got.count, worst);
  }
  assert_true(count > 0);
}

// ---- Whether the pins cover every step and choice ----

// Negative numbers and the file name "-" are values.
static bool is_option(const char *word) {
  return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1]));
}

static bool names_step(const char *word, const Step *step) {
  return word[1] == '-' ? strcmp(word + 2, step->name) == 0 : word[1] == step->letter && !word[2];
}

// The value that one use of a step gives to its key, or with a NULL key to its main parameter.
// `words` follow the step's name, and end with NULL. Returns NULL if they give none.
static const char *given_value(char *const *words, const char *key) {
  if (!key)
    return *words && !is_option(*words) && !strchr(*words, '=') ? *words : NULL;
  const char *value = NULL;
  for (const size_t length = strlen(key); *words && !is_option(*words); words++)
    if (strncmp(*words, key, length) == 0 && (*words)[length] == '=')
      value = *words + length + 1;
  return value;
}

// Whether some command in `pins` uses the step with that choice, given or by default. With a NULL
// `param`, any use of the step counts.
static bool is_pinned(const char *pins, const Step *step, const Param *param, const char *choice) {
  char *lines = memcpy(scratch(strlen(pins)), pins, strlen(pins));
  for (char *line; (line = strtok_r(lines, "\n", &lines));) {
    if (line[0] == '#')
      continue;
    char **words = scratch((strlen(line) + 1) * sizeof(char *));
    for (char **word = words; (*word = strtok_r(line, " ", &line));)
      word++;
    for (; *words; words++) {
      if (!is_option(*words) || !names_step(*words, step))
        continue;
      if (!param)
        return true;
      const char *given = given_value(words + 1, param == &step->main ? NULL : param->name);
      const char *value = given ? given : param->fallback;
      if (value && strcmp(value, choice) == 0)
        return true;
    }
  }
  return false;
}

TEST(a_choice_is_pinned_only_by_its_own_step_and_key) {
  const Param *edge = step_transform.keys, *mode = &step_blend.main;
  while (strcmp(edge->name, "edge") != 0)
    edge++;
  assert_true(is_pinned("0 --transform move=1,0 edge=zero", &step_transform, edge, "zero"));
  assert_true(is_pinned("0 --transform --blur 1", &step_transform, edge, "auto"));
  assert_true(is_pinned("0 --blend max with=a", &step_blend, mode, "max"));
  assert_false(is_pinned("0 --transform edge=zero", &step_transform, edge, "auto"));
  assert_false(is_pinned("0 --transform uv=zero", &step_transform, edge, "zero"));
  assert_false(is_pinned("0 --transform --blur 1 edge=zero", &step_transform, edge, "zero"));
  assert_false(is_pinned("0 --blend add with=max --scatter 2 mode=max", &step_blend, mode, "max"));
  assert_false(is_pinned("# --blend max\n0 --blender max", &step_blend, NULL, NULL));
}

// ASTC's bytes depend on the version of its library, and a glTF has PNGs. gltf_test.c pins the
// meshes.
static bool can_be_pinned(const Param *param, const char *choice) {
  return strcmp(param->name, "mesh") != 0 && strncmp(choice, "astc", 4) != 0;
}

// Lists the choices of the parameter that no command pins, one a line.
static const char *unpinned_choices(const char *pins, const Step *step, const Param *param) {
  const char *list = "";
  for (const char *const *choice = param->choices; choice && *choice; choice++)
    if (can_be_pinned(param, *choice) && !is_pinned(pins, step, param, *choice))
      list = text("%s\n--%s %s=%s", list, step->name, param->name, *choice);
  return list;
}

// An exact step needs a hash for each choice of its value and of its keys. Any other step needs a
// picture for each choice of its value.
QUICK_TEST(every_step_and_choice_is_pinned) {
  const char *hashes = (const char *)read_file(pinned("hashes.txt")).data;
  const char *pictures = (const char *)read_file(pinned("pictures.txt")).data;
  const char *missing = "";
  for (const Step *const *step = steps; *step; step++) {
    const char *pins = is_exact(*step) ? hashes : pictures;
    if ((*step)->role != STEP_SINK && !is_pinned(pins, *step, NULL, NULL))
      missing = text("%s\n--%s", missing, (*step)->name);
    missing = text("%s%s", missing, unpinned_choices(pins, *step, &(*step)->main));
    for (const Param *key = (*step)->keys; is_exact(*step) && key && key->name; key++) {
      const Param param = describe_key(key);
      missing = text("%s%s", missing, unpinned_choices(pins, *step, &param));
    }
  }
  expect(!*missing, "tests/pinned/ has no line with:%s", missing);
}
