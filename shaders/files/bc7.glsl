// BC7, from the Khronos Data Format Specification. The encoder tries several modes, and keeps the
// best:
//
//   6        one finely quantised line through all the texels;
//   1, 3, 7  a line for each of two subsets; only mode 7 has alpha;
//   4, 5     one *lone* channel with its own indices, which suits packed maps and alpha.
//
// If a block's alpha is all 255 or all 0, it is kept exactly.
// Variants: TARGET=U128 CHANNELS=3 | TARGET=U128 CHANNELS=4
#ifndef FILES_BC7_GLSL
#define FILES_BC7_GLSL

#include "files/lib/bc7_format.glsl"
#include "files/lib/bc7_line.glsl"
#include "files/lib/partitions.glsl"

// The guesses of guess_ruler that an attempt at each mode tries. More would gain little for their time.
#define GUESSES 0x21311030u

// The estimated error from the coarser set of indices, as a fraction of the variance that it
// encodes.
#define LONE_LOSS 0.015f

// ---- Trying modes ----

// A division of the block into one or two parts, each of which gets a line.
STRUCT(Division) {
  uint modes; // Those that encode it: a hexadecimal digit each, with the first on the right.
  int parts;
  int lone_channel; // If not 0, the second part is that channel.
  Moments own, other;
  Whole choice, split;
  Whole alpha_parities; // Those that keep alpha exact: odd if the block is opaque, and even if it is transparent.
};

FORMULA Palette palette_of(Division division, int attempt, int part) {
  int mode = to_int(COLUMN_OF(division.modes, attempt));
  uint parity_bits = division.lone_channel != 0 ? 0u : COLUMN_OF(PARITY_BITS, mode);
  bool is_lone = division.lone_channel != 0 && part == 1;
  Palette palette;
  palette.steps = real(to_float((1u << COLUMN_OF(INDEX_BITS, mode)) - 1u));
  if (mode == 4) // The top bit of the choice says which part has the finer indices.
    palette.steps = pick(division.choice >> 2u == to_uint(part), 3.0f, 7.0f);
  palette.bits = to_int(COLUMN_OF(is_lone ? ALPHA_BITS : COLOUR_BITS, mode));
  palette.has_parity = parity_bits != 0u;
  palette.is_opaque = mode < 4;
  uint parities = parity_bits == 0u ? EVEN_PARITY : parity_bits == 1u ? EQUAL_PARITIES : ANY_PARITIES;
  palette.parities = mode >= 6 ? division.alpha_parities : whole(parities);
  palette.first_guess = mode == 6 ? attempt : 0;
  palette.guesses = is_lone ? 1 : to_int(COLUMN_OF(GUESSES, mode));
  return palette;
}

// Returns the best of `best` and the division's modes.
FORMULA Candidate try_modes(Block block, Division division, Candidate best, int channels) {
  Cloud own = no_cloud(), other = own;
  UNROLLED for (int part = 0; part < division.parts; part++) {
    other = make_cloud(channel_of(block, part * division.lone_channel), part == 0 ? division.own : division.other, channels);
    own = part == 0 ? other : own;
  }
  for (int attempt = 0; division.modes >> (4 * attempt) != 0u; attempt++) {
    int mode = to_int(COLUMN_OF(division.modes, attempt));
    Truth is_wanted = best.error > 0.0f;
    // Modes 1 and 3 have no alpha, and mode 7 is coarser than either.
    if (mode < 4 || mode == 7)
      is_wanted = both(is_wanted, mode == 7 ? division.alpha_parities != ODD_PARITY : division.alpha_parities == ODD_PARITY);
    if (!any_lane(is_wanted))
      continue;
    Candidate next = no_candidate();
    precise Real error = real(0.0f);
    UNROLLED for (int part = 0; part < division.parts; part++) {
      Palette palette = palette_of(division, attempt, part);
      next.other = fit_cloud(channel_of(block, part * division.lone_channel), part == 0 ? own : other, palette, channels);
      next.own = part == 0 ? next.other : next.own;
      error += next.other.error;
    }
    next.mode = whole(to_uint(mode));
    next.choice = division.choice & (mode == 5 ? 3u : ~0u);
    next.split = division.split;
    next.error = error;
    best = pick_candidate(both(is_wanted, error < best.error), next, best);
  }
  return best;
}

// ---- Dividing the block ----

