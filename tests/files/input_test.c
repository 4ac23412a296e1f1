// Files from other programs, and broken ones.

#include "support.h"

#undef fail
#include "io/raster.h"

TEST(pngsuite_loads_as_stored) {
  const char *folder = getenv("PNGSUITE");
  if (!folder)
    skip();
  char *rest = (char *)succeed("ls %s/[!x]*.png", folder);
  int count = 0;
  for (const char *path; (path = strtok_r(rest, "\n", &rest)); count++)
    expect_as_imagemagick(path, 0);
  assert_true(count >= 161);
}

QUICK_TEST(files_from_imagemagick_load) {
  const char *const kinds[][2] = {
      {"a.png", "-depth 16"},
      {"palette.png", "-colors 7 -type Palette -interlace PNG"},
      {"bits.png", "-monochrome"},
      {"alpha.png", "-colorspace Gray -alpha set -channel A -evaluate set 40%"},
      {"a.TGA", "-depth 8 -orient bottom-left"},
      {"runs.tga", "-depth 8 -compress RLE -orient top-left"},
      {"a.bmp", "-depth 8"},
      {"a.jpg", "-sampling-factor 1x1"},
      {"progressive.jpg", "-sampling-factor 1x1 -interlace JPEG"}};
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("convert -seed 1 -size 37x21 plasma: %s %s", kinds[i][1], kinds[i][0]);
    expect_as_imagemagick(kinds[i][0], strstr(kinds[i][0], ".jpg") ? 3 * 257 : 0);
  }
  succeed("cp a.png really-png.jpg && cp a.png really-png.r8 && cp a.png nameless");
  const char *const misnamed[] = {"really-png.jpg", "really-png.r8", "nameless"};
  for (int i = 0; i < LENGTH(misnamed); i++)
    expect_same(render("-i a.png"), render("-i %s", misnamed[i]), misnamed[i]);
  succeed("cat a.png | gpunoise -i - -o - | cmp - <(gpunoise -i a.png -o -)");
}

TEST(numpy_arrays_load) {
  python(
      "import itertools\n"
      "shapes = (9,), (6, 7), (6, 7, 1), (6, 7, 2), (6, 7, 3), (6, 7, 4), (3, 6, 7), (3, 6, 7, 4)\n"
      "types = 'f2', 'f4', '>f4', 'f8', 'u1', 'u2', '>u2', '?'\n"
      "for n, (shape, dtype, order) in enumerate(itertools.product(shapes, types, 'CF')):\n"
      "  top = {'u1': 255, 'u2': 65535}.get(dtype[-2:], 1)\n"
      "  a = np.random.default_rng(n).random(shape) * top\n"
      "  a = np.array(a > 0.5 if dtype == '?' else a, dtype, order=order)\n"
      "  np.lib.format.write_array(open(f'{n}.npy', 'wb'), a, (n % 3 + 1, 0))\n"
      "  a = a.astype('f4') / np.float32(top)\n"
      "  (np.dstack([a, 0 * a[..., 0]]) if shape[-1] == 2 else a).tofile(f'{n}.wanted')\n"
      "np.save('complex', np.ones((2, 2), 'c8')); np.save('deep', np.ones((2, 2, 2, 9)))\n"
      "np.save('none', np.ones((0, 9)))");
  expect_wanted("[0-9]*.npy", 128);
  expect_error(1, "-i complex.npy -o a.png", "cannot read complex.npy: its dtype is '<c8'");
  expect_error(1, "-i deep.npy -o a.png", "its shape must be");
  expect_error(1, "-i none.npy -o a.png", "no pixels");
}

