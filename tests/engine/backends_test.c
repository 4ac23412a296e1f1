// Exact steps give the same bits on every backend, vector level and tile size. A step that has no
// chain in the list is checked through its own example.
#include "support.h"

#undef fail
#include "device/cpu/work.h"
#include "steps/steps.h"

static const char *const listed[] = {
    "--noise perlin",
    "--noise perlin frequency=3.7 lacunarity=1.87 gain=0.9 octaves=9",
    "--noise perlin frequency=0.3x700 octaves=16 gain=0.01",
    "--noise value",
    "--noise --ramp fire --synthesize",
    "--noise cellular feature=border octaves=2 warp=0.5 --math rgba(v,v.id,v.uv.r,v.center.g)",
    "--noise value frequency=200 octaves=2",
    "--noise white",
    "--noise bilinear",
    "--blur 0.6",
    "--noise white --blur 8",
    "--noise white --blur 21",
    "--noise value --normalize",
    "--blur 0.6 --normalize --blur 0.6 --normalize",
    "--noise perlin fractal=ridged frequency=4x32",
    "--noise value fractal=billow layer=7",
    "--noise perlin warp=2.5 octaves=3",
    "--noise bilinear warp=1 fractal=ridged octaves=3",
    "--noise simplex",
    "--noise simplex warp=1 fractal=billow frequency=1.2 octaves=3",
    "--noise cellular octaves=3",
    "--noise cellular octaves=2 feature=f2 distance=chebyshev jitter=0.6 fractal=ridged",
    "--noise cellular octaves=2 feature=edge distance=manhattan frequency=150",
    "--noise cellular octaves=1 feature=edge warp=40 frequency=3",
    "--noise cellular octaves=2 feature=cell",
    // Warped, from cells of many pixels down to cells of about one.
    "--noise cellular warp=0.5 frequency=12 lacunarity=4 octaves=3 distance=chebyshev",
    "--noise cellular warp=0.5 frequency=12 lacunarity=4 octaves=3 feature=cell",
    "--slices 2 --noise cellular warp=0.5 frequency=12 lacunarity=4 octaves=3 feature=f2",
    "--noise simplex warp=0.5 frequency=12 lacunarity=4 octaves=3",
    "--slices 2 --noise perlin octaves=2 --blur 0.6 --normalize",
    "--slices 2 --noise value octaves=2 warp=1",
    "--slices 2 --noise simplex octaves=2",
    "--slices 2 --noise cellular octaves=1 feature=edge",
    "--slices 2 --noise white",
    "--sharpen 2 sigma=0.6",
    "--levels 0.4,0.6 gamma=2.2 --invert",
    "--threshold 0.5",
    "--levels 0.4,0.6 --equalize --blur 0.6",
    "--noise value --fluid 2",
    "--normalize --ramp terrain --normalize",
    "--normal-map --ramp fire --channel g",
    ("--as a --noise value --as b --blend add with=a amount=0.3 --blend subtract with=b amount=0.2 "
     "mask=a --blend multiply with=a "
     "--blend screen with=b --blend overlay with=a --as c --blend min with=b --blend max with=a "
     "amount=0.7 --blend mix with=c mask=b"),
    "--as x --noise value --as y --pack x,y,0.25,x --as flow --use y --displace 11.5 by=flow",
    "--math mod(v*9,0.7)+floor(v*5)*hash(v,1)+smoothstep(0.4,0.6,v)+(v<0.5?abs(v-0.4):mix(v,2,v))",
    ("--as n --math hsv(n,0.7,1) --blend soft-light with=n --blend difference with=n --blend "
     "divide "
     "with=n"),
    "--blur 1.5%x0 --ramp 0:1,0.5:0.2,1:1",
    "--noise blue",
    "--transform repeat=3x2 mirror=x move=0.3,0.1",
    "--shape star size=0.4 --scatter 7x4 size=0.3..3 rotate=0..360 value=0.2..1 --math v+v.id+v.uv",
    "--as m --scatter 9x5 size=2 mode=add mask=m",
    ("--as n --shape circle size=0.4 soft=0.6 --math rgba(n,v,1,v) --scatter 6x3 size=2..4 "
     "rotate=-30..30 mode=over"),
    "--threshold 0.58 --distance 15%",
    "--distance 3.5 signed=1",
    "--reaction-diffusion steps=21 field=state",
    "--slices 2 --as m --reaction-diffusion steps=9 feed=m:0.02..0.06",
    "--as h --ramp fire --as c --use h --lightmap 0.2 albedo=c bounces=2",
    "--slices 2 --lightmap -0.1 sun=100,10 soft=0",
    "--normalize --erode sea=0.3 --math rgba(v,v.flow,v.sediment,v.wear)",
    "--slices 2 --as h --erode 3 hardness=h talus=10",
    // The chains from here on may have an edge at the wrap, so the test for seams skips them.
    "--input colour.png --blur 0.6",
    "--noise white --sort",
    ("--math "
     "(v-0.5)/(x+0.1)*sin(9*y)+pow(v,y)-exp(-x)*log(v)+atan2(v-0.5,cos(7*x))+sqrt(hypot(x,v))"),
    "--noise simplex map=sphere warp=0.4 octaves=2",
    "--slices 2 --noise cellular map=sphere octaves=1",
    "--shape circle size=0.7x0.3 at=0.1,0.9 rotate=20 soft=0.5",
    "--shape box size=0.5x0.2 at=0.9,0.1 rotate=70",
    "--shape star at=0.3,0.1 soft=0.2 rotate=5",
    "--pattern bricks offset=random bevel=2% round=3% --math v*v.id+v.uv",
    "--pattern hex bevel=1% round=2% --math v*v.id+v.uv",
    "--pattern herringbone count=6x5 bevel=1% --math v*v.id+v.uv",
    "--pattern checker count=4x2",
    "--transform rotate=33 scale=0.6x1.7 edge=zero",
    "--transform map=polar repeat=2x1",
    "--as n --pattern hex count=5x2 --as h --use n --transform uv=h.uv",
    "--input grey.npy --normal-map 0.2 y=down",
    "--input colour.png usage=color --sharpen 1 --as c --displace 3 by=c --math srgb(linear(v)/2)",
    "--as n --pack n,0.4,1 --usage normal --transform map=polar --scatter 3 rotate=0..360",
};