// Mode 6 is so fine that the decoder's rounding decides between guesses, so each is an attempt of its own.
FORMULA Division undivided(Block block, int channels) {
  Division division;
  division.modes = 0x666u;
  division.parts = 1;
  division.lone_channel = 0;
  division.own = division.other = moments_of(block, whole(ALL_TEXELS));
  division.choice = division.split = whole(0u);
  Real alphas = channels == 4 ? division.own.sums.a : real(TEXELS * 255.0f);
  division.alpha_parities = pick_whole(alphas == TEXELS * 255.0f, ODD_PARITY, pick_whole(alphas == 0.0f, EVEN_PARITY, ANY_PARITIES));
  return division;
}

FORMULA Division into_subsets(Block block, Division division, int channels) {
  Whole chosen = choose_partition(block, division.own, PARTITIONS, channels);
  division.modes = channels == 4 ? 0x731u : 0x31u;
  division.parts = 2;
  division.other = moments_of(block, chosen & ALL_TEXELS);
  division.own = moments_without(division.own, division.other);
  division.choice = chosen >> 24u;
  division.split = chosen & 0xFFFFFu;
  return division;
}

// Swaps the last channel with the one that a rotation isolates. A rotation of 1, 2 or 3 isolates red, green
// or blue, and 0 isolates alpha. The result's alpha is the lone channel, even in an image without alpha.
FORMULA Colour rotated(Colour x, Whole rotation, int channels) {
  Real last = channels == 4 ? x.a : x.b;
  Real lone = pick(rotation == 1u, x.r, pick(rotation == 2u, x.g, pick(rotation == 3u, x.b, last)));
  Real blue = channels == 4 ? pick(rotation == 3u, last, x.b) : lone;
  return colour(pick(rotation == 1u, last, x.r), pick(rotation == 2u, last, x.g), blue, lone);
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
    Matrix others = symmetric(rotated(lone == 0 ? last_row : scatter.r, rotation, channels),
                              rotated(lone == 1 ? last_row : scatter.g, rotation, channels),
                              rotated(lone == 2 ? last_row : scatter.b, rotation, channels), grey(0.0f));
    Colour variances = rotated(diagonal_of(scatter), rotation, channels);
    Real spread = spread_along(others, main_axis(others, channels - 1), channels - 1);
    precise Real error = (dot_of(variances, grey(1.0f), channels - 1) - spread) + LONE_LOSS * least(spread, variances.a);
    best = pick_whole(error < best_error, rotation + pick_whole(spread > variances.a, 4u, 0u), best);
    best_error = least(error, best_error);
  }
  return best;
}

// Leaves the block rotated.
FORMULA Division with_lone_channel(Block block, Division division, Whole choice, uint modes, int channels) {
  EACH_TEXEL(i)
    store_texel(block, i, rotated(texel_in(block, i), choice & 3u, channels));
  division.modes = modes;
  division.parts = 2;
  division.lone_channel = channels - 1;
  division.own = moments_of(block, whole(ALL_TEXELS));
  division.other = moments_of(channel_of(block, channels - 1), whole(ALL_TEXELS));
  division.choice = choice;
  return division;
}

// ---- The encoder ----

// Tries modes 5 and 4. If alpha varies, a first pass tries mode 5 with alpha as the lone channel.
FORMULA Candidate try_lone_channels(Block block, Division entire, Candidate best, int channels) {
  Whole choice = choose_rotation(entire.own, channels);
  Truth alpha_varies = entire.alpha_parities == ANY_PARITIES;
  for (int pass = channels == 4 && any_lane(alpha_varies) ? 0 : 1; pass < 2; pass++) {
    Division division = with_lone_channel(block, entire, pass == 0 ? whole(0u) : choice, pass == 0 ? 0x5u : 0x45u, channels);
    Candidate next = try_modes(block, division, best, channels - 1);
    best = pass == 0 ? pick_candidate(alpha_varies, next, best) : next;
  }
  return best;
}

// A driver's compile time grows faster than the code. It inlines every call, so try_modes is called from
// only two places.
FORMULA Encoded encode_bc7(Block block, int channels) {
  store_bytes(block);
  Division entire = undivided(block, channels);
  Candidate best = no_candidate();
  UNROLLED for (int subsets = 1; subsets <= 2; subsets++)
    if (any_lane(best.error > 0.0f))
      best = try_modes(block, subsets == 1 ? entire : into_subsets(block, entire, channels), best, channels);
  if (any_lane(best.error > 0.0f))
    best = try_lone_channels(block, entire, best, channels);
  return pack_bc7(best, channels);
}

BLOCK_KERNEL(encode_bc7)

#endif
