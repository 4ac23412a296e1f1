// BC6H and BC7, which share their partitions and the coding of their indices.
#include "codec/bc_decode.h"
#include "codec/bits.h"

#include "base/glsl.h"

#include "files/lib/bptc.glsl"

enum { MOST_SUBSETS = 3 };

// Reads up to 16 bits of a block.
static int bits_at(const uint8_t *block, int first, int count) {
  const int byte = first / 8 < 8 ? first / 8 : 8;
  return count ? (int)(load_word(block + byte) >> (first - 8 * byte) & ((1U << count) - 1)) : 0;
}

static int take_bits(const uint8_t *block, int *next, int count) {
  *next += count;
  return bits_at(block, *next - count, count);
}

// ---- Partitions and indices ----

typedef struct {
  uint32_t subsets; // Two bits for each texel.
  uint16_t anchors; // A bit for each texel whose index is stored without its top bit.
} Partition;

static Partition find_partition(int subsets, int number) {
  static const Partition into_three[PARTITIONS] = {
      {0xAA685050, 0x8009}, {0x6A5A5040, 0x0109}, {0x5A5A4200, 0x8101}, {0x5450A0A8, 0x8009},
      {0xA5A50000, 0x8101}, {0xA0A05050, 0x8009}, {0x5555A0A0, 0x8009}, {0x5A5A5050, 0x8101},
      {0xAA550000, 0x8101}, {0xAA555500, 0x8101}, {0xAAAA5500, 0x8041}, {0x90909090, 0x8041},
      {0x94949494, 0x8041}, {0xA4A4A4A4, 0x8021}, {0xA9A59450, 0x8009}, {0x2A0A4250, 0x0109},
      {0xA5945040, 0x8009}, {0x0A425054, 0x0109}, {0xA5A5A500, 0x8101}, {0x55A0A0A0, 0x8009},
      {0xA8A85454, 0x8009}, {0x6A6A4040, 0x0109}, {0xA4A45000, 0x8041}, {0x1A1A0500, 0x0501},
      {0x0050A4A4, 0x0029}, {0xAAA59090, 0x8101}, {0x14696914, 0x0141}, {0x69691400, 0x0441},
      {0xA08585A0, 0x8101}, {0xAA821414, 0x8021}, {0x50A4A450, 0x8401}, {0x6A5A0200, 0x8101},
      {0xA9A58000, 0x8101}, {0x5090A0A8, 0x8009}, {0xA8A09050, 0x8009}, {0x24242424, 0x0421},
      {0x00AA5500, 0x0441}, {0x24924924, 0x0501}, {0x24499224, 0x0301}, {0x50A50A50, 0x8401},
      {0x500AA550, 0x8041}, {0xAAAA4444, 0x8009}, {0x66660000, 0x8101}, {0xA5A0A5A0, 0x8021},
      {0x50A050A0, 0x8009}, {0x69286928, 0x8041}, {0x44AAAA44, 0x8041}, {0x66666600, 0x8101},
      {0xAA444444, 0x8009}, {0x54A854A8, 0x8009}, {0x95809580, 0x8021}, {0x96969600, 0x8021},
      {0xA85454A8, 0x8021}, {0x80959580, 0x8101}, {0xAA141414, 0x8021}, {0x96960000, 0x8401},
      {0xAAAA1414, 0x8021}, {0xA05050A0, 0x8401}, {0xA0A5A5A0, 0x8101}, {0x96000000, 0xA001},
      {0x40804080, 0x8009}, {0xA9A8A9A8, 0x9001}, {0xAAAAAA44, 0x8009}, {0x2A4A5254, 0x0109}};
  if (subsets != 2)
    return subsets == 1 ? (Partition){0, 1} : into_three[number];
  const uint *entry = partitions;
  while ((int)(*entry >> 24) != number)
    entry++;
  Partition partition = {0, (uint16_t)(1 | 1 << (*entry >> 16 & 15))};
  for (int i = 0; i < BLOCK_TEXELS; i++)
    partition.subsets |= (*entry >> i & 1) << 2 * i;
  return partition;
}

// Reads each texel's index, and gives its weight in 64ths.
static void take_weights(const uint8_t *block, int *next, int bits, Partition partition,
                         int weights[BLOCK_TEXELS]) {
  const int steps = (1 << bits) - 1;
  for (int i = 0; i < BLOCK_TEXELS; i++)
    weights[i] =
        (64 * take_bits(block, next, bits - (partition.anchors >> i & 1)) + steps / 2) / steps;
}

static int interpolate(int first, int second, int weight) {
  return ((64 - weight) * first + weight * second + 32) >> 6;
}

// ---- BC7 ----

static void take_bc7_ends(const uint8_t *block, int *next, int mode,
                          int ends[2 * MOST_SUBSETS][4]) {
  const int count = 2 * (int)COLUMN_OF(SUBSETS, mode), parities = COLUMN_OF(PARITY_BITS, mode);
  const int bits[] = {COLUMN_OF(COLOUR_BITS, mode), COLUMN_OF(ALPHA_BITS, mode)};
  for (int channel = 0; channel < 4; channel++)
    for (int i = 0; i < count; i++)
      ends[i][channel] = take_bits(block, next, bits[channel == 3]);
  for (int i = 0, parity = 0; i < count; i++) {
    if (i % 2 < parities)
      parity = take_bits(block, next, 1);
    for (int channel = 0; channel < 4; channel++) {
      const int length = bits[channel == 3] + (parities > 0);
      const int high = (ends[i][channel] << (parities > 0) | parity) << (8 - length);
      ends[i][channel] = bits[channel == 3] ? high | high >> length : 255;
    }
  }
}

