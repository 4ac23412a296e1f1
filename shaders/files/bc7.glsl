// BC7, from the Khronos Data Format Specification. The encoder tries several modes, and keeps the
// best:
//
//   6        one finely quantised line through all the texels;
//   1, 3, 7  a line for each of two subsets; only mode 7 has alpha;
//   4, 5     one *lone* channel with its own indices, which suits packed maps and alpha.
//
// If a block's alpha is all 255 or all 0, it is kept exactly.
// Variants: TARGET=U128 CHANNELS=3 | TARGET=U128 CHANNELS=4
#ifndef BLOCKS_BC7_GLSL
#define BLOCKS_BC7_GLSL

#include "files/lib/fit.glsl"
#include "files/lib/block.glsl"
#include "files/lib/partitions.glsl"

// Columns of the specification's table of modes. Each has a hexadecimal digit per mode, with mode 0
// on the right.
#define SUBSETS 0x21112323u
#define CHOICE_BITS 0x60236664u // The bits of the partition, or of the rotation and index selection.
#define COLOUR_BITS 0x57757564u
#define ALPHA_BITS 0x57860000u
#define PARITY_BITS 0x22002012u // For each subset.
#define INDEX_BITS 0x24222233u
#define SECOND_INDEX_BITS 0x00230000u

// The guesses that each mode tries, likewise. More would gain little for their time.
#define GUESSES 0x23311030u

// The estimated error from the coarser set of indices, as a fraction of the variance that it
// encodes.
#define LONE_LOSS 0.015f

// A guess puts the outermost texels this many steps beyond the outermost indices, which leaves the best
// endpoints slightly inside the cloud.
#define OVERSHOOT 0.1f

// A mode is an int where all blocks share it, and a Whole where each has its own.
#define COLUMN_OF(column, mode) (((column) >> ((mode) << 2)) & 15u)

// ---- Fitting one line ----

// These masks say which parities the two endpoints may have: 1 allows (0, 0), 2 allows (1, 0), 4 allows
// (0, 1), and 8 allows (1, 1).
#define EVEN_PARITY 1u
#define ODD_PARITY 8u
#define EQUAL_PARITIES 9u
#define ANY_PARITIES 15u

STRUCT(Palette) {
  Real steps; // The largest index.
  int bits;   // Of each channel of an endpoint, without its parity.
  bool has_parity, is_opaque;
  Whole parities;
  int first_guess, guesses;
};

STRUCT(Fit) {
  Whole first, second;               // The endpoints, with a byte for each channel as it decodes.
  Whole upper_half, lower_half;      // The indices of rows 0 and 1, and of 2 and 3, at four bits each.
  Real error;                        // The sum of squared errors.
};

FORMULA Fit pick_fit(Truth first, Fit a, Fit b) {
  a.first = pick_whole(first, a.first, b.first);
  a.second = pick_whole(first, a.second, b.second);
  a.upper_half = pick_whole(first, a.upper_half, b.upper_half);
  a.lower_half = pick_whole(first, a.lower_half, b.lower_half);
  a.error = pick(first, a.error, b.error);
  return a;
}

FORMULA Fit no_fit(void) {
  Fit fit;
  fit.first = fit.second = fit.upper_half = fit.lower_half = whole(0u);
  fit.error = real(NO_FIT);
  return fit;
}

FORMULA Palette palette_of(int mode) {
  uint parity_bits = COLUMN_OF(PARITY_BITS, mode);
  Palette palette;
  palette.steps = real(to_float((1u << COLUMN_OF(INDEX_BITS, mode)) - 1u));
  palette.bits = to_int(COLUMN_OF(COLOUR_BITS, mode));
  palette.has_parity = parity_bits != 0u;
  palette.is_opaque = mode < 4;
  palette.parities = whole(parity_bits == 0u ? EVEN_PARITY : parity_bits == 1u ? EQUAL_PARITIES : ANY_PARITIES);
  palette.first_guess = 0;
  palette.guesses = to_int(COLUMN_OF(GUESSES, mode));
  return palette;
}

