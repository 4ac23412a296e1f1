// Reading each format, against ImageMagick, OpenImageIO and NumPy on files that they wrote.
#include "support.h"

TEST(every_orientation_is_turned_upright) {
  const char *const names[] = {"top-left", "top-right", "bottom-right", "bottom-left",
                               "left-top", "right-top", "right-bottom", "left-bottom"};
  succeed("convert -seed 1 -size 16x8 plasma: -depth 8 plain.png");
  python(
      "import OpenImageIO as oiio, zlib\n"
      "png = open('plain.png', 'rb').read()\n"
      "for n in range(1, 9):\n"
      "  image = oiio.ImageBuf('plain.png'); image.read()\n"
      "  image.specmod().attribute('Orientation', n)\n"
      "  image.specmod().attribute('jpeg:subsampling', '4:4:4'); image.write(f'{n}.jpg')\n"
      "  exif = b'eXIfMM\\0*\\0\\0\\0\\10\\0\\1\\1\\22\\0\\3\\0\\0\\0\\1\\0' + bytes([n, *[0] * "
      "6])\n"
      "  chunk = (len(exif) - 4).to_bytes(4, 'big') + exif + zlib.crc32(exif).to_bytes(4, 'big')\n"
      "  open(f'{n}.png', 'wb').write(png[:33] + chunk + png[33:])");
  for (int i = 0; i < LENGTH(names); i++) {
    succeed("convert plain.png -orient %s a.tif", names[i]);
    expect_as_imagemagick("a.tif", 0);
    expect_as_imagemagick(text("%d.jpg", i + 1), 3 * 257);
    assert_int_equal(render("-i %d.jpg", i + 1).width, i < 4 ? 16 : 8);
    expect_same(render("-i %d.png", i + 1), render("-i a.tif"), names[i]);
    expect_same(render("-i a.tif as-stored=1"), render("-i plain.png"), names[i]);
    expect_same(render("-i %d.jpg as-stored=1", i + 1), render("-i 1.jpg"), names[i]);
  }
}

TEST(a_tga_may_start_at_the_right) {
  write_file("a.tga", (const uint8_t[]){0, 0, 3, [12] = 2, 0, 1, 0, 8, 0x30, 255, 0}, 20);
  assert_string_equal(succeed("for k in 0 1; do gpunoise -i a.tga as-stored=$k -o - format=r8 | "
                              "od -An -tu1; done | xargs"),
                      "0 255 255 0\n");
}

QUICK_TEST(bitmaps_of_every_kind_load) {
  const char *const kinds[] = {"-colors 256 -compress None BMP2",
                               "-colors 16 -compress None BMP2",
                               "-monochrome BMP2",
                               "-type TrueColor BMP2",
                               "-colors 200 -compress RLE BMP3",
                               "-colors 200 -compress None BMP3",
                               "-colors 13 -compress None BMP",
                               "-monochrome BMP3"};
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("convert -seed 1 -size 37x21 plasma: -depth 8 %s:a.bmp", kinds[i]);
    expect_as_imagemagick("a.bmp", 0);
  }
  // No tool here writes runs of 4 bits, a move, or a palette that true colour does not need.
  python("import struct\n"
         "def save(name, bits, compression, palette, pixels):\n"
         "  start = 54 + len(palette)\n"
         "  open(name, 'wb').write(b'BM' + struct.pack('<IIIIiiHHIIiiII', start + len(pixels), 0, "
         "start, "
         "40, 6, 3, 1, bits, compression, len(pixels), 0, 0, len(palette) // 4, 0) + palette + "
         "pixels)\n"
         "colours = bytes(b for i in range(16) for b in (16 * i, 255 - i, 7 * i, 0))\n"
         "save('runs.bmp', 4, 2, colours, bytes([6, 0x12, 0, 0, 0, 5, 0x34, 0x56, 0x70, 0, 0, 2, "
         "0, 1, "
         "1, 0xF0, 0, 1]))\n"
         "save('needless.bmp', 24, 0, colours, bytes(range(60)))");
  expect_as_imagemagick("runs.bmp", 0);
  expect_as_imagemagick("needless.bmp", 0);
}

QUICK_TEST(an_exr_fills_its_display_window) {
  python("import OpenImageIO as oiio\n"
         "for n, (x, y, width, height) in enumerate([(3, 2, 2, 2), (-2, -1, 12, 11), (6, -3, 5, "
         "5), (20, 0, 2, 2)]):\n"
         "  spec = oiio.ImageSpec(width, height, 3, 'float'); spec.x, spec.y = x + 5, y\n"
         "  spec.full_x, spec.full_y, spec.full_width, spec.full_height = 5, 0, 8, 8\n"
         "  a = np.random.default_rng(n).random((height, width, 3), 'f4'); np.save(f'{n}', a)\n"
         "  out = oiio.ImageOutput.create('exr'); out.open(f'{n}.exr', spec); out.write_image(a); "
         "out.close()\n"
         "  image = oiio.ImageBuf(f'{n}.exr'); image.get_pixels('float', "
         "image.roi_full).tofile(f'{n}.wanted')");
  expect_wanted("*.exr", 4);
  expect_same(render("-i 2.exr as-stored=1"), render("-i 2.npy"), "as stored");
}

