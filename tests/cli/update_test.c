// --update skips a job only if running it would change nothing.
#include "support.h"

#define FOLDER "--each 'art/*' -i '{file}' -o 'out/{name}.tga'"

// The files that the command writes, in one line.
static const char *written(const char *words) {
  return succeed(
      "gpunoise --update --json %s >report; sed /skipped/d report | cut -d '\"' -f 4 | xargs",
      words);
}

static void make_art(void) {
  run_words("-s 8 -o art/a.r8 --invert -o art/b.r8 --invert --blur 1 -o spare.r8");
}

QUICK_TEST(only_jobs_whose_files_changed_run_again) {
  make_art();
  assert_string_equal(written(FOLDER), "out/a.tga out/b.tga\n");
  const char *const cases[][2] = {
      {":", ""},
      {"touch art/* out/*", ""},
      {"cp -r art copy; rm -r art; mv copy art", ""},
      {"touch -r art/a.r8 spare.r8; cp -p spare.r8 art/a.r8", "out/a.tga"},
      {"cp spare.r8 art/c.r8", "out/c.tga"},
      {"truncate -s -9 out/.gpunoise-update", "out/c.tga"},
      {":", ""},
      {"rm out/b.tga", "out/b.tga"},
      {"cp out/a.tga out/b.tga", "out/b.tga"},
      {"gpunoise -s 8 -o out/a.tga", "out/a.tga"},
      {"head -c 999 /dev/zero >out/.gpunoise-update", "out/a.tga out/b.tga out/c.tga"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    succeed("%s", cases[i][0]);
    const char *found = written(FOLDER);
    expect(strcmp(found, text("%s\n", cases[i][1])) == 0, "after %s it wrote %s", cases[i][0],
           found);
  }
}

TEST(every_word_that_decides_the_pixels_counts_and_no_other) {
  write_text("r.recipe", "--param n=1\n--call part --blur {n}\n");
  write_text("part.recipe", "--invert\n");
  write_text("s.frag", "void main() { gl_FragColor = vec4(0.5); }\n");
  const char *const cases[][3] = {
      {":", "-s 8 --recipe r.recipe", "a.png"},
      {":", "-s 8 --recipe r.recipe --threads 1 -v", ""},
      {"echo '# A comment.' >>r.recipe", "-s 8 --recipe r.recipe", ""},
      {"echo --normalize >>part.recipe", "-s 8 --recipe r.recipe", "a.png"},
      {":", "-s 8 --recipe r.recipe n=2", "a.png"},
      {":", "-s 9 --recipe r.recipe n=2", "a.png"},
      {":", "-s 9 --recipe r.recipe n=2 --seed 1", "a.png"},
      {":", "-s 9 --recipe r.recipe n=2 --seed 1 --depth 16", "a.png"},
      {":", "-s 8 --shader s.frag", "a.png"},
      {":", "-s 8 --shader s.frag", ""},
      {"sed -i s/5/6/ s.frag", "-s 8 --shader s.frag", "a.png"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    succeed("%s", cases[i][0]);
    const char *found = written(text("%s -o a.png", cases[i][1]));
    expect(strcmp(found, text("%s\n", cases[i][2])) == 0, "case %d wrote %s", i, found);
  }
}

TEST(a_changed_file_passes_down_the_lines_of_a_batch) {
  make_art();
  write_text("jobs", "-i art/a.r8 -o a.npy\n-i a.npy -o b.npy\n-i art/b.r8 -o c.npy\n");
  assert_string_equal(written("--batch jobs"), "a.npy b.npy c.npy\n");
  assert_string_equal(written("--batch jobs"), "\n");
  succeed("cp spare.r8 art/a.r8");
  assert_string_equal(written("--batch jobs"), "a.npy b.npy\n");
  expect_same(render("-i b.npy"), render("-i spare.r8"), "the end of the chain");
}

TEST(a_new_map_in_a_texture_set_counts) {
  run_words("-s 8 -o set/a_height.png --ramp fire -o set/a_color.png");
  const char *job = "--material from=set -o a.glb";
  assert_string_equal(written(job), "a.glb\n");
  assert_string_equal(written(job), "\n");
  run_words("-s 8 -o set/a_roughness.png");
  assert_string_equal(written(job), "a.glb\n");
}

TEST(reports_and_streams_always_run_and_a_depfile_stays_whole) {
  make_art();
  for (int i = 0; i < 2; i++) {
    expect_contains(succeed("gpunoise --update -s 8 --stats -o a.png"), "mean");
    succeed("f=art/%c.r8; gpunoise -i $f -o - | gpunoise --update -i - -o b.r8; cmp b.r8 $f",
            'a' + i);
    succeed("gpunoise --update -i art/a.r8 -o - format=r8 | cmp - art/a.r8");
    succeed("gpunoise --update " FOLDER " --depfile d; cp d d%d", i);
  }
  succeed("cmp d0 d1; grep -q art/b.r8 d");
}

TEST(no_kill_leaves_a_stale_file) {
  skip_on_windows();
  run_case_script();
}

TEST(the_includes_of_each_seeds_shader_count) {
  succeed("for i in 1 2; do echo \"#include \\\"$i.h\\\"\" >$i.frag; "
          "echo 'void main() { gl_FragColor = vec4(0.5); }' >$i.h; done");
  const char *job = "-s 8 --seeds 1..2 --shader '{seed}.frag' -o '{seed}.png'";
  assert_string_equal(written(job), "1.png 2.png\n");
  succeed("sed -i s/5/6/ 2.h");
  assert_string_equal(written(job), "2.png\n");
}

TEST(the_slices_of_an_input_are_counted_before_any_is_written) {
  run_words("-s 8 --slices 12 -o v.npy -o v1.npy");
  expect_error(2, "--update -i v1.npy -o 'v{slice}.npy'", "would replace");
  expect_error(2, "--each v1.npy -i '{file}' -o 'v{slice}.npy'", "would replace");
  expect_error(2, "--each 'v*.npy' -i '{file}' -o '{name}{slice}.png'", "would both be written");
  assert_true(strlen(written("-i v.npy -o '{slice}.png'")) > 70);
  assert_string_equal(written("-i v.npy -o '{slice}.png'"), "\n");
}

TEST(a_journal_that_cannot_be_written_costs_only_a_warning) {
  expect_contains(succeed("mkdir .gpunoise-update; gpunoise --update -s 8 -o a.png 2>&1; ls a.png"),
                  "warning: cannot write .gpunoise-update");
}

TEST(a_shard_of_tiles_is_skipped) {
  assert_string_equal(written("-s 8 --tiles 2x1 --shard 1/2 -o '{x}_{y}.png'"), "0_0.png\n");
  assert_string_equal(written("-s 8 --tiles 2x1 --shard 2/2 -o '{x}_{y}.png'"), "1_0.png\n");
  assert_string_equal(written("-s 8 --tiles 2x1 --shard 1/2 -o '{x}_{y}.png'"), "\n");
}