// Odd, and wider than a block of the native kernels.
#define PICTURE "--size 277x141 --seed 11"
enum { WIDTH = 277, HEIGHT = 141 };

static const char *const modes[] = {"--seamless", "--no-seamless"};

static void write_inputs(void) {
  copy_font();
  run_words(
      PICTURE
      " --noise white -o grey.npy --as a --noise --as b --pack a,b,0.5,b -o colour.png depth=16");
}

#ifdef SANITIZED // To save time, each chain runs in only one of the modes.
enum { MODE_STRIDE = 2 };
#else
enum { MODE_STRIDE = 1 };
#endif

// The listed chains, and then the example of each other exact step, up to its first output. NULL
// ends them.
static const char **all_chains(void) {
  size_t most = LENGTH(listed) + 1;
  for (const Step *const *step = steps; *step; step++)
    most++;
  const char **chains = scratch(most * sizeof *chains);
  memcpy(chains, listed, sizeof listed);
  int count = LENGTH(listed);
  for (const Step *const *step = steps; *step; step++) {
    bool is_listed = (*step)->role == STEP_SINK;
    for (int i = 0; i < LENGTH(listed); i++)
      is_listed |= strstr(listed[i], text("--%s", (*step)->name)) != NULL;
    const char *example = (*step)->example, *output = strstr(example, " -o ");
    if (!is_listed && is_exact(*step))
      chains[count++] = output ? text("%.*s", (int)(output - example), example) : example;
  }
  return chains;
}

static void expect_agreement(const char *job, Pixels wanted, const char *settings) {
  expect_same(wanted, render("%s %s", job, settings), text("%s with %s", job, settings));
}

TEST(backends_levels_threads_and_tiles_agree) {
  write_inputs();
  const char **chains = all_chains();
  for (int i = 0; chains[i]; i++)
    for (int mode = i % MODE_STRIDE; mode < LENGTH(modes); mode += MODE_STRIDE) {
      const char *job = text(PICTURE " %s %s", modes[mode], chains[i]);
      const Pixels wanted = render("%s --vector scalar --threads 1", job);
      const Moments spread = moments(wanted, 0);
      expect(spread.max > spread.min, "%s is flat, which proves nothing", job);
      for (int level = VECTOR_BASELINE; level <= (int)vector_best(); level++)
        expect_agreement(job, wanted, text("--vector %s", vector_names[level]));
      expect_agreement(job, wanted, "--threads 5 --work-tile 17");
      for (int backend = 1; backend < LENGTH(backends); backend++)
        expect_agreement(job, wanted,
                         text("%s %s", backends[backend], mode ? "--work-tile 99" : ""));
    }
}

TEST(a_seamless_plane_repeats_the_picture) {
  write_inputs();
  const char **chains = all_chains();
  for (int i = 0; chains[i]; i++) {
    const char *job = text(PICTURE " %s", chains[i]);
    const Pixels picture = render("%s", job);
    expect_agreement(job, window(picture, 138, 70, WIDTH, HEIGHT), "--region 138,70,277x141");
    expect_agreement(job, window(picture, -1099511627776, 1000000000001, 700, 300),
                     "--region -1099511627776,1000000000001,700x300");
    expect_agreement(job, window(picture, -5, -150, 330, 165),
                     text("--region -5,-150,330x165 %s", backends[1 + i % 2]));
  }
}