// Gives each texel its nearest index, and measures the error of the decoded texels.
FORMULA Fit measure_ends(Block block, Whole members, Ends ends, Real steps, int channels) {
  Ruler ruler = ruler_between(ends, steps, channels);
  // A decoder's weights are 64ths, and it rounds halves up.
  Colour start = plus(ends.first, grey(0.0078125f)), rise = scaled(minus(ends.second, ends.first), real(0.015625f));
  precise Real per_step = 64.0f * inverse_of(steps), error = real(0.0f);
  Encoded indices = no_bits();
  EACH_TEXEL(i) {
    Colour texel = texel_in(block, i);
    precise Real index = index_on(ruler, texel, steps, channels), weight = index * per_step;
    Colour residual = minus(rounded_colour(plus_exactly(start, rise, rounded(weight))), texel);
    error += only_if(has_bit(members, i), dot_of(residual, residual, channels));
    indices = append(indices, whole_of(index), 4u);
  }
  Fit fit;
  fit.first = packed_colour(ends.first, channels);
  fit.second = packed_colour(ends.second, channels);
  fit.upper_half = indices.words[0];
  fit.lower_half = indices.words[1];
  fit.error = error;
  return fit;
}

// Quantised endpoints often fit better if an index is left unused. So guess 0 spreads the texels over all the
// indices, guess 1 skips the first index, and guess 2 skips the last. A flat colour takes index 1, where the
// two endpoints can make up for each other's rounding.
FORMULA Ruler guess_ruler(Cloud cloud, Real steps, int guess) {
  precise float first = to_float(guess == 1) - OVERSHOOT, widening = 2.0f * OVERSHOOT - to_float(guess > 0);
  precise Real span = steps + widening;
  return stretched(cloud.ruler, pick(cloud.span > 0.0f, first, 1.0f), span);
}

// Only the guess and the parities with the least estimated error are measured.
FORMULA Fit fit_cloud(Block block, Cloud cloud, Palette palette, int channels) {
  int bits = palette.bits + to_int(palette.has_parity);
  Codes codes = codes_of(bits, bits, palette.has_parity, palette.is_opaque);
  Ends best = no_ends();
  for (int i = 0; i < palette.guesses; i++) {
    Trend trend = find_trend(block, cloud, guess_ruler(cloud, palette.steps, palette.first_guess + i), palette.steps, channels);
    for (int pair = 0; pair < (palette.has_parity ? 4 : 1); pair++)
      if (any_lane(has_bit(palette.parities, pair))) {
        Ends ends = quantise_ends(trend, codes, pair, channels);
        ends.error = pick(has_bit(palette.parities, pair), ends.error, NO_FIT);
        best = better_ends(best, ends);
      }
  }
  return measure_ends(block, cloud.members, best, palette.steps, channels);
}

// ---- The modes ----

// One way to encode a block. Its two fits are for the two subsets, or for the colour and the lone
// channel.
STRUCT(Candidate) {
  Whole mode, choice;
  Whole split; // The low bits of an entry of `partitions`, or 0 for a single subset.
  Fit own, other;
  Real error;
};

// Whether mode 4's index selection bit is set, which gives the colour the finer set of indices.
FORMULA Truth has_index_selection(Candidate candidate) {
  return both(candidate.mode == 4u, candidate.choice >= 4u);
}

FORMULA Candidate better_candidate(Candidate best, Candidate next, Truth is_wanted) {
  precise Real error = next.own.error + next.other.error;
  Truth is_better = both(is_wanted, error < best.error);
  best.mode = pick_whole(is_better, next.mode, best.mode);
  best.choice = pick_whole(is_better, next.choice, best.choice);
  best.split = pick_whole(is_better, next.split, best.split);
  best.own = pick_fit(is_better, next.own, best.own);
  best.other = pick_fit(is_better, next.other, best.other);
  best.error = pick(is_better, error, best.error);
  return best;
}

// The parities that keep a block's alpha exact: odd if it is opaque, and even if it is transparent.
FORMULA Whole alpha_parities(Moments moments, int channels) {
  return channels == 3 ? whole(ODD_PARITY)
                       : pick_whole(moments.sums.a == TEXELS * 255.0f, ODD_PARITY, pick_whole(moments.sums.a == 0.0f, EVEN_PARITY, ANY_PARITIES));
}

