// The order of a BC7 block's bits.
#ifndef FILES_BC7_FORMAT_GLSL
#define FILES_BC7_FORMAT_GLSL

#include "files/lib/bc7_line.glsl"
#include "files/lib/bptc.glsl"

// One way to encode a block. Its two fits are for the two subsets, or for the colour and the lone channel.
STRUCT(Candidate) {
  Whole mode, choice;
  Whole split; // The low bits of an entry of `partitions`, or 0 for a single subset.
  Fit own, other;
  Real error;
};

FORMULA Candidate no_candidate(void) {
  Candidate none;
  none.own.first = none.own.second = none.own.upper_half = none.own.lower_half = whole(0u);
  none.own.error = real(0.0f);
  none.other = none.own;
  none.mode = none.choice = none.split = whole(0u);
  none.error = real(NO_FIT);
  return none;
}

// Whether mode 4's index selection bit is set, which gives the colour the finer set of indices.
FORMULA Truth has_index_selection(Candidate candidate) {
  return both(candidate.mode == 4u, candidate.choice >= 4u);
}

FORMULA Candidate pick_candidate(Truth first, Candidate a, Candidate b) {
#ifdef __STDC__
  return (Candidate){pick_whole(first, a.mode, b.mode), pick_whole(first, a.choice, b.choice),
                     pick_whole(first, a.split, b.split), pick_fit(first, a.own, b.own),
                     pick_fit(first, a.other, b.other), pick(first, a.error, b.error)};
#else
  return first ? a : b;
#endif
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
    Fit fit = pick_fit(has_bit(split, i), second, first);
    Whole indices = i < 8 ? fit.upper_half : fit.lower_half;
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
  Whole first = ((fit.first >> to_uint(8 * channel)) & 255u) >> (8u - bits);
  Whole second = ((fit.second >> to_uint(8 * channel)) & 255u) >> (8u - bits);
  return first | (second << bits);
}

// An endpoint's parity is the bit below its high `bits`. `count` is 1 if the endpoints share it.
FORMULA Whole parities_in(Fit fit, Whole bits, Whole count) {
  return ((fit.first >> (7u - bits)) & 1u) | (((fit.second >> (7u - bits)) << 1u) & count & 2u);
}

// Completes an endpoint of the first fit. Its alpha is the lone channel, if there is one. In an image without
// alpha, the encoder has moved blue into the lone channel's place, where a decoder expects the alpha of 255.
FORMULA Whole with_alpha(Whole end, Whole lone, Truth has_lone, Whole rotation, int channels) {
  if (channels == 4)
    return pick_whole(has_lone, end | (lone << 24u), end);
  Whole shift = ((rotation + 3u) & 3u) << 3u;
  Whole blue = (end >> shift) & 255u;
  return pick_whole(has_lone, end | (blue << 16u) | (whole(255u) << shift) | (lone << 24u), end | 0xFF000000u);
}

FORMULA Encoded pack_bc7(Candidate best, int channels) {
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
  own.first = with_alpha(own.first, other.first, has_lone, best.choice, channels);
  own.second = with_alpha(own.second, other.second, has_lone, best.choice, channels);
  for (int c = 3; c >= 0; c--) {
    Whole own_bits = c == 3 ? alpha_bits : colour_bits;
    Whole codes = codes_in(own, c, own_bits) | (codes_in(other, c, own_bits) << (own_bits << 1u));
    encoded = prepend(encoded, codes, own_bits << subsets);
  }
  return prepend(encoded, ((best.choice << 1u) | 1u) << mode, COLUMN_OF(whole(CHOICE_BITS), mode) + mode + 1u);
}

#endif
