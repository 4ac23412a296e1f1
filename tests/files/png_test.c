// The PNG encoder, on the CPU and on the device, against libpng and zlib.
#include <png.h>

#include "support.h"

#undef fail
#include "base/random.h"
#include "codec/deflate.h"
#include "device/gl/gl.h"
#include "device/gl/open.h"

#include "base/glsl.h"

#include "files/lib/png.glsl"

static int random_below(Random *random, int limit) {
  return (int)(random_bits(random) % (uint64_t)limit);
}

// ---- Random pictures ----

typedef enum { SMOOTH, ROUGH, WHITE, FLAT, TWO_VALUES, PERIODIC, SPARSE, CONTENTS } Subject;

static unsigned next_sample(Subject content, Random *random, const uint16_t *earlier, size_t index,
                            size_t period) {
  const unsigned before = index >= period ? earlier[index - period] : 0x1234;
  switch (content) {
  case SMOOTH:
    return before + (random_below(random, 5) == 0 ? 257 : 0);
  case ROUGH: {
    const int rise = random_below(random, 2000);
    return before + (unsigned)(rise - random_below(random, 2000));
  }
  case TWO_VALUES:
    return random_below(random, 30) == 0 ? 0xFFFF * (before == 0) : before;
  case PERIODIC:
    return index >= 999 ? earlier[index - 999] : (unsigned)random_bits(random);
  case SPARSE:
    return random_below(random, 300) == 0 ? (unsigned)random_bits(random) : 0;
  default:
    return content == FLAT ? 0x8080 : (unsigned)random_bits(random);
  }
}

// Big-endian, as libpng gives them. The content changes now and then.
static Bytes random_samples(Random *random, const Layout *layout, Subject content, int changes) {
  const size_t count = (size_t)(layout->width * layout->height * layout->channels);
  const size_t sample_bytes = (size_t)layout->depth / 8;
  uint16_t *wide = scratch(count * sizeof(uint16_t));
  const Bytes bytes = {scratch(count * sample_bytes), count * sample_bytes};
  for (size_t i = 0; i < count; i++) {
    if (changes && random_below(random, (int)count) < changes)
      content = (Subject)random_below(random, CONTENTS);
    wide[i] = (uint16_t)next_sample(content, random, wide, i, (size_t)layout->channels);
    for (size_t byte = 0; byte < sample_bytes; byte++)
      bytes.data[i * sample_bytes + byte] = (uint8_t)(wide[i] >> (8 - 8 * byte));
  }
  return bytes;
}

static void save_samples(const char *path, const Layout *layout, Bytes samples) {
  const Pixels image = new_pixels((int)layout->width, (int)layout->height, layout->channels);
  for (size_t i = 0; i < image.count; i++)
    image.values[i] = layout->depth == 8
                          ? (float)samples.data[i] / 255
                          : (float)(samples.data[2 * i] << 8 | samples.data[2 * i + 1]) / 65535;
  save_npy(path, image);
}

// libpng only warns of a wrong Adler-32.
static void refuse_file(png_structp png, const char *message) {
  (void)png;
  give_up(__FILE__, __LINE__, text("libpng says: %s", message));
}

static void expect_samples(const char *path, const Layout *layout, Bytes samples, bool flip) {
  FILE *file = fopen(path, "rb");
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, refuse_file, refuse_file);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
  const size_t row_bytes = layout_row_bytes(layout);
  bool same =
      png_get_rowbytes(png, info) == row_bytes && png_get_image_height(png, info) == layout->height;
  for (int64_t y = 0; same && y < layout->height; y++)
    same = memcmp(png_get_rows(png, info)[flip ? layout->height - 1 - y : y],
                  samples.data + (size_t)y * row_bytes, row_bytes) == 0;
  png_destroy_read_struct(&png, &info, NULL);
  fclose(file);
  expect(same, "%s has other samples", path);
}

// Most are large enough for the device to encode, and some have several strips or pieces.
static Layout random_layout(Random *random, int index) {
  const int channels[] = {1, 3, 4}, widths[] = {3, 70, 700, 9000};
  Layout layout = {.channels = channels[index % 3], .depth = index / 3 % 2 ? 16 : 8};
  layout.width = 1 + random_below(random, widths[random_below(random, LENGTH(widths))]);
  const int bytes = 1 + random_below(random, index % 5 == 4 ? 3000 : 900000);
  layout.height = smaller(divide_up(bytes, (int64_t)layout_row_bytes(&layout)), 16000);
  return layout;
}

TEST(every_backend_writes_the_same_bytes_and_libpng_reads_the_samples) {
  for (int index = 0; index < (is_long_run() ? 420 : IS_SANITIZED ? 14 : 42); index++) {
    Random random = random_start((uint32_t)index, 0);
    const Layout layout = random_layout(&random, index);
    const Bytes samples =
        random_samples(&random, &layout, (Subject)(index % CONTENTS), random_below(&random, 4));
    save_samples("in.npy", &layout, samples);
    const bool flip = random_below(&random, 2);
    const char *job = text("--depth %d %s -i in.npy", layout.depth, flip ? "--flip" : "");
    run_words("%s --threads 1 --vector scalar -o %d.png", job, index);
    expect_samples(text("%d.png", index), &layout, samples, flip);
    const char *tile = index % 4 ? "" : text("--work-tile %d", 90 + random_below(&random, 300));
    for (int i = 0; i < LENGTH(backends); i++) {
      run_words("%s %s %s -o other.png -o other.raw", backends[i], tile, job);
      succeed("cmp %d.png other.png # %s", index, backends[i]);
    }
    clear_scratch();
  }
  run_python("check_checksums");
}