// Mode 6 is so fine that the decoder's rounding decides between guesses, so each one is measured.
FORMULA Candidate try_one_line(Block block, Moments moments, int channels) {
  Cloud cloud = make_cloud(block, moments, channels);
  Palette palette = palette_of(6);
  palette.parities = alpha_parities(moments, channels);
  palette.guesses = 1;
  Candidate best;
  best.mode = whole(6u);
  best.choice = best.split = whole(0u);
  best.own = best.other = no_fit();
  for (; palette.first_guess < palette_of(6).guesses; palette.first_guess++) {
    Fit fit = fit_cloud(block, cloud, palette, channels);
    best.own = pick_fit(fit.error < best.own.error, fit, best.own);
  }
  best.own.first |= channels == 3 ? 0xFF000000u : 0u;
  best.own.second |= channels == 3 ? 0xFF000000u : 0u;
  best.error = best.own.error;
  return best;
}

// Tries modes 1 and 3 on an opaque block, and mode 7 on any other.
FORMULA Candidate try_two_subsets(Block block, Moments moments, Candidate best, int channels) {
  Whole chosen = choose_partition(block, moments, channels), parities = alpha_parities(moments, channels);
  Moments inside = moments_of(block, chosen & ALL_TEXELS);
  Cloud first = make_cloud(block, moments_without(moments, inside), channels), second = make_cloud(block, inside, channels);
  Candidate next = best;
  next.choice = chosen >> 24u;
  next.split = chosen & 0xFFFFFu;
  for (int mode = 1; mode <= (channels == 4 ? 7 : 3); mode = 2 * mode + 1) {
    Truth is_wanted = both(best.error > 0.0f, mode == 7 ? parities != ODD_PARITY : parities == ODD_PARITY);
    if (!any_lane(is_wanted))
      continue;
    Palette palette = palette_of(mode);
    palette.parities = mode == 7 ? parities : palette.parities;
    next.mode = whole(to_uint(mode));
    for (int subset = 0; subset < 2; subset++) {
      next.own = next.other;
      next.other = fit_cloud(block, subset == 0 ? first : second, palette, channels);
    }
    best = better_candidate(best, next, is_wanted);
  }
  return best;
}

// Swaps the last channel with the one that a rotation isolates. A rotation of 1, 2 or 3 isolates red, green
// or blue, and 0 isolates alpha.
FORMULA Colour rotated(Colour x, Whole rotation, int channels) {
  Real last = channels == 4 ? x.a : x.b;
  Real lone = pick(rotation == 1u, x.r, pick(rotation == 2u, x.g, pick(rotation == 3u, x.b, last)));
  return colour(pick(rotation == 1u, last, x.r), pick(rotation == 2u, last, x.g), channels == 4 ? pick(rotation == 3u, last, x.b) : lone, lone);
}

// Returns the best rotation, plus 4 if the other channels vary more than the lone one. Its error is
// estimated from how closely those channels fit a line.
FORMULA Whole choose_rotation(Moments moments, int channels) {
  Matrix scatter = scatter_of(moments);
  Colour last_row = channels == 4 ? scatter.a : scatter.b;
  Whole best = whole(0u);
  Real best_error = real(NO_FIT);
  for (int lone = 0; lone < channels; lone++) {
    Whole rotation = whole(to_uint(lone + 1) & 3u);
    Matrix others = symmetric(rotated(lone == 0 ? last_row : scatter.r, rotation, channels), rotated(lone == 1 ? last_row : scatter.g, rotation, channels),
                              rotated(lone == 2 ? last_row : scatter.b, rotation, channels), grey(0.0f));
    Colour variances = rotated(diagonal_of(scatter), rotation, channels);
    Real spread = spread_along(others, main_axis(others, channels - 1), channels - 1);
    precise Real error = (dot_of(variances, grey(1.0f), channels - 1) - spread) + LONE_LOSS * least(spread, variances.a);
    best = pick_whole(error < best_error, rotation + pick_whole(spread > variances.a, 4u, 0u), best);
    best_error = least(error, best_error);
  }
  return best;
}

