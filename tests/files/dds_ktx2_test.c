// DDS and KTX2: their mipmaps against NumPy, and their blocks as other programs decode them.
#include "chains.h"
#include "support.h"

#define PACKED                                                                                     \
  "--frequency 3 --as r --noise cellular frequency=4 --as g --noise simplex frequency=5 --as b "   \
  "--pattern bricks count=2x4 bevel=0.03 --as a --pack r,g,b"

// ---- Mipmaps ----

QUICK_TEST(each_level_is_averaged_by_area_as_its_usage_says) {
  const char *const shapes[] = {"-s 64x32", "-s 45x7", "-s 1x10", "-s 12x9 --slices 7",
                                "-s 1 --slices 6"};
  for (int i = 0; i < LENGTH(shapes); i++)
    run_words("%s " PACKED
              ",a -o %d.npy -o data%d.dds depth=32 -o color%d.ktx2 depth=32 usage=color coverage=0 "
              "-o normal%d.dds depth=32 usage=normal",
              shapes[i], i, i, i, i);
  run_python("check_mipmaps");
}

TEST(half_white_averages_to_128_as_data_and_188_as_colour) {
  const char *const codecs[] = {"auto", "none", "bc7"};
  for (int i = 0; i < LENGTH(codecs); i++)
    run_words("-s 64 --math x>0.5 -o data%d.dds codec=%s -o color%d.ktx2 codec=%s usage=color", i,
              codecs[i], i, codecs[i]);
  run_python("check_half_white");
}

TEST(premultiplied_levels_are_the_mean_of_the_first) {
  run_words("-s 8 " PACKED ",a -o a.dds depth=32 alpha=premultiplied");
  run_python("check_premultiplied_levels");
}

// ---- Blocks ----

QUICK_TEST(mesa_decodes_every_level_of_every_codec) {
  const char *const codecs[] = {"bc1", "bc3", "bc4", "bc5", "bc6h", "bc7"};
  for (int i = 0; i < LENGTH(codecs); i++)
    run_words("-s 203x158 --slices 3 " PACKED
              " -o %s.dds codec=%s -o %s.ktx2 codec=%s -o plain.dds depth=32",
              codecs[i], codecs[i], codecs[i], codecs[i]);

  run_python("check_codec_quality");
}

TEST(bc7_uses_its_modes_on_edges_and_alpha) {
  run_words("-s 256 " PACKED " --math mix(v,a.id*#fa3,x>0.5) --as colour --shape star soft=0.3 "
            "--math rgba(colour.r,colour.g,colour.b,y>0.5?v:1) -o a.dds -o a.npy");
  run_python("check_bc7_modes");
}

TEST(representable_blocks_are_encoded_exactly) {
  // A flat colour in each block; 8 bits that change slowly; and a mask.
  run_words(
      "-s 256 --math "
      "rgba(hash(floor(64*x),floor(64*y)),floor(64*x)/255,floor(64*y)/63,y<0.5?1:floor(64*x)/63) "
      "-o flat.dds -o flat.npy depth=8 --math floor(128*x+127*y)/255 -o slow.dds -o slow.npy "
      "depth=8 "
      "--noise white --math rgba(1,0,1,v>0.5) -o mask.dds codec=bc1 -o mask.npy");
  run_python("check_exact_blocks");
}

// Five bits alone would be up to four levels off.
TEST(bc1_matches_flat_colours_and_gradients_between_its_endpoints) {
  run_words(
      "-s 256 --math "
      "rgb(hash(floor(64*x),floor(64*y)),floor(256*floor(64*x)/63)/255,floor(64*y)/80) "
      "-o flat.dds codec=bc1 -o flat.npy depth=8 "
      "--math rgb(0.3+0.2*x,0.5+0.1*y,0.2+0.15*x*y) -o slope.dds codec=bc1 -o slope.npy depth=8");
  run_python("check_smooth_bc1");
}

