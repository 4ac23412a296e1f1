// BC6H without signs, from the Khronos Data Format Specification. It interpolates the bits of half floats, which
// are nearly logarithms, and the encoder measures its errors in those too.
//
// Endpoints that lie far apart are stored coarsely. So each block is first scaled to bytes within its own range,
// which loses nothing that a mode could keep, and lets BC7's fitting serve. The encoder tries one line and two, each
// in the finest mode that can hold its endpoints.
// Variants: TARGET=U128 CHANNELS=3
#include "files/lib/bc6h_format.glsl"
#include "files/lib/fit.glsl"
#include "files/lib/partitions.glsl"

#define GUESS_OVERSHOOT 0.1f // As BC7's OVERSHOOT.
#define LEAST_NORMAL_HALF 6.103515625e-5f

// ---- Texels ----

// A texel's byte stands for `origin` + byte * `unit`, in the 16 bits that a decoder interpolates.
STRUCT(Scale) {
  Colour origin;
  Real unit, per_unit;
};

// The bits of a half float, with a fraction. A decoder scales by 31/64 and rounds down, so this undoes both. NaN
// becomes 0.
FORMULA Real widened_half(Real value) {
  Real within = least(most_else(value, 0.0f), LARGEST_HALF);
  precise Real normal = real_of((bits_of_real(most(within, LEAST_NORMAL_HALF)) - (113u << 23u)) >> 8u) * 0.03125f;
  precise Real wide = ((normal + least(within, LEAST_NORMAL_HALF) * 16777216.0f) + 0.5f) * 2.06451613f;
  return wide;
}

FORMULA Colour widened(Colour pixel) {
  return colour(widened_half(pixel.r), widened_half(pixel.g), widened_half(pixel.b), 0.0f);
}

FORMULA Colour byte_of(Scale scale, Colour wide) {
  return scaled(minus(wide, scale.origin), scale.per_unit);
}

FORMULA Scale store_scaled(Block block) {
  Colour low = grey(LARGEST_HALF), high = grey(0.0f);
  EACH_TEXEL(i) {
    Colour positive = positive_part(pixel_in(block, i));
    low = BY_CHANNEL(least, positive, low);
    high = BY_CHANNEL(most, positive, high);
  }
  Scale scale;
  scale.origin = widened(low);
  Colour range = minus(widened(high), scale.origin);
  precise Real unit = most(most(range.r, range.g), most(range.b, 255.0f)) * 0.00392156886f;
  scale.unit = unit;
  scale.per_unit = inverse_of(unit);
  EACH_TEXEL(i)
    store_texel(block, i, rounded_colour(byte_of(scale, widened(pixel_in(block, i)))));
  return scale;
}

// ---- Endpoints ----

// A subset's endpoints: first as 16 bits, and later as codes.
STRUCT(Segment) {
  Colour first, second;
};

// The anchor texel must get an index in the first half, so the segment starts at its end.
FORMULA Segment fit_segment(Block block, Scale scale, Cloud cloud, Ruler ruler, Colour anchor, Real steps) {
  Trend trend = find_trend(block, cloud, ruler, steps, 3);
  Colour first = plus(scale.origin, scaled(minus(trend.mean, scaled(trend.slope, trend.mean_weight)), scale.unit));
  Colour second = colour_within(plus(first, scaled(trend.slope, scale.unit)), grey(65535.0f));
  first = colour_within(first, grey(65535.0f));
  precise Real middle = 0.5f * steps;
  Truth swaps = place_on(ruler, anchor, 3) > middle;
  Segment segment;
  segment.first = pick_colour(swaps, second, first);
  segment.second = pick_colour(swaps, first, second);
  return segment;
}

FORMULA Colour farthest(Colour known, Colour a, Colour b) {
  Colour offset = minus(a, b), negated = minus(b, a), size = BY_CHANNEL(most, offset, negated);
  return BY_CHANNEL(most, size, known);
}

STRUCT(Mode) {
  Whole index;
  Real stride, per_stride; // Between codes, in 16 bits.
  Colour reach;            // The largest delta.
};

FORMULA float delta_reach(int mode, int channel) {
  precise float reach = power_of_two(BC6H_DELTA_BITS(mode, channel) - to_int(BC6H_HAS_DELTAS(mode))) - 1.0f;
  return reach;
}

// Returns the finest mode from `first` to `end` whose deltas nearly span `distance`. The first spans anything.
FORMULA Mode choose_mode(Colour distance, int first, int end) {
  Mode best;
  best.index = whole(0u);
  best.stride = best.per_stride = real(0.0f);
  best.reach = grey(0.0f);
  for (int mode = first; mode < end; mode++) {
    float per_stride = power_of_two(BC6H_PRECISION(mode) - 16);
    Colour reach = colour(delta_reach(mode, 0), delta_reach(mode, 1), delta_reach(mode, 2), 0.0f);
    Colour excess = minus(scaled(distance, real(per_stride)), reach);
    Truth fits = most(most(excess.r, excess.g), excess.b) < 1.5f;
    best.index = pick_whole(fits, to_uint(mode), best.index);
    best.stride = pick(fits, power_of_two(16 - BC6H_PRECISION(mode)), best.stride);
    best.per_stride = pick(fits, per_stride, best.per_stride);
    best.reach = pick_colour(fits, reach, best.reach);
  }
  return best;
}

FORMULA Colour top_code(Mode mode) {
  return minus(grey(65536.0f * mode.per_stride), grey(1.0f));
}