// Without alpha, `rotated` moves blue into the lone channel's place, where a decoder expects an alpha of 255.
FORMULA Whole with_alpha_rotated(Whole end, Whole rotation, int channels) {
  Whole shift = (rotation - 1u) << 3u;
  return channels == 4 ? end : end | (((end >> shift) & 255u) << 16u) | (whole(255u) << shift);
}

// Tries modes 5 and 4, and leaves the block rotated. If alpha varies and another channel is chosen, a first
// pass also tries mode 5 with alpha as the lone channel.
FORMULA Candidate try_lone_channel(Block block, Moments moments, Candidate best, int channels) {
  Whole choice = choose_rotation(moments, channels);
  Truth is_alpha_passed_over = both(alpha_parities(moments, channels) == ANY_PARITIES, (choice & 3u) != 0u);
  Block lone_block = channel_of(block, channels - 1);
  for (int pass = channels == 4 ? 0 : 1; pass < 2; pass++) {
    Truth is_wanted = pass == 0 ? both(best.error > 0.0f, is_alpha_passed_over) : best.error > 0.0f;
    if (!any_lane(is_wanted))
      continue;
    Whole rotation = choice & (pass == 0 ? 0u : 3u);
    EACH_TEXEL(i)
      stored_texel(block, i) = rotated(texel_in(block, i), rotation, channels);
    Cloud others = make_cloud(block, moments_of(block, whole(ALL_TEXELS)), channels - 1);
    Cloud lone = make_cloud(lone_block, moments_of(lone_block, whole(ALL_TEXELS)), 1);
    for (int mode = 5; mode >= 5 - pass; mode--) {
      Candidate next = best;
      next.mode = whole(to_uint(mode));
      next.choice = mode == 4 ? choice : rotation;
      next.split = whole(0u);
      Palette palette = palette_of(mode);
      palette.has_parity = false; // As it is already, but the compiler can now drop the loop over parities.
      palette.steps = pick(has_index_selection(next), 7.0f, 3.0f);
      next.own = fit_cloud(block, others, palette, channels - 1);
      next.own.first = with_alpha_rotated(next.own.first, rotation, channels);
      next.own.second = with_alpha_rotated(next.own.second, rotation, channels);
      palette.steps = pick(has_index_selection(next), 3.0f, mode == 4 ? 7.0f : 3.0f);
      palette.bits = to_int(COLUMN_OF(ALPHA_BITS, mode));
      palette.guesses = 1;
      next.other = fit_cloud(lone_block, lone, palette, 1);
      best = better_candidate(best, next, is_wanted);
    }
  }
  return best;
}

// ---- Packing ----

// Shifts the block up, and inserts a field at its low end. Fields are therefore added from last to
// first.
FORMULA Encoded prepend(Encoded encoded, Whole value, Whole bits) {
  encoded.words[3] = (encoded.words[3] << bits) | (encoded.words[2] >> 1u >> (31u - bits));
  encoded.words[2] = (encoded.words[2] << bits) | (encoded.words[1] >> 1u >> (31u - bits));
  encoded.words[1] = (encoded.words[1] << bits) | (encoded.words[0] >> 1u >> (31u - bits));
  encoded.words[0] = (encoded.words[0] << bits) | (value & ((whole(1u) << bits) - 1u));
  return encoded;
}

FORMULA Whole index_at(Fit fit, Whole texel) {
  return (pick_whole(texel < 8u, fit.upper_half, fit.lower_half) >> ((texel & 7u) << 2u)) & 15u;
}

// An anchor texel's index is stored without its top bit. If that bit is set, this swaps the
// endpoints and inverts the indices.
FORMULA Fit fix_anchor(Fit fit, Whole anchor, Whole bits) {
  Truth swaps = (index_at(fit, anchor) << 1u >> bits) != 0u;
  Whole flips = pick_whole(swaps, ((whole(1u) << bits) - 1u) * 0x11111111u, 0u);
  Whole exchange = pick_whole(swaps, fit.first ^ fit.second, 0u);
  fit.first ^= exchange;
  fit.second ^= exchange;
  fit.upper_half ^= flips;
  fit.lower_half ^= flips;
  return fit;
}

