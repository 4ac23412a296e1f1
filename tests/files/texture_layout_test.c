// Cubes, arrays and atlases; mipmaps that keep a cut-out's coverage; and the sizes of outputs.
#include "support.h"

// ---- Cubes ----

// Each pixel of the panorama holds its own direction.
#define DIRECTIONS                                                                                 \
  "--math 0.5+0.5*rgb(sin(pi*y)*sin(2*pi*(x-0.5)),cos(pi*y),sin(pi*y)*cos(2*pi*(x-0.5)))"

QUICK_TEST(a_panorama_becomes_the_cube_that_opengl_samples) {
  run_words("-s 256x128 " DIRECTIONS " -o a.dds layout=cube depth=32 -o a.ktx2 layout=cube "
            "depth=32 -o small.ktx2 layout=cube depth=32 size=24 -o large.dds layout=cube depth=32 "
            "size=100");
  run_python("check_directions a.dds 64");
  run_python("check_directions a.ktx2 64");
  run_python("check_directions small.ktx2 24");
  run_python("check_directions large.dds 100");
}

TEST(a_cubes_mipmaps_meet_at_its_edges) {
  run_words("-s 40 --slices 6 --noise white -o a.npy -o a.dds layout=cube depth=32");
  run_python("check_cube_edges");
}

TEST(openimageio_finds_each_face) {
  run_words("-s 32 --slices 6 --ramp fire -o cube.dds layout=cube codec=bc3 usage=data -o "
            "hdr.dds layout=cube codec=bc6h");
  run_python("check_openimageio_faces");
}

// ---- Arrays and atlases ----

QUICK_TEST(each_layer_of_an_array_is_its_slices_own_texture) {
  run_words("-s 22x10 --slices 3 --ramp fire -o a.dds layout=array -o a.ktx2 layout=array "
            "-o {slice}.dds");
  run_python("check_layers");
}

TEST(separate_files_become_slices) {
  run_words("-s 12x8 --slices 3 --ramp fire -o {slice}.png");
  run_words("-s 12x8 -o 1.png --math rgba(x,y,0,0.5) --usage color -o 2.png");
  const Pixels all = render("--slices 3 -i {slice}.png");
  for (int i = 0; i < 3; i++)
    expect_same(slice_of(all, i), render("-i %d.png --math rgba(v.r,v.g,v.b,v.a)", i), "a slice");
  expect_error(2, "-i '{slice}.png' -o a.dds", "give --slices");
  expect_error(1, "--slices 4 -i '{slice}.png' -o a.dds", "3.png");
}

TEST(a_texture_atlas_has_the_pixels_of_a_png_atlas) {
  const char *const keys[] = {"", "columns=2", "columns=7 flip=1"};
  for (int i = 0; i < LENGTH(keys); i++) {
    run_words("-s 12x8 --slices 5 -o a.tif depth=32 %s -o a.dds layout=atlas depth=32 %s", keys[i],
              keys[i]);
    succeed("gpunoise -q -i a.tif -o - format=dds depth=32 | cmp -i 128 - a.dds");
  }
}

// ---- Coverage ----

QUICK_TEST(a_cut_outs_coverage_stays_within_two_points) {
  const char *const cut_outs[] = {
      "--shape star size=0.5 --scatter 9 rotate=0..72 --math rgba(0.2,0.6,0.1,v)",
      "--noise white --math rgba(1,1,1,v>0.8)", "--noise white --math rgba(1,1,1,v>0.2)",
      "--math rgba(1,1,1,fract(32*x)<0.25)"};
  for (int i = 0; i < LENGTH(cut_outs); i++) {
    run_words("-s 256 %s --usage color -o a.dds -o b.ktx2 codec=bc3 -o c.dds codec=bc1 -o d.ktx2 "
              "codec=astc4x4 -o high.dds coverage=0.75 -o off.dds coverage=0",
              cut_outs[i]);
    run_python("check_coverage");
  }
}

