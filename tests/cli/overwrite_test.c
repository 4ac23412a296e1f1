// An output replaces an input only if the user typed that output's name in full.
#include "support.h"

QUICK_TEST(a_derived_name_never_replaces_an_input) {
  run_script("write_inputs");
  const char *const commands[] = {
      "--sweep f \"$PWD/a.png\" -i '{f}' --invert --out-dir out -o '{f}'",
      "--sweep f a.png -i '{f}' --invert -o '{f}'",
      "--sweep f a.png out/a.png -i '{f}' --invert --out-dir out -o '{f}'",
      "--sweep f out/a.png a.png -i '{f}' --invert --out-dir out -o '{f}'",
      "--sweep f a -i a.png --invert -o '{f}.png'",
      "-i out/a.png --invert --out-dir out -o a.png",
      "-i link.png --invert --out-dir . -o a.png",
      "--seeds 1 -i '{seed}.png' --invert -o '{seed}.png'",
      "-i 0_0.png --tiles 2x2 -o '{x}_{y}.png'",
      "--recipe recipe f=a.png",
      host_is_windows ? "-i a.png --out-dir . -o a.png"
                      : "-i - --invert --out-dir . -o a.png <a.png",
      "--sweep f b.npy --nbody start='{f}' steps=1 save='{f}'",
      "--batch batch"};
  for (int i = 0; i < LENGTH(commands); i++)
    expect_error(2, commands[i], "is an input");
}

TEST(a_typed_name_edits_in_place_and_a_batch_reads_its_own_files) {
  run_case_script();
}

TEST(a_stray_file_name_gets_advice_to_add_i_or_o) {
  succeed("gpunoise -s 8 -o photo.png; touch N00E000.hgt");
  expect_error(2, "photo.png -o out.dds", "to read that file, put -i before it");
  expect_error(2, "N00E000.hgt -o out.png", "to read that file, put -i before it");
  expect_error(2, "-i photo.png new.png", "to write that file, put -o before it");
}