// Mesa's decoder supplies the shapes. Each subset then gets two colours of its own.
TEST(bc7_finds_each_of_its_partitions) {
  run_python("write_partitions");
  run_words("-i partitions.npy -o a.dds usage=data mips=0");
  run_python("check_partitions");
}

// Mesa decodes to 8 bits, so this follows the specification's formula.
TEST(bc4_holds_more_than_8_bits_of_a_gentle_slope) {
  run_words("-s 256x4 --math 0.4+0.05*x -o a.dds -o a.npy");
  run_python("check_bc4_slope");
}

TEST(bc3_keeps_soft_alpha) {
  run_words("-s 128 " PACKED " --math rgba(v.r,v.g,v.b,r) -o a.dds codec=bc3 usage=data -o a.npy");
  run_python("check_bc3");
}

// The contrast grows from left to right, up to 16 stops. The lower half has edges.
TEST(bc6h_keeps_a_high_range_and_uses_its_modes) {
  const char *detail = "(v-0.5+(y>0.5)*(a.id-0.5)*rgb(r,g,b))*pow(2,10*x-6)";
  const char *jumps = "(y>0.75)*9*hash(a.id,floor(17*x))*x";
  const char *flat = "rgb(hash(floor(64*x),1),hash(floor(64*y),2)*900,0.001)";
  run_words("-s 256 %s --math pow(2,%s+%s) --usage linear -o a.dds -o a.npy", PACKED, detail,
            jumps);
  run_words("-s 256 --math %s --usage linear -o flat.dds -o flat.npy", flat);
  run_words("-s 8 --math rgb(-1,0,1e9) --usage linear -o ends.ktx2");
  run_python("check_bc6h");
}

TEST(astc_has_the_quality_of_astcencs_own_program) {
  const char *const sizes[] = {"4x4", "6x6", "8x8"};
  for (int i = 0; i < LENGTH(sizes); i++) {
    run_words("-s 203x158 " PACKED ",a --math floor(255*v)/255 -o a.png -o a.ktx2 codec=astc%s "
              "usage=data",
              sizes[i]);
    succeed("astcenc -cl a.png a.astc %s -fast -silent", sizes[i]);
    run_python("check_astc");
  }
}

// OpenImageIO 2.4 knows no sRGB format.
TEST(openimageio_and_pillow_agree_with_mesa) {
  run_words(
      "-s 72x44 " PACKED
      " -o bc1.dds codec=bc1 -o bc5.dds codec=bc5 --pack r,g,b,a -o bc7.dds -o bc3.dds codec=bc3 "
      "-o srgb.dds usage=color -o rgba.dds codec=none --use r -o bc4.dds -o grey.dds codec=none");
  run_python("check_other_decoders");
}

// ---- Containers ----

TEST(defaults_and_headers_follow_the_image) {
  const char *const cases[][2] = {
      {"-o F", "bc4 False ATI1"},
      {"--normal-map -o F", "bc5 False ATI2"},
      {"--ramp fire -o F usage=data", "bc7 False DX10"},
      {"--ramp fire -o F", "bc7 True DX10"},
      {"-o F usage=color", "bc7 True DX10"},
      {"--ramp fire -o F codec=bc1 usage=data", "bc1 False DXT1"},
      {"--ramp fire -o F codec=bc1", "bc1 True DX10"},
      {"--ramp fire -o F codec=bc3 usage=data", "bc3 False DXT5"},
      {"--ramp fire --usage linear -o F", "bc6h False DX10"},
      {"--ramp fire --usage linear -o F depth=8", "bc7 True DX10"},
      {"--ramp fire --usage linear --math v*rgba(1,1,1,x) -o F", "4f4 False DX10"},
      {"-o F codec=none", "1u1 False "},
      {"--ramp fire -o F codec=none usage=data", "4u1 False "},
      {"-o F codec=none usage=color", "4u1 True DX10"},
      {"-o F depth=16", "1u2 False DX10"},
      {"--depth 16 --ramp fire -o F", "4u2 False DX10"},
      {"--depth 16 -o F codec=bc4", "bc4 False ATI1"},
      {"-o F depth=32", "1f4 False DX10"}};
  const char *wanted = "";
  for (int i = 0; i < LENGTH(cases); i++) {
    succeed("for f in %d.dds %d.ktx2; do w='%s'; gpunoise -s 12x8 ${w/-o F/-o $f}; done", i, i,
            cases[i][0]);
    wanted = text("%s%s\n", wanted, cases[i][1]);
  }
  assert_string_equal(run_python("print_formats %d", LENGTH(cases)), wanted);
}