FORMULA Colour nearest_code(Mode mode, Colour wide) {
  return rounded_colour(colour_within(minus(scaled(wide, mode.per_stride), grey(0.5f)), top_code(mode)));
}

FORMULA Colour code_near_base(Mode mode, Colour wide, Colour base) {
  Colour code = nearest_code(mode, wide), low = minus(minus(base, mode.reach), grey(1.0f)), high = plus(base, mode.reach);
  code = BY_CHANNEL(most, code, low);
  return BY_CHANNEL(least, code, high);
}

// A code stands for the middle of its stride, except that the first and the last stand for the ends of the range.
FORMULA Real decoded_channel(Mode mode, Real code) {
  precise Real middle = (code + 0.5f) * mode.stride, next = middle + mode.stride;
  return pick(next > 65536.0f, 65535.0f, only_if(code > 0.0f, middle));
}

FORMULA Colour decoded_code(Mode mode, Colour code) {
  return colour(decoded_channel(mode, code.r), decoded_channel(mode, code.g), decoded_channel(mode, code.b), 0.0f);
}

// ---- Indices ----

STRUCT(Attempt) {
  Bc6hFields fields;
  Real error;
};

// Gives the subset's texels their nearest indices, and adds their errors.
FORMULA Attempt add_subset(Block block, Scale scale, Mode mode, Segment codes, Whole members, Whole anchor, Real steps, Attempt attempt) {
  Ends ends;
  ends.first = byte_of(scale, decoded_code(mode, codes.first));
  ends.second = byte_of(scale, decoded_code(mode, codes.second));
  Ruler ruler = ruler_between(ends, steps, 3);
  Colour rise = scaled(minus(ends.second, ends.first), real(0.015625f));
  precise Real per_step = 64.0f * inverse_of(steps), half_steps = 0.5f * steps - 0.5f, error = attempt.error;
  Encoded indices = no_bits();
  EACH_TEXEL(i) {
    Colour texel = texel_in(block, i);
    Real index = only_if(has_bit(members, i), index_on(ruler, texel, pick(anchor == to_uint(i), half_steps, steps), 3));
    precise Real weight = index * per_step;
    Colour residual = minus(plus(ends.first, scaled(rise, rounded(weight))), texel);
    error += only_if(has_bit(members, i), dot_of(residual, residual, 3));
    indices = append(indices, whole_of(index), 4u);
  }
  attempt.fields.upper_half |= indices.words[0];
  attempt.fields.lower_half |= indices.words[1];
  attempt.error = error;
  return attempt;
}

// ---- The encoder ----

FORMULA Segment guess_segment(Block block, Scale scale, Moments moments, Whole anchor, Real steps) {
  Cloud cloud = make_cloud(block, moments, 3);
  Colour anchor_texel = texel_in(block, 0);
  EACH_TEXEL(i)
    if (any_lane(anchor == to_uint(i)))
      anchor_texel = pick_colour(anchor == to_uint(i), texel_in(block, i), anchor_texel);
  precise Real span = steps + 2.0f * GUESS_OVERSHOOT;
  return fit_segment(block, scale, cloud, stretched(cloud.ruler, real(-GUESS_OVERSHOOT), span), anchor_texel, steps);
}

// `partition_entry` is an entry of `partitions`, or 0 for one subset.
FORMULA Attempt try_subsets(Block block, Scale scale, Moments entire, Whole partition_entry, int subsets) {
  Real steps = real(subsets == 1 ? 15.0f : 7.0f);
  Whole anchor = (partition_entry >> 16u) & 15u, members = partition_entry & ALL_TEXELS;
  Moments second = entire;
  if (subsets == 2)
    second = moments_of(block, members);
  Segment own = guess_segment(block, scale, subsets == 2 ? moments_without(entire, second) : entire, whole(0u), steps), other = own;
  if (subsets == 2)
    other = guess_segment(block, scale, second, anchor, steps);

  Colour distance = farthest(farthest(farthest(grey(0.0f), own.second, own.first), other.first, own.first), other.second, own.first);
  Mode mode = choose_mode(distance, subsets == 2 ? 0 : BC6H_SPLIT_MODES, subsets == 2 ? BC6H_SPLIT_MODES : BC6H_MODES);
  own.first = nearest_code(mode, own.first);
  own.second = code_near_base(mode, own.second, own.first);
  other.first = code_near_base(mode, other.first, own.first);
  other.second = code_near_base(mode, other.second, own.first);

  Attempt attempt;
  attempt.fields = bc6h_fields(mode.index, partition_entry, own.first, own.second, other.first, other.second);
  attempt.error = real(0.0f);
  attempt = add_subset(block, scale, mode, own, members ^ ALL_TEXELS, whole(0u), steps, attempt);
  if (subsets == 2)
    attempt = add_subset(block, scale, mode, other, members, anchor, steps, attempt);
  return attempt;
}

FORMULA Encoded encode_bc6h(Block block, int channels) {
  Scale scale = store_scaled(block);
  Moments entire = moments_of(block, whole(ALL_TEXELS));
  Attempt one = try_subsets(block, scale, entire, whole(0u), 1);
  Attempt two = try_subsets(block, scale, entire, choose_partition(block, entire, BC6H_PARTITIONS, channels), 2);
  return pack_bc6h(pick_fields(two.error < one.error, two.fields, one.fields));
}

BLOCK_KERNEL(encode_bc6h)