void decode_bc7(const uint8_t *block, uint8_t texels[BLOCK_TEXELS][4]) {
  if (block[0] == 0) { // A reserved mode.
    memset(texels, 0, BLOCK_TEXELS * sizeof *texels);
    return;
  }
  const int mode = __builtin_ctz(block[0]), second_bits = COLUMN_OF(SECOND_INDEX_BITS, mode);
  int next = mode + 1, ends[2 * MOST_SUBSETS][4] = {0}, weights[2][BLOCK_TEXELS];
  const int choice = take_bits(block, &next, COLUMN_OF(CHOICE_BITS, mode));
  const Partition partition = find_partition(COLUMN_OF(SUBSETS, mode), choice);
  take_bc7_ends(block, &next, mode, ends);
  take_weights(block, &next, COLUMN_OF(INDEX_BITS, mode), partition, weights[0]);
  if (second_bits)
    take_weights(block, &next, second_bits, partition, weights[1]);
  const int for_colour = second_bits ? choice >> 2 : 0, for_alpha = second_bits && !for_colour;
  const int lone_channel = second_bits ? (choice + 3) & 3 : 3; // It changes places with alpha.
  for (int i = 0; i < BLOCK_TEXELS; i++) {
    const int first = 2 * (int)(partition.subsets >> 2 * i & 3);
    for (int channel = 0; channel < 4; channel++) {
      const int place = channel == 3 ? lone_channel : channel == lone_channel ? 3 : channel;
      texels[i][place] = (uint8_t)interpolate(ends[first][channel], ends[first + 1][channel],
                                              weights[channel == 3 ? for_alpha : for_colour][i]);
    }
  }
}

// ---- BC6H ----

static int sign_extended(int value, int bits) {
  const int sign = 1 << (bits - 1);
  return ((value & (2 * sign - 1)) ^ sign) - sign;
}

// Reads the codes as they are stored.
static void read_bc6h_codes(const uint8_t *block, int mode, int codes[4][3]) {
  const int precision = BC6H_PRECISION(mode);
  for (int channel = 0; channel < 3; channel++) {
    const int bits = BC6H_DELTA_BITS(mode, channel);
    codes[0][channel] = bits_at(block, BC6H_BASE_AT(channel), precision < 10 ? precision : 10);
    for (int bit = 10; bit < precision; bit++)
      codes[0][channel] |= bits_at(block, BC6H_HIGH_BIT_AT(mode, channel, bit), 1) << bit;
    for (int end = 1; end < 4; end++)
      codes[end][channel] =
          bits_at(block, BC6H_DELTA_AT(end, channel), BC6H_JOINED_BITS(end, channel, bits));
  }
  for (int stray = 0; stray < BC6H_STRAYS; stray++)
    if (BC6H_STRAY_AT(mode, stray))
      codes[BC6H_STRAY_END(stray)][BC6H_STRAY_CHANNEL(stray)] |=
          bits_at(block, BC6H_STRAY_AT(mode, stray), 1) << BC6H_STRAY_BIT(stray);
}

// Scales a code to 16 bits, which include the sign if there is one.
static int unquantise(int code, int precision, bool is_signed) {
  const int value = is_signed ? sign_extended(code, precision) : code & ((1 << precision) - 1);
  const int size = value < 0 ? -value : value, bits = precision - is_signed;
  if (precision == 16 || size == 0)
    return value;
  const int scaled =
      size >= (1 << bits) - 1 ? 0xFFFF >> is_signed : (2 * size + 1) << (15 - precision);
  return value < 0 ? -scaled : scaled;
}

void decode_bc6h(const uint8_t *block, bool is_signed, uint16_t texels[BLOCK_TEXELS][3]) {
  int mode = 0, codes[4][3], ends[4][3], weights[BLOCK_TEXELS];
  while (mode < BC6H_MODES && BC6H_NUMBER(mode) != (block[0] & (block[0] & 2 ? 31 : 3)))
    mode++;
  if (mode == BC6H_MODES) { // A reserved mode.
    memset(texels, 0, BLOCK_TEXELS * sizeof *texels);
    return;
  }
  read_bc6h_codes(block, mode, codes);
  for (int end = 0; end < 4; end++)
    for (int channel = 0; channel < 3; channel++) {
      int code = codes[end][channel];
      if (end > 0 && BC6H_HAS_DELTAS(mode))
        code = codes[0][channel] + sign_extended(code, BC6H_DELTA_BITS(mode, channel));
      ends[end][channel] = unquantise(code, BC6H_PRECISION(mode), is_signed);
    }
  const bool is_split = mode < BC6H_SPLIT_MODES;
  int next = is_split ? BC6H_PARTITION_AT : BC6H_INDICES_AT;
  const Partition partition =
      find_partition(1 + is_split, take_bits(block, &next, is_split ? 5 : 0));
  take_weights(block, &next, is_split ? 3 : 4, partition, weights);
  for (int i = 0; i < BLOCK_TEXELS; i++)
    for (int channel = 0, first = 2 * (int)(partition.subsets >> 2 * i & 3); channel < 3;
         channel++) {
      const int value = interpolate(ends[first][channel], ends[first + 1][channel], weights[i]);
      texels[i][channel] =
          (uint16_t)(value < 0 ? 0x8000 | -value * 31 >> 5 : value * 31 >> (is_signed ? 5 : 6));
    }
}