TEST(ktx2_describes_its_samples_as_the_specification_does) {
  run_words("-s 8 --normal-map -o bc5.ktx2 usage=normal flip=1 mips=0 -o srgb.ktx2 usage=color "
            "codec=none");
  run_python("check_ktx2_descriptors");
}

TEST(pipes_depfiles_and_reports_work_as_for_other_formats) {
  run_case_script();
}

// ---- Any job ----

// The texture of a region, a tile or a slice must equal that of an input with the same pixels.
TEST(random_jobs_give_the_texture_of_each_files_pixels) {
  for (uint32_t seed = 0; seed < (is_long_run() ? 600U : IS_SANITIZED ? 10U : 30U); seed++) {
    Random stream = random_start(seed, 18), *random = &stream;
    const int across = 1 + below(random, 3), down = 1 + below(random, 2),
              overlap = below(random, 3);
    const int width = overlap + 1 + below(random, below(random, 4) ? 90 : 3),
              height = overlap + 1 + below(random, 50);
    const char *shape =
        text("%dx%d", across * (width - overlap) + overlap, down * (height - overlap) + overlap);
    const char *place =
        below(random, 2) ? text("-s %s", shape) : text("-s 50x41 --region -13,22,%s", shape);
    const char *job = text("%s --tiles %dx%d --overlap %d --slices %s %s " PACKED "%s %s", place,
                           across, down, overlap, ANY(random, "1", "1", "2", "5"),
                           ANY(random, "--seamless", "--no-seamless"), ANY(random, "", ",a"),
                           // NumPy's shape for a narrow grey volume would be taken for channels.
                           ANY(random, "", "--blur 1.5", "--normalize", "--transform rotate=20",
                               width > 4 ? "--channel g" : ""));
    const char *keys = ANY(random, "", "usage=color", "codec=bc4", "codec=bc5", "depth=16",
                           "codec=none usage=color", "codec=bc3", "codec=bc6h");
    const char *name = ANY(random, "{x}-{y}", "{x}-{y}", "{x}-{y}-{slice}"),
               *format = ANY(random, "dds", "ktx2");
    const int flip = below(random, 2);
    const char *machine = text("%s %s", backends[below(random, 2) ? 0 : 1 + below(random, 2)],
                               ANY(random, "", "--work-tile 16", "--threads 1"));
    if (strstr(job, "--no-seamless") && strstr(job, "--region") && strstr(job, "--transform"))
      continue; // --transform is not defined outside the picture.
    run_words("%s %s -o %u/%s.npy -o %u/%s.%s %s flip=%d", machine, job, seed, name, seed, name,
              format, keys, flip);
    succeed("# %s %s\nfor f in %u/*.npy; do gpunoise -q -i $f -o - format=%s %s flip=%d | cmp - "
            "${f%%npy}%s; done",
            machine, job, seed, format, keys, flip, format);
  }
}

TEST(every_backend_writes_the_same_bytes) {
  const char *job = "-s 150x67 " PACKED
                    ",a --math v*1.2-0.1 -o 7a.dds usage=color -o 1a.dds codec=bc1 --pack r,g,b "
                    "-o 3.dds codec=bc3 -o 6.dds codec=bc6h -o 7.ktx2 -o 5.dds usage=normal --use "
                    "g -o 4.dds --out-dir";
  const char *const machines[] = {"--vector scalar", "--vector baseline", "--work-tile 16",
                                  backends[1], backends[2]};
  succeed("gpunoise -q %s first", job);
  for (int i = 0; i < LENGTH(machines); i++)
    succeed("gpunoise -q %s %s %d; diff -r first %d", machines[i], job, i, i);
}