TEST(tiffs_from_openimageio_load) {
  python(
      "import itertools, OpenImageIO as oiio\n"
      "types = 'uint8', 'uint16', 'uint', 'int8', 'int16', 'int', 'half', 'float', 'double'\n"
      "for n, (kind, channels, tile, planar) in enumerate(itertools.product(\n"
      "    types, (1, 3, 4), (0, 16), ('contig', 'separate'))):\n"
      "  dtype = np.dtype({'float': 'f4', 'int': 'i4', 'uint': 'u4'}.get(kind, kind))\n"
      "  top = np.iinfo(dtype).max if dtype.kind != 'f' else 900\n"
      "  a = np.random.default_rng(n).random((45, 37, channels)) - (dtype.kind != 'u') / 2\n"
      "  a = (a * top).astype(dtype)\n"
      "  spec = oiio.ImageSpec(37, 45, channels, kind); spec.tile_width = spec.tile_height = tile\n"
      "  for key, value in (('compression', ('none', 'lzw', 'zip', 'packbits', 'zip')[n % 5]), "
      "('planarconfig', planar), "
      "('tiff:half', 1), ('tiff:bigtiff', n % 7 // 6), ('tiff:RowsPerStrip', 7)):\n"
      "    spec.attribute(key, value)\n"
      "  out = oiio.ImageOutput.create('tif'); out.open(f'{n}.tif', spec); assert "
      "out.write_image(a); out.close()\n"
      "  (a / top if dtype.kind == 'u' else a).astype('f4').tofile(f'{n}.wanted')");
  expect_wanted("*.tif", 108);
}

QUICK_TEST(tiffs_and_netpbm_from_imagemagick_load) {
  const char *const kinds[][2] = {
      {"big-endian.tif", "-depth 16 -define tiff:endian=msb -compress LZW"},
      {"palette.tif", "-depth 8 -colors 11 -type Palette"},
      {"fax.tif", "-monochrome -compress Group4"},
      {"four.tif", "-colorspace Gray -depth 4"},
      {"grey-alpha.tif", "-depth 16 -colorspace Gray -alpha set -channel A -evaluate set 40%"},
      {"jpeg.tif", "-depth 8 -colorspace YCbCr -compress JPEG -sampling-factor 1x1"},
      {"8.pgm", "-depth 8 -comment 'With a comment'"},
      {"16.pgm", "-depth 16"},
      {"10.ppm", "-depth 10"},
      {"text.pgm", "-depth 16 -compress None"},
      {"text.ppm", "-depth 8 -compress None"},
      {"colour.pfm", "-endian LSB"},
      {"grey.pfm", "-colorspace Gray -endian MSB"}};
  for (int i = 0; i < LENGTH(kinds); i++) {
    succeed("convert -seed 1 -size 37x21 plasma: %s %s", kinds[i][1], kinds[i][0]);
    if (strcmp(kinds[i][0], "jpeg.tif") != 0)
      expect_as_imagemagick(kinds[i][0], strstr(kinds[i][0], "10.") ? 1 : 0);
  }
  python(
      "import OpenImageIO as oiio\nnp.save('jpeg', oiio.ImageBuf('jpeg.tif').get_pixels('uint8'))");
  expect_same(render("-i jpeg.tif"), render("-i jpeg.npy"), "JPEG in a TIFF");
  write_text("comment.pgm", "P2\n2 1# It touches a number.\n255\n0 255");
  assert_true(render("-i comment.pgm").values[1] == 1);
}

TEST(tiffs_are_written) {
  const char *const images[] = {"", "--ramp terrain", "--as a --invert --as b --pack a,b,0.5,b"};
  for (int i = 0; i < LENGTH(images); i++)
    for (int depth = 8; depth <= 32; depth *= 2) {
      const char *job = text("-s 701x803 %s --depth %d --flip", images[i], depth);
      run_words("%s -o %d-%d.tiff -o %d-%d.npy", job, i, depth, i, depth);
      run_words("%s %s -o other.tif", job, backends[1 + depth / 16 % 2]);
      succeed("cmp other.tif %d-%d.tiff", i, depth);
    }
  assert_string_equal(
      python("import glob, OpenImageIO as oiio\n"
             "config = oiio.ImageSpec(); config.attribute('oiio:UnassociatedAlpha', 1)\n"
             "def same(name):\n"
             "  found, wanted = oiio.ImageInput.open(name, config).read_image('unknown'), "
             "np.load(name[:-4] + 'npy')\n"
             "  return found.dtype == wanted.dtype and (found.squeeze() == wanted).all()\n"
             "print(sum(map(same, glob.glob('*.tiff'))))"),
      "9\n");
  succeed("gpunoise -s 9 -o - format=tif | gpunoise -i - -o - | cmp - <(gpunoise -s 9 -o -)");
}

TEST(signed_integers_are_read_unscaled) {
  python("a = np.array([[-32767, -420, 0], [1, 258, 8848], [2, 3, 32767]])\n"
         "a.astype('>i2').tofile('N00E000.HGT'); a.astype('f4').tofile('N00E000.wanted')\n"
         "for n, kind in enumerate(('i2', '>i2', 'i4', 'i8', 'i1')):\n"
         "  np.save(f'{n}', a.astype(kind)); a.astype(kind).astype('f4').tofile(f'{n}.wanted')");
  expect_wanted("*.HGT", 1);
  expect_wanted("*.npy", 5);
  succeed("head -c 17 N00E000.HGT >cut.hgt");
  expect_error(1, "-i cut.hgt --stats", "cannot read cut.hgt: its 17 bytes make no square");
}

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
