// A released command keeps its pixels. These stand beside the independent references.
#include "support.h"

#undef fail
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
  assert_string_equal(
      succeed("cd '%s/examples'; for r in *.recipe materials/*.recipe; do grep -qF \" $r\" '%s' || "
              "grep -qE -- '--(fluid|nbody)' $r || echo $r is not pinned; done",
              source_folder(), pinned("recipes.txt")),
      "");
}

TEST(other_steps_keep_their_look) {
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

static void expect_choices(const char *list, const Step *step, const Param *param) {
  for (const char *const *choice = param->choices; choice && *choice; choice++)
    expect(strstr(list, text(" %s", *choice)) || strstr(list, text("=%s", *choice)) ||
               (param->fallback && strcmp(param->fallback, *choice) == 0),
           "%s of --%s is not pinned", *choice, step->name);
}

QUICK_TEST(every_step_and_mode_is_pinned) {
  const char *hashes = (const char *)read_file(pinned("hashes.txt")).data;
  const char *pictures = (const char *)read_file(pinned("pictures.txt")).data;
  for (const Step *const *step = steps; *step; step++) {
    const bool exact = is_exact((*step)->name);
    if ((*step)->role != STEP_SINK)
      expect_contains(exact ? hashes : pictures, text("--%s", (*step)->name));
    expect_choices(exact ? hashes : pictures, *step, &(*step)->main);
    for (const Param *key = (*step)->keys; exact && key && key->name; key++)
      expect_choices(hashes, *step, key);
  }
}