// Texels in `split` take their indices from `second`. If `bits` is 0, nothing is added.
FORMULA Encoded prepend_indices(Encoded encoded, Fit first, Fit second, Whole split, Whole bits) {
  Whole anchor_bits = pick_whole(bits == 0u, 0u, bits - 1u), row = whole(0u), row_bits = whole(0u);
  for (int i = TEXELS - 1; i >= 0; i--) {
    Whole own_bits = i == 0 ? anchor_bits : pick_whole((split >> 16u) == to_uint(i), anchor_bits, bits);
    Whole indices = i < 8 ? pick_whole(has_bit(split, i), second.upper_half, first.upper_half) : pick_whole(has_bit(split, i), second.lower_half, first.lower_half);
    row = (row << own_bits) | ((indices >> to_uint(4 * (i & 7))) & 15u);
    row_bits += own_bits;
    if ((i & 3) == 0) {
      encoded = prepend(encoded, row, row_bits);
      row = row_bits = whole(0u);
    }
  }
  return encoded;
}

// The high bits of one channel of both endpoints.
FORMULA Whole codes_in(Fit fit, int channel, Whole bits) {
  Whole first = ((fit.first >> to_uint(8 * channel)) & 255u) >> (8u - bits), second = ((fit.second >> to_uint(8 * channel)) & 255u) >> (8u - bits);
  return first | (second << bits);
}

// An endpoint's parity is the bit below its high `bits`. `count` is 1 if the endpoints share it.
FORMULA Whole parities_in(Fit fit, Whole bits, Whole count) {
  return ((fit.first >> (7u - bits)) & 1u) | (((fit.second >> (7u - bits)) << 1u) & count & 2u);
}

FORMULA Encoded pack_bc7(Candidate best) {
  Whole mode = best.mode, bits = COLUMN_OF(whole(INDEX_BITS), mode), second_bits = COLUMN_OF(whole(SECOND_INDEX_BITS), mode);
  Whole subsets = COLUMN_OF(whole(SUBSETS), mode), parity_bits = COLUMN_OF(whole(PARITY_BITS), mode);
  Whole colour_bits = COLUMN_OF(whole(COLOUR_BITS), mode), alpha_bits = COLUMN_OF(whole(ALPHA_BITS), mode);
  Truth selected = has_index_selection(best), has_lone = second_bits != 0u;
  Fit own = fix_anchor(best.own, whole(0u), pick_whole(selected, second_bits, bits));
  Fit other = fix_anchor(best.other, best.split >> 16u, pick_whole(selected, bits, pick_whole(has_lone, second_bits, bits)));

  Encoded encoded = no_bits();
  Fit later = pick_fit(selected, own, other), earlier = pick_fit(selected, other, own);
  if (any_lane(has_lone))
    encoded = prepend_indices(encoded, later, later, whole(0u), second_bits);
  encoded = prepend_indices(encoded, earlier, other, best.split, bits);
  Whole parities = parities_in(own, colour_bits, parity_bits) | (parities_in(other, colour_bits, parity_bits) << parity_bits);
  encoded = prepend(encoded, parities, parity_bits * subsets);
  own.first = pick_whole(has_lone, (own.first & 0xFFFFFFu) | (other.first << 24u), own.first);
  own.second = pick_whole(has_lone, (own.second & 0xFFFFFFu) | (other.second << 24u), own.second);
  for (int c = 3; c >= 0; c--) {
    Whole own_bits = c == 3 ? alpha_bits : colour_bits;
    encoded = prepend(encoded, codes_in(own, c, own_bits) | (codes_in(other, c, own_bits) << (own_bits << 1u)), own_bits << subsets);
  }
  return prepend(encoded, ((best.choice << 1u) | 1u) << mode, COLUMN_OF(whole(CHOICE_BITS), mode) + mode + 1u);
}

// ---- The encoder ----

FORMULA Encoded encode_bc7(Block block, int channels) {
  store_bytes(block);
  Moments moments = moments_of(block, whole(ALL_TEXELS));
  Candidate best = try_one_line(block, moments, channels);
  if (any_lane(best.error > 0.0f)) {
    best = try_two_subsets(block, moments, best, channels);
    best = try_lone_channel(block, moments, best, channels);
  }
  return pack_bc7(best);
}

BLOCK_KERNEL(encode_bc7)

#endif