TEST(exr_and_hdr_from_openimageio_load) {
  python("import itertools, OpenImageIO as oiio\n"
         "def save(name, a, dtype='float', compression='zip', tile=0):\n"
         "  spec = oiio.ImageSpec(a.shape[1], a.shape[0], a.shape[2], dtype)\n"
         "  spec.attribute('compression', compression)\n"
         "  spec.tile_width = spec.tile_height = tile\n"
         "  if tile: spec.x, spec.y = spec.full_x, spec.full_y = -3, 5\n"
         "  out = oiio.ImageOutput.create(name); out.open(name, spec); out.write_image(a); "
         "out.close()\n"
         "  oiio.ImageInput.open(name).read_image('float').tofile(name[:-3] + 'wanted')\n"
         "for n, (channels, *how) in enumerate(itertools.product(\n"
         "    (1, 3, 4), ('half', 'float'), ('none', 'rle', 'zips', 'zip', 'piz', 'pxr24', 'b44'), "
         "(0, 16))):\n"
         "  a = np.linspace(0.5, 9, 45 * 37 * channels, dtype='f4').reshape(45, 37, channels)\n"
         "  save(f'{n}.exr', a, *how)\n"
         "save('a.hdr', np.linspace(0.5, 900, 600, dtype='f4').reshape(10, 20, 3))");
  expect_wanted("*.exr", 84);
  const Pixels radiance = render("-i a.hdr");
  for (size_t i = 0; i < radiance.count; i++)
    expect_near(radiance.values[i], 0.5 + 899.5 * (double)i / 599, ((double)i + 3) / 60);
}

QUICK_TEST(raw_files_load) {
  write_file("a.r16", (uint16_t[]){0x4D42, 258, 65535, 0, 1, 2, 3, 4, 5},
             18); // Starts as a BMP does.
  const Pixels square = render("-i a.r16");
  assert_int_equal(square.width, 3);
  expect_near(square.values[1], 258 / 65535.0, 1e-9);
  expect_near(*pixel(render("-i a.r16 flip=1"), 2, 2), 1, 0);
  succeed("cp a.r16 a.raw; cp a.r16 a.r8; cp a.r16 a.r32");
  expect_same(square, render("-i a.raw depth=16"), "with a depth");
  expect_near(render("--size 9x2 -i a.r8").values[4], 1, 0);
  expect_error(2, "-i a.raw -o a.png", "add depth=8");
  expect_error(1, "-i a.r32 -o a.png", "cannot read a.r32: its 18 bytes make no square");
  expect_error(1, "--size 4 -i a.r16 -o a.png",
               "it has 18 bytes, and the job's 4x4 at depth 16 needs 32");
}

TEST(a_finite_image_clamps) {
  save_npy("a.npy", (Pixels){2, 2, 1, 1, 4, (float[]){1, 2, 3, 4}});
  const Pixels wanted = {4, 3, 1, 1, 12, (float[]){1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4}};
  for (int i = 0; i < LENGTH(backends); i++)
    expect_same(wanted, render("%s -i a.npy --no-seamless --region -1,-1,4x3", backends[i]),
                backends[i]);
}

static const char *const extensions[] = {"png", "npy", "exr", "tga", "bmp", "jpg",
                                         "hdr", "tif", "ppm", "pfm", "rle"};

static bool loads(const char *path, Bytes bytes, Error *error) {
  write_file(path, bytes.data, bytes.size);
  Raster raster;
  const bool loaded = raster_read(path, (ReadHint){.slices = 1}, &raster, error);
  raster_free(&raster);
  return loaded;
}

TEST(every_truncation_is_an_error) {
  for (int i = 0; i < LENGTH(extensions); i++) {
    const char *path = text("a.%s", extensions[i]);
    if (strstr("ppm pfm rle", extensions[i]))
      succeed("convert -seed 1 -size 12x9 plasma: -colors 9 %s%s",
              strstr(path, "rle") ? "-type Palette -compress RLE BMP3:" : "", path);
    else
      run_words("--size 12x9 --ramp fire -o %s", path);
    Bytes bytes = read_file(path);
    Error error;
    expect(loads(path, bytes, &error), "%s", error.message);
    bytes.size -= strstr(path, "rle") ? 2 : 0; // Its last order is not needed.
    while (bytes.size--) {
      expect(!loads(path, bytes, &error), "%s loads from its first %zu bytes", path, bytes.size);
      assert_int_equal(error.status, STATUS_FAILED);
      expect_contains(error.message, path);
    }
  }
}

