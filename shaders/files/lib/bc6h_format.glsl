// The order of a BC6H block's bits.
#ifndef FILES_BC6H_FORMAT_GLSL
#define FILES_BC6H_FORMAT_GLSL

#include "files/lib/block.glsl"
#include "files/lib/bptc.glsl"

STRUCT(Bc6hFields) {
  Whole mode;                   // An index into bc6h_modes.
  Whole partition_entry;        // Of `partitions`, or 0 for one subset.
  Colour base, ends[3];         // The codes of the four endpoints.
  Whole upper_half, lower_half; // The indices of rows 0 and 1, and of 2 and 3, at four bits each.
};

FORMULA Bc6hFields bc6h_fields(Whole mode, Whole partition_entry, Colour base, Colour second, Colour third, Colour fourth) {
  Bc6hFields fields;
  fields.mode = mode;
  fields.partition_entry = partition_entry;
  fields.base = base;
  fields.ends[0] = second;
  fields.ends[1] = third;
  fields.ends[2] = fourth;
  fields.upper_half = fields.lower_half = whole(0u);
  return fields;
}

FORMULA Bc6hFields pick_fields(Truth first, Bc6hFields a, Bc6hFields b) {
  Bc6hFields fields = bc6h_fields(pick_whole(first, a.mode, b.mode), pick_whole(first, a.partition_entry, b.partition_entry),
                                  pick_colour(first, a.base, b.base), pick_colour(first, a.ends[0], b.ends[0]),
                                  pick_colour(first, a.ends[1], b.ends[1]), pick_colour(first, a.ends[2], b.ends[2]));
  fields.upper_half = pick_whole(first, a.upper_half, b.upper_half);
  fields.lower_half = pick_whole(first, a.lower_half, b.lower_half);
  return fields;
}

// Sets `count` bits, which must lie within the first 96.
FORMULA Encoded with_bits(Encoded encoded, int first, int count, Whole value) {
  Whole bits = value & ((1u << to_uint(count)) - 1u), low = bits << to_uint(first & 31), high = bits >> 1u >> to_uint(31 - (first & 31));
  encoded.words[0] |= first < 32 ? low : whole(0u);
  encoded.words[1] |= first < 32 ? high : first < 64 ? low : whole(0u);
  encoded.words[2] |= first < 32 ? whole(0u) : first < 64 ? high : low;
  return encoded;
}

FORMULA Whole code_in(Colour codes, int channel) {
  return whole_of(channel == 0 ? codes.r : channel == 1 ? codes.g : codes.b);
}

// What is stored of endpoint 1, 2 or 3, with more bits than the mode has.
FORMULA Whole delta_in(Bc6hFields fields, int mode, int end, int channel) {
  Whole code = code_in(end == 1 ? fields.ends[0] : end == 2 ? fields.ends[1] : fields.ends[2], channel);
  return BC6H_HAS_DELTAS(mode) ? code - code_in(fields.base, channel) : code;
}

FORMULA Encoded pack_endpoints(Bc6hFields fields, int mode) {
  int precision_bits = BC6H_PRECISION(mode);
  Encoded encoded = with_bits(no_bits(), 0, 5, whole(to_uint(BC6H_NUMBER(mode))));
  UNROLLED for (int channel = 0; channel < 3; channel++) {
    Whole base = code_in(fields.base, channel);
    encoded = with_bits(encoded, BC6H_BASE_AT(channel), 10, base);
    for (int bit = 10; bit < precision_bits; bit++)
      encoded = with_bits(encoded, BC6H_HIGH_BIT_AT(mode, channel, bit), 1, base >> to_uint(bit));
    UNROLLED for (int end = 1; end < 4; end++)
      if (end == 1 || mode < BC6H_SPLIT_MODES)
        encoded = with_bits(encoded, BC6H_DELTA_AT(end, channel), BC6H_JOINED_BITS(end, channel, BC6H_DELTA_BITS(mode, channel)), delta_in(fields, mode, end, channel));
  }
  UNROLLED for (int stray = 0; stray < BC6H_STRAYS; stray++)
    if (BC6H_STRAY_AT(mode, stray) != 0)
      encoded = with_bits(encoded, BC6H_STRAY_AT(mode, stray), 1, delta_in(fields, mode, BC6H_STRAY_END(stray), BC6H_STRAY_CHANNEL(stray)) >> to_uint(BC6H_STRAY_BIT(stray)));
  return with_bits(encoded, BC6H_PARTITION_AT, 5, fields.partition_entry >> 24u);
}

FORMULA Encoded pack_bc6h(Bc6hFields fields) {
  // The indices end the block, and an anchor's lacks its top bit.
  Whole bits = pick_whole(fields.partition_entry == 0u, 4u, 3u), anchor = (fields.partition_entry >> 16u) & 15u;
  Encoded encoded = no_bits();
  EACH_TEXEL(i) {
    Whole own_bits = bits - (i == 0 ? whole(1u) : pick_whole(anchor == to_uint(i), 1u, 0u));
    Whole index = (i < 8 ? fields.upper_half : fields.lower_half) >> to_uint(4 * (i & 7));
    encoded.words[2] = (encoded.words[2] >> own_bits) | (encoded.words[3] << (32u - own_bits));
    encoded.words[3] = (encoded.words[3] >> own_bits) | (index << (32u - own_bits));
  }
#ifdef __STDC__
  for (int mode = 0; mode < BC6H_MODES; mode++)
#else
  int mode = int(fields.mode);
#endif
  if (any_lane(fields.mode == to_uint(mode))) {
    Encoded ends = pack_endpoints(fields, mode);
    UNROLLED for (int i = 0; i < 3; i++)
      encoded.words[i] |= pick_whole(fields.mode == to_uint(mode), ends.words[i], 0u);
  }
  return encoded;
}

#endif
