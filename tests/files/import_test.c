// Photos, scans and elevation data, against ImageMagick and OpenImageIO on files that those wrote.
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

TEST(signed_heights_are_read_as_their_value) {
  python("a = np.array([[-32767, -420, 0], [1, 258, 8848], [2, 3, 32767]])\n"
         "a.astype('>i2').tofile('N00E000.HGT'); a.astype('f4').tofile('N00E000.wanted')\n"
         "for n, kind in enumerate(('i2', '>i2', 'i4', 'i8', 'i1')):\n"
         "  np.save(f'{n}', a.astype(kind)); a.astype(kind).astype('f4').tofile(f'{n}.wanted')");
  expect_wanted("*.HGT", 1);
  expect_wanted("*.npy", 5);
  succeed("head -c 17 N00E000.HGT >cut.hgt");
  expect_error(1, "-i cut.hgt --stats", "cannot read cut.hgt: its 17 bytes make no square");
}

TEST(what_is_not_read_is_refused_by_name) {
  succeed(
      "set -e; for f in a.webp a.psd a.dds a.gif a.pbm; do convert -size 8x8 plasma: $f; done\n"
      "printf 'qoif1234' >a.qoi; printf '\\xABKTX 20\\xBB' >a.ktx2; cp a.webp really-webp.png\n"
      "convert -size 8x8 plasma: -colorspace CMYK cmyk.tif; convert -size 8x8 plasma: -depth 12 "
      "12.tif\n"
      "printf 'P5 99999 99999 255 ' >vast.pgm; printf 'P5 1 1 9 \\xFF' >over.pgm; gzip -k a.pbm\n"
      "echo P2 2.9 1 255 1 3 >wide.pgm; echo P2 2 1 255 1.7 3 >fraction.pgm");
  expect_error(1, "-i wide.pgm --stats", "2.9 where a whole number belongs");
  expect_error(1, "-i fraction.pgm --stats", "1.7 where a whole number belongs");
  python("import struct\n"
         "for name, second in ('sparse', (0, 0)), ('short', (8, 100)):\n"
         "  tags = ((256, 32), (257, 16), (258, 8), (259, 1), (262, 1), (322, 16), (323, 16))\n"
         "  entries = b''.join(struct.pack('<HHII', tag, 3, 1, value) for tag, value in tags)\n"
         "  entries += struct.pack('<HHIHH', 324, 3, 2, 8, second[0]) + struct.pack('<HHIHH', 325, "
         "3, 2, 256, second[1])\n"
         "  open(name + '.tif', 'wb').write(b'II*\\0' + struct.pack('<I', 264) + bytes(256) + "
         "b'\\x09\\0' + entries + bytes(4))\n"
         "open('cut.bmp', 'wb').write(b'BM' + struct.pack('<IIIIiiHHI', 0, 0, 58, 40, 32768, "
         "32768, 1, 8, 1) + bytes(24) + b'\\1\\0')");
  const char *const cases[][2] = {{"sparse.tif", "it is a sparse TIFF"},
                                  {"short.tif", "bad TIFF"},
                                  {"cut.bmp", "truncated"},
                                  {"a.webp", "it is a WebP"},
                                  {"really-webp.png", "a WebP"},
                                  {"a.psd", "PSD"},
                                  {"a.dds", "a DDS"},
                                  {"a.gif", "a GIF"},
                                  {"a.qoi", "a QOI"},
                                  {"a.ktx2", "a KTX2"},
                                  {"a.pbm", "a PBM"},
                                  {"a.pbm.gz", "a gzip archive"},
                                  {"cmyk.tif", "its colours are CMYK"},
                                  {"12.tif", "have 12 bits"},
                                  {"vast.pgm", "it claims to be 99999x99999"},
                                  {"over.pgm", "a sample is 255"}};
  for (int i = 0; i < LENGTH(cases); i++)
    expect_error(1, text("-i %s -o out.png", cases[i][0]), cases[i][1]);
}

TEST(a_loss_earns_a_warning_that_names_the_way_out) {
  python("np.save('metres', np.linspace(-20, 3000, 400).reshape(20, 20))\n"
         "a = np.linspace(-0.01, 1.02, 400).reshape(20, 20); a[0, 0] = 9; np.save('ringing', a)");
  succeed(
      "gpunoise -s 8 -o deep.png depth=16 --as a --pack a,a,a -o grey.png --ramp fire -o fire.png\n"
      "convert fire.png grey.png pages.tif");
  const char *const cases[][2] = {
      {"-i metres.npy -o a.png", "add --normalize or --levels"},
      {"-i metres.npy --blur 1 -o a.r16 size=7", "add --normalize or --levels"},
      {"-i grey.png -o a.r32", "add --channel r"},
      {"-i pages.tif -o a.png", "only the first is read"},
      {"-s 12 -i fire.png fit=repeat -o a.png", "does not tile"},
      {"-i metres.npy -o a.exr --normalize -o a.png"},
      {"-i ringing.npy -o a.png"},
      {"-i deep.png -o a.png -o a.jpg --as a --pack a,a,a -o a.r32"},
      {"-i grey.png -o a.png -o a.r16 -i fire.png -o b.raw depth=16"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    const char *told = succeed("gpunoise %s 2>&1", cases[i][0]);
    expect(cases[i][1] ? strstr(told, cases[i][1]) != NULL : !*told, "%s: %s", cases[i][0], told);
  }
}