QUICK_TEST(bad_files_name_the_cause) {
  run_words("--size 12x9 -o good.png -o good.npy -o good.bmp");
  const Bytes png = read_file("good.png");
  png.data[png.size / 2] ^= 1;
  write_file("corrupt.png", png.data, png.size);
  const Bytes bmp = read_file("good.bmp");
  memcpy(bmp.data + 18, (int32_t[]){60000, 60000}, 8);
  write_file("vast.bmp", bmp.data, bmp.size);
  write_text("empty.png", "");
  write_text("text.tga", "This is not an image at all.");
  succeed("LC_ALL=C sed 's/(9, 12), }.\\{12\\}/(999999, 9999999), }  /' good.npy >vast.npy; mkdir "
          "folder.png");
  python("import zlib\n"
         "head = b'IHDR' + (40000).to_bytes(4, 'big') * 2 + bytes([16, 6, 0, 0, 0])\n"
         "good = open('good.png', 'rb').read()\n"
         "open('vast.png', 'wb').write(good[:12] + head + zlib.crc32(head).to_bytes(4, 'big') + "
         "good[33:])");
  const char *const cases[][2] = {
      {"missing.png", "cannot read missing.png: No such file"},
      {"empty.png", "cannot read empty.png: the file is empty"},
      {"corrupt.png", "cannot read corrupt.png: bad PNG"},
      {"text.tga", "its content is not a .tga"},
      {"folder.png", "Is a directory"},
      {"/dev/zero", "it is no image"},
      {"vast.png", "it claims to be 40000x40000, and the limit is 2^30 pixels"},
      {"vast.bmp", "it claims to be 60000x60000"},
      {"vast.npy", "it claims to be 9999999x999999"},
      {"good.png --size 8", "good.png is 12x9, and the job is 8x8"},
  };
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(1, text("-i %s -o out.png", cases[i][0]), cases[i][1]);
}

TEST(an_input_may_be_the_output) {
  succeed("gpunoise -s 600 -o a.npy --blur 2 -o wanted.npy && gpunoise -i a.npy --blur 2 -o a.npy "
          "&& cmp a.npy wanted.npy");
}

TEST(the_name_of_an_input_may_have_the_seed) {
  succeed("set -e; gpunoise -s 8 --seeds 1..3 -o in{seed:02}.png\n"
          "gpunoise --seeds 1..3 -i in{seed:02}.png -o out{seed}.png --depfile d\n"
          "for i in 1 2 3; do cmp in0$i.png out$i.png; grep -qx in0$i.png: d; done");
  write_text("jobs", "-s 8 -o made{seed}.png\n-i made{seed}.png -o copy{seed}.png");
  succeed("gpunoise --seeds 1..3 --batch jobs && cmp copy3.png in03.png");
  expect_error(1, "--seed 4 -i in{seed:02}.png -o a.png", "cannot read in04.png: No such file");
  succeed(
      "cp in01.png 'in{seed:02}.png'; gpunoise --seed 2 -i in{seed:02}.png -o - | cmp - in01.png");
  succeed("mkdir '{seed}'; cp in02.png '{seed}'; echo '-i in{seed:02}.png' >'{seed}/r'\n"
          "gpunoise --seed 2 --recipe '{seed}/r' -o - | cmp - in02.png\n"
          "gpunoise --seed 2 -i '{{seed}}/in{seed:02}.png' -o - | cmp - in02.png");
  write_text("s7.glsl", "vec4 kernel(ivec2 p) { return vec4(0.25); }");
  assert_true(render("--backend gpu -s 1 --seed 7 --shader s{seed}.glsl").values[0] == 0.25f);
}