TEST(a_shrunken_cut_out_has_the_coverage_of_its_source) {
  run_words("-s 256 --noise white --math rgba(1,1,1,v>0.8) --usage color -o a.dds max=64 -o a.gltf "
            "size=25%%");
  for (int i = 0; i < 2; i++)
    expect_near(
        moments(render("-i %s --math v.a>=0.5 --channel r", i ? "a.dds" : "a_albedo.png"), 0).mean,
        0.2, 0.01);
}

TEST(soft_alpha_and_data_are_plainly_averaged) {
  const char *const images[] = {"--math 'rgba(1,0.5,0,v)' --usage color",
                                "--as n --threshold 0.6 --as m --pack n,n,n,m"};
  for (int i = 0; i < LENGTH(images); i++) {
    succeed("gpunoise -s 64 %s -o a.dds -o off.dds coverage=0 -o on.dds coverage=0.6", images[i]);
    succeed("cmp a.dds off.dds; ! cmp -s a.dds on.dds");
  }
}

// ---- Any of them ----

TEST(every_backend_writes_the_same_layouts) {
  const char *job =
                 "-s 44x22 --noise --ramp fire --math 'linear(v)*90' -o sky.dds layout=cube "
                 "-o sky.ktx2 layout=cube size=9 codec=bc7 --noise --math "
                 "'rgba(x,y,v,v>0.5)' -o cut.dds coverage=0.5 codec=bc3 -o cut.ktx2 codec=astc6x6 "
                 "flip=1 --out-dir",
             *sliced = "-s 13 --slices 6 --ramp fire -o cube.dds layout=cube -o array.ktx2 "
                       "layout=array codec=bc6h -o atlas.dds layout=atlas --out-dir";
  const char *const machines[] = {"--vector scalar --threads 1", "--vector baseline",
                                  "--work-tile 16", backends[1], backends[2]};
  succeed("gpunoise -q %s first; gpunoise -q %s first", job, sliced);
  for (int i = 0; i < LENGTH(machines); i++)
    succeed("gpunoise -q %s %s %d; gpunoise -q %s %s %d; diff -r first %d", machines[i], job, i,
            machines[i], sliced, i, i);
}

TEST(impossible_layouts_are_refused) {
  expect_error(2, "-s 64 -o a.dds layout=cube", "six slices, or of a panorama");
  expect_error(2, "-s 64x48 --slices 6 -o a.dds layout=cube", "faces are square");
  expect_error(2, "-s 64x32 -o a.dds layout=cube flip=1", "cannot be flipped");
  expect_error(2, "-s 64x32 --tiles 2x1 -o {x}.dds layout=cube", "--tiles cannot cut");
  expect_error(2, "--slices 4 -o a.png layout=array", "layout= is for .dds and .ktx2");
  expect_error(2, "--slices 4 -o {slice}.dds layout=array", "cannot have {slice}");
  expect_error(2, "-s 8 -o a.dds coverage=0.5", "an image with alpha");
  expect_error(2, "-s 8 --slices 4 --math 'rgba(1,1,1,v)' -o a.dds coverage=0.5",
               "not for a volume");
  expect_error(2, "-o a.dds codec=astc4x4", "is for .ktx2");
}

// ---- Sizes ----

QUICK_TEST(shares_powers_of_two_and_limits_give_their_sizes) {
  const struct {
    const char *keys;
    int width, height;
  } cases[] = {{"size=50%", 150, 45},          {"size=0.1%", 1, 1},
               {"size=pow2", 256, 64},         {"max=100", 100, 30},
               {"max=400", 300, 90},           {"size=200% max=500", 500, 150},
               {"size=pow2 max=200", 128, 64}, {"max=64 size=pow2", 64, 16}};
  for (int i = 0; i < LENGTH(cases); i++) {
    run_words("-s 300x90 -o a.npy %s -o b.npy size=%dx%d", cases[i].keys, cases[i].width,
              cases[i].height);
    succeed("# %s\ncmp a.npy b.npy", cases[i].keys);
  }
  expect_error(2, "-o a.png size=0%", "such as 50%");
  expect_error(2, "-o a.png max=0", "max");
}