TEST(a_small_budget_computes_levels_again_with_the_same_bytes) {
  skip_if_sanitized();
  const char *job = "-s 4100x4000 --octaves 2 -o - format=dds";
  succeed("gpunoise -q %s >whole.dds; gpunoise -q --memory 16M %s | cmp - whole.dds", job, job);
  assert_string_equal(
      succeed("for m in 1G 16M; do gpunoise -q --explain --memory $m %s 2>&1 | grep -c grid; done",
              job),
      "1\n2\n");
}

// ---- Bad input ----

QUICK_TEST(contradictory_texture_keys_are_refused) {
  expect_error(2, "-o a.dds codec=bc7 depth=16", "codec=bc7 cannot have depth=16");
  expect_error(2, "-o a.dds codec=bc5 usage=color", "cannot be marked sRGB");
  expect_error(2, "--normal-map -o a.dds codec=bc4 usage=normal", "use bc5");
  expect_error(2, "-o a.png codec=bc1", "codec= is for .dds and .ktx2");
  expect_error(2, "-o a.exr mips=1", "mips= is for .dds and .ktx2");
  expect_error(2, "-o a.dds codec=bc2", "bc7");
  expect_error(2, "--slices 4 -o a.dds columns=2", "columns= lays out an atlas");
  expect_error(2, "-s 32769x4 -o a.ktx2", "at most 32768 pixels a side");
}

TEST(a_codec_that_drops_data_gives_a_warning) {
  const char *const cases[][2] = {
      {"--math 'rgba(1,1,1,x)' -o a.dds codec=bc1",
       "a.dds: bc1 makes soft alpha either 0 or 1; codec=bc7"},
      {"--math 'rgb(0,0,x+y>1.9?2:0)' -o a.dds", "codec=none depth=32 keeps them"},
      {"--math -x -o a.dds", "codec=none depth=32 keeps them"},
      {"-i nan.npy -o a.dds", "a.dds: it has NaN or infinity"},
      {"-i nan.npy -o a.dds codec=none", "a.dds: 1 pixel with NaN"},
      {"--math 'rgb(0,0,x+y>1.9?7e4:0)' -o a.dds codec=bc6h", "codec=none depth=32 keeps them"},
      {"--math 'rgba(x,y,0,x)' -o a.dds codec=bc6h", "bc6h has no alpha"},
      {"-o a.dds size=16388x4", "Direct3D refuses a texture of over 16384"},
      {"--ramp fire -o a.dds codec=bc4", "bc4 holds only red"},
      {"--ramp fire -o a.dds codec=bc5", "bc5 has no blue"},
      {"--math 'rgba(x,y,0,x)' -o a.dds codec=bc5", "bc5 has no alpha"},
      {"-o a.png format=dds", "is named .png, but its format is dds"},
      {"-o a.ktx2 size=30x32", "not both multiples of 4"}};
  const Pixels hole = new_pixels(32, 32, 1);
  *pixel(hole, 31, 5) = NAN;
  save_npy("nan.npy", hole);
  for (int i = 0; i < LENGTH(cases); i++)
    for (int k = 0; k < 2; k++)
      expect_contains(succeed("gpunoise %s -s 32 %s 2>&1", backends[k], cases[i][0]), cases[i][1]);
  assert_string_equal(
      succeed("gpunoise -s 32 --as n --pack n,n,0 -o a.dds codec=bc5 --math 'rgba(1,1,1,x>0.5)' "
              "-o b.dds codec=bc1 -o c.dds codec=none size=30 2>&1"),
      "");
}