// The job has more files than one dispatch encodes, of several layouts, and its last strip has
// fewer pieces.
TEST(files_that_share_a_sweep_keep_their_bytes) {
  const char *job = "--size 520x300 --octaves 3 -o 1.png -o 2.png depth=16 --as a --normal-map -o "
                    "3.png -o 4.r8 -o 5.png depth=16 "
                    "--use a --ramp terrain -o 6.png --pack a,1,a,a -o 7.png depth=16 --invert -o "
                    "8.png --use a --invert -o 9.png";
  run_words("%s", job);
  succeed("mkdir wanted && mv ?.* wanted");
  run_words("%s %s", backends[2], job);
  succeed("for i in 1 2 3 4 5 6 7 8 9; do cmp $i.* wanted/$i.* || exit; done");
}

// ---- Which pieces the device encodes ----

static PieceHeader encode_on_device(const Device *gpu, const Layout *layout, Bytes samples) {
  Error error;
  const Size size = {layout->width, layout->height};
  Texture *texture = gl_take_texture(gpu->context, (TextureShape){TEXELS_U8, size}, &error);
  expect(texture, "%s", error.message);
  gl_upload(texture, size, samples.data, size.width);
  Target target = {
      .sink = SINK_FILE, .file = *layout, .coded_row_bytes = format_png.coded_row_bytes(layout)};
  const Sweep sweep = {.tiling.strip_height = size.height,
                       .targets = &target,
                       .target_count = 1,
                       .row_bytes = target.coded_row_bytes};
  BandRead band = {&sweep, size.height};
  const TileRows rows = {texture, false, size_rect(size), 0, size.width};
  const DeviceFunctions *device = gpu->functions;
  const uint8_t *coded = NULL;
  expect(device->begin_band(gpu, &band, &error) &&
             device->read_tile(gpu, &band, &target, rows, &error) &&
             device->end_band(gpu, &band, &error) && device->await_band(gpu, &band, &coded, &error),
         "%s", error.message);
  PieceHeader header;
  memcpy(&header, coded, sizeof header);
  gl_give_back(texture);
  return header;
}

// Comparing files cannot show which device deflated a piece, since both give the same bytes.
TEST(the_device_deflates_noise_and_leaves_repeats_to_the_cpu) {
  close_engine();
  Error error;
  const Device gpu =
      gl_open_device((GpuRequest){.device = ANY_DEVICE, .may_use_glfw = true}, &error);
  expect(gpu.functions, "%s", error.message);
  const Layout layout = {.width = 1001, .height = 200, .channels = 1, .depth = 8};
  uint32_t sizes[CONTENTS];
  for (int content = 0; content < CONTENTS; content++) {
    Random random = random_start(1, 0);
    sizes[content] =
        encode_on_device(&gpu, &layout, random_samples(&random, &layout, (Subject)content, 0))
            .deflated_bytes;
  }
  gpu.functions->close(&gpu);
  assert_in_range(sizes[ROUGH], 50000, 170000);
  assert_int_equal(sizes[FLAT], 0);
  assert_int_equal(sizes[PERIODIC], 0);
  assert_int_equal(sizes[WHITE], 0); // Its deflated form would not fit in the buffer.
}

// ---- Sizes and bytes ----

// The residuals are geometrically distributed, so their optimal codes are longer than deflate
// allows. A few outliers are missing from the sample that the encoder builds its codes from.
TEST(huffman_codes_come_near_the_entropy) {
  for (int spread = 1; spread <= 256; spread *= 4) {
    const uint32_t size = 200000 + (uint32_t)spread * 3;
    uint8_t *bytes = scratch(size), *block = scratch(deflate_room(size));
    Random random = random_start((uint32_t)spread, 0);
    for (size_t i = 0; i < size; i++) {
      const uint64_t bits = random_bits(&random);
      const int residual = __builtin_ctzll(bits) * spread + (int)(bits >> 40) % spread;
      bytes[i] = (uint8_t)(i % 5003 == 0 ? (int)(bits >> 50) : bits >> 63 ? residual : -residual);
    }
    write_file("plain", bytes, size);
    write_file("block", block,
               deflate_piece(bytes, size, scratch(deflate_scratch_bytes(size)), block));
    run_python("check_block");
  }
}

TEST(files_are_small_and_the_same_on_every_machine) {
  succeed("'%s/tests/png/check.sh' gpunoise %s", source_folder(), backends[0]);
  if (is_long_run())
    succeed("'%s/tests/png/check.sh' gpunoise %s", source_folder(), backends[2]);
}