// A picture that repeats could still have a visible edge at the wrap.
TEST(no_chain_has_a_seam) {
  skip_if_sanitized();
  for (int i = 0; !strstr(listed[i], "--input"); i++)
    expect_seamless(text("--size 96x40 %s", listed[i]), 48);
}

TEST(regions_of_an_endless_plane_meet) {
  write_inputs();
  const int64_t origins[] = {-40, 1000000000000};
  int compared = 0;
  const char **chains = all_chains();
  for (int i = 0; chains[i]; i++)
    for (int far = 0; far < LENGTH(origins); far++) {
      const char *job = text(PICTURE " --no-seamless %s", chains[i]);
      const long long at = origins[far];
      if (!is_valid(text("%s --region %lld,0,1x1 -o a.r32", job, at)))
        continue; // One of its steps is not defined outside the picture.
      compared++;
      const Pixels whole = render("%s --region %lld,%lld,360x200", job, at, -at - 80);
      expect_agreement(job, window(whole, 61, 85, 90, 33),
                       text("--region %lld,%lld,90x33 %s", at + 61, -at + 5, backends[far * 2]));
    }
  assert_true(compared > LENGTH(listed));
}

TEST(tiny_and_thin_pictures_agree) {
  const char *const sizes[] = {"1", "2x1", "1x3", "5", "3x700", "1366x2"};
  for (int size = 0; size < LENGTH(sizes); size++)
    for (int mode = 0; mode < LENGTH(modes); mode++) {
      const char *job = text("--size %s %s --blur 8 --normalize", sizes[size], modes[mode]);
      for (int backend = 1; backend < LENGTH(backends); backend++)
        expect_agreement(job, render("%s", job), backends[backend]);
    }
}

TEST(a_picture_wider_than_any_texture_agrees) {
  const char *job = "--size 70001x9 --frequency 900 --octaves 2 --blur 0.6";
  for (int backend = 1; backend < LENGTH(backends); backend++)
    expect_agreement(job, render("%s", job), backends[backend]);
}

// Large enough for several strips, and for more bands than the ring holds.
TEST(files_have_the_same_bytes_on_every_backend) {
  const char *const settings[] = {"--threads 1",     "--threads 7 --work-tile 200",
                                  "--vector scalar", backends[1],
                                  backends[2],       "--backend gpu --work-tile 333 --threads 1"};
  const char *const files[] = {"8.png", "16.png", "f.png", "a.r16", "a.npy", "a.tga"};
  for (int i = 0; i < LENGTH(settings); i++) {
    run_words("--size 1100x900 --octaves 2 %s -o %d/8.png -o %d/16.png depth=16 -o %d/f.png flip=1 "
              "-o %d/a.r16 -o %d/a.npy -o %d/a.tga",
              settings[i], i, i, i, i, i, i);
    for (int file = 0; file < LENGTH(files); file++)
      succeed("cmp 0/%s %d/%s", files[file], i, files[file]);
    run_words("--size 1100x900 --octaves 2 %s -o alone.png", settings[i]);
    succeed("cmp 0/8.png alone.png");
  }
}

// A lone grey 8-bit output of Perlin noise goes straight from the kernel into the pixel buffers.
TEST(streamed_8_bit_noise_matches_the_cpu) {
  const char *const jobs[] = {
      "--size 4x1", "--size 260x67 --octaves 8", "--size 1028x2051 --octaves 2 --flip",
      "--size 900 --no-seamless --region -7,5,516x2100 --noise value octaves=2 fractal=ridged"};
  for (int i = 0; i < LENGTH(jobs); i++) {
    run_words("%s -o cpu.r8", jobs[i]);
    run_words("%s %s -o gpu.r8", backends[2], jobs[i]);
    succeed("cmp cpu.r8 gpu.r8");
  }
}

QUICK_TEST(no_pass_flips_or_shifts_the_picture) {
  const Pixels marked = new_pixels(5, 3, 1);
  marked.values[0] = 1;
  save_npy("a.npy", marked);
  for (int i = 0; i < LENGTH(backends); i++) {
    const char *passes = "";
    for (int count = 0; count <= 3; count++, passes = text("%s --threshold 0.5", passes))
      expect_same(marked, render("%s -i a.npy %s", backends[i], passes), passes);
  }
}

// From 512 pixels a side, a compute shader copies maps and slices in place of a blit.
TEST(large_maps_are_copied_to_their_places) {
  const char *job =
      "-s 512 --slices 2 --octaves 1 --sort -o - format=dds layout=atlas depth=32 mips=0";
  succeed("cmp <(gpunoise %s %s) <(gpunoise %s %s)", backends[0], job, backends[2], job);
}
