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
#include "files/lib/kernel.glsl"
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

// One hexadecimal digit for each attempt, with the first on the right: the mode for an opaque
// block, the mode for any other block (0 for none), and how many initial guesses to fit. An attempt
// must not pair a two-subset mode with mode 4 or 5, because on the CPU the blocks that share a
// vector would then add each other's errors.
#define ATTEMPTS 6
#define OPAQUE_MODES 0x043165u
#define ALPHA_MODES 0x540765u
#define GUESSES 0x111231u

// The estimated error from the coarser set of indices, as a fraction of the variance that it
// encodes.
#define LONE_LOSS 0.015f

#define ALL_TEXELS 0xFFFFu
#define IN_ORDER 0x18100800u // The `shifts` of make_cloud for red, green, blue and alpha.

FORMULA Whole column_of(uint column, Whole mode) {
  return (whole(column) >> (mode << 2u)) & 15u;
}

// One way to encode a block. Its two fits are for the two subsets, or for the colour and the lone
// channel.
STRUCT(Candidate) {
  Whole mode, choice;
  Whole split; // The entry of `partitions`, or 0 for a single subset.
  Fit first, second;
};

FORMULA Truth has_lone_channel(Whole mode) {
  return (mode >> 1u) == 2u;
}

// Whether mode 4's index selection bit is set, which gives the colour the finer set of indices.
FORMULA Truth has_index_selection(Candidate candidate) {
  return both(candidate.mode == 4u, candidate.choice >= 4u);
}

// ---- Fitting ----

// `alphas` is (the AND of the texels' alphas) << 8 | (their OR).
FORMULA Palette palette_of(Candidate candidate, int part, Whole alphas) {
  Whole mode = candidate.mode, parity_bits = column_of(PARITY_BITS, mode);
  Truth is_lone = both(has_lone_channel(mode), whole(to_uint(part)) == 1u);
  Truth takes_second = both(has_lone_channel(mode), pick_whole(has_index_selection(candidate), 0u, 1u) == to_uint(part));
  Whole index_bits = pick_whole(takes_second, column_of(SECOND_INDEX_BITS, mode), column_of(INDEX_BITS, mode));
  Palette palette;
  palette.unit = 0.015625f;
  palette.rounding = 0.004f; // Halves round up.
  palette.steps = real_of((whole(1u) << index_bits) - 1u);
  Whole bits = pick_whole(is_lone, column_of(ALPHA_BITS, mode), column_of(COLOUR_BITS, mode) + ((parity_bits + 1u) >> 1u));
  for (int c = 0; c < 4; c++)
    palette.bits[c] = bits;
  palette.bits[3] = pick_whole(mode < 6u, 0u, bits);
  Whole for_alpha = pick_whole(alphas == 0xFFFFu, ODD_PARITY, pick_whole(alphas == 0u, EVEN_PARITY, ANY_PARITIES));
  palette.parities = pick_whole(parity_bits == 0u, NO_PARITY, pick_whole(parity_bits == 1u, EQUAL_PARITIES, ANY_PARITIES));
  palette.parities = pick_whole(mode >= 6u, for_alpha, palette.parities);
  return palette;
}

// Fits one of the candidate's two parts. A rotation of 1, 2 or 3 swaps red, green or blue with
// alpha. The lone channel is fitted as a cloud's first channel.
FORMULA Fit fit_part(Whole texels[TEXELS], Candidate candidate, int part, Whole alphas, int guesses, int channels) {
  Truth is_rotated = has_lone_channel(candidate.mode);
  Whole lone = ((candidate.choice + 3u) & 3u) << 3u;
  Whole shifts = pick_whole(is_rotated, part == 0 ? IN_ORDER ^ ((lone ^ 24u) << lone) : lone, IN_ORDER);
  Whole masks = pick_whole(candidate.mode < 6u, 0xFFFFFFu, ~0u);
  Whole members = pick_whole(is_rotated, ALL_TEXELS, (part == 0 ? ~candidate.split : candidate.split) & ALL_TEXELS);
  Real offsets[VALUES], places[TEXELS], indices[TEXELS];
  Cloud cloud = make_cloud(texels, members, shifts, masks, channels, offsets);
  Real span = find_places(offsets, channels, places);
  Palette palette = palette_of(candidate, part, alphas);
  Fit best = no_fit();
  for (int attempt = 0; attempt < ROLLED(guesses); attempt++) {
    // Quantised endpoints often fit better if an index is left unused, so the second guess skips
    // the first index, and the third skips the last. A flat colour starts at an index between the
    // endpoints.
    precise Real used = palette.steps - (attempt > 0 ? 1.0f : 0.0f);
    guess_indices(places, pick(span > 0.0f, attempt == 1 ? 1.0f : 0.0f, 1.0f), used, palette.steps, indices);
    Trend trend = find_trend(cloud, offsets, indices, palette, channels);
    best = better_fit(best, fit_trend(cloud, offsets, trend, palette, channels, indices));
  }
  return best;
}

STRUCT(Rotation) {
  Whole choice; // Plus 4 if the other channels vary more than the lone one.
  Real error;
};

// Returns the better of `best` and the rotation that isolates channel `lone`. The error is
// estimated from how closely the other channels fit a line.
FORMULA Rotation try_rotation(Rotation best, Scatter scatter, int lone, int channels) {
  Scatter others;
  precise Real trace = real(0.0f);
  for (int a = 0; a < channels - 1; a++) {
    for (int b = 0; b < channels - 1; b++)
      others.of[AT(a, b)] = scatter.of[AT(a == lone ? channels - 1 : a, b == lone ? channels - 1 : b)];
    trace += others.of[AT(a, a)];
  }
  Real spread = spread_along(others, main_axis(others, channels - 1), channels - 1), own = scatter.of[AT(lone, lone)];
  precise Real error = (trace - spread) + LONE_LOSS * least(spread, own);
  best.choice = pick_whole(error < best.error, to_uint((lone + 1) % 4) + pick_whole(spread > own, 4u, 0u), best.choice);
  best.error = least(error, best.error);
  return best;
}

FORMULA Whole choose_rotation(Scatter scatter, int channels) {
  Rotation best;
  best.choice = whole(0u);
  best.error = real(NO_FIT);
  best = try_rotation(best, scatter, 0, channels);
  best = try_rotation(best, scatter, 1, channels);
  best = try_rotation(best, scatter, 2, channels);
  if (channels == 4)
    best = try_rotation(best, scatter, 3, channels);
  return best.choice;
}

// ---- Packing ----

// Shifts the block up, and inserts a field at its low end. Fields are therefore added from last to
// first.
FORMULA Encoded prepend(Encoded block, Whole value, Whole bits) {
  for (int i = 3; i > 0; i--)
    block.words[i] = (block.words[i] << bits) | (block.words[i - 1] >> 1u >> (31u - bits));
  block.words[0] = (block.words[0] << bits) | (value & ((whole(1u) << bits) - 1u));
  return block;
}

FORMULA Whole index_at(Fit fit, Whole texel) {
  return (pick_whole(texel < 8u, fit.indices[0], fit.indices[1]) >> ((texel & 7u) << 2u)) & 15u;
}

// An anchor texel's index is stored without its top bit. If that bit is set, this swaps the
// endpoints and inverts the indices.
FORMULA Fit fix_anchor(Fit fit, Whole anchor, Whole bits) {
  Truth swaps = (index_at(fit, anchor) << 1u >> bits) != 0u;
  Whole flips = pick_whole(swaps, ((whole(1u) << bits) - 1u) * 0x11111111u, 0u);
  Whole exchange = pick_whole(swaps, fit.ends[0] ^ fit.ends[1], 0u);
  for (int i = 0; i < 2; i++) {
    fit.ends[i] ^= exchange;
    fit.indices[i] ^= flips;
  }
  return fit;
}

// Texels in `split` take their indices from `second`. If `bits` is 0, nothing is added.
FORMULA Encoded prepend_indices(Encoded block, Fit first, Fit second, Whole split, Whole bits) {
  Whole anchor_bits = pick_whole(bits == 0u, 0u, bits - 1u);
  for (int top = 12; top >= 0; top -= 4) {
    Whole row = whole(0u), row_bits = whole(0u);
    for (int i = top + 3; i >= top; i--) {
      Whole texel = whole(to_uint(i)), own_bits = i == 0 ? anchor_bits : pick_whole((split >> 16u) == texel, anchor_bits, bits);
      row = (row << own_bits) | pick_whole(((split >> texel) & 1u) != 0u, index_at(second, texel), index_at(first, texel));
      row_bits += own_bits;
    }
    block = prepend(block, row, row_bits);
  }
  return block;
}

// Adds one channel of both endpoints, without their parity bits.
FORMULA Encoded prepend_ends(Encoded block, Fit fit, int channel, Whole parity, Whole bits) {
  Whole first = ((fit.ends[0] >> to_uint(8 * channel)) & 255u) >> parity;
  Whole second = ((fit.ends[1] >> to_uint(8 * channel)) & 255u) >> parity;
  return prepend(block, first | (second << bits), bits << 1u);
}

FORMULA Encoded pack_bc7(Candidate best) {
  Whole mode = best.mode, bits = column_of(INDEX_BITS, mode), second_bits = column_of(SECOND_INDEX_BITS, mode);
  Truth selected = has_index_selection(best), is_rotated = has_lone_channel(mode);
  Fit first = fix_anchor(best.first, whole(0u), pick_whole(selected, second_bits, bits));
  Fit second = fix_anchor(best.second, best.split >> 16u, pick_whole(both(is_rotated, (best.choice & 4u) == 0u), second_bits, bits));
  Whole extra_subsets = column_of(SUBSETS, mode) - 1u, parity_bits = column_of(PARITY_BITS, mode), parity = (parity_bits + 1u) >> 1u;
  Whole colour_bits = column_of(COLOUR_BITS, mode), alpha_bits = column_of(ALPHA_BITS, mode);

  Encoded block;
  for (int i = 0; i < 4; i++)
    block.words[i] = whole(0u);
  Fit later = pick_fit(selected, first, second), earlier = pick_fit(selected, second, first);
  block = prepend_indices(block, later, later, whole(0u), second_bits);
  block = prepend_indices(block, earlier, second, best.split, bits);
  block = prepend(block, (second.ends[0] & 1u) | (second.ends[1] << 1u), parity_bits * extra_subsets);
  block = prepend(block, (first.ends[0] & 1u) | (first.ends[1] << 1u), parity_bits);
  for (int i = 0; i < 2; i++)
    first.ends[i] = pick_whole(is_rotated, (first.ends[i] & 0xFFFFFFu) | (second.ends[i] << 24u), first.ends[i]);
  for (int c = 3; c >= 0; c--) {
    Whole own_bits = c == 3 ? alpha_bits : colour_bits;
    block = prepend_ends(block, second, c, parity, own_bits * extra_subsets);
    block = prepend_ends(block, first, c, parity, own_bits);
  }
  block = prepend(block, best.choice, column_of(CHOICE_BITS, mode));
  return prepend(block, whole(1u) << mode, mode + 1u);
}

// ---- The encoder ----

FORMULA Encoded encode_bc7(Real values[VALUES], int channels) {
  Whole texels[TEXELS];
  pack_texels(values, channels, texels);
  Whole in_every = whole(~0u), in_any = whole(0u);
  for (int i = 0; i < TEXELS; i++) {
    in_every &= texels[i];
    in_any |= texels[i];
  }
  Whole alphas = (in_every >> 24u << 8u) | (in_any >> 24u);

  Real offsets[VALUES];
  make_cloud(texels, whole(ALL_TEXELS), whole(IN_ORDER), whole(~0u), channels, offsets);
  Scatter scatter = scatter_of(offsets, channels);
  Whole rotation = choose_rotation(scatter, channels), chosen_partition = choose_partition(offsets, scatter, channels);

  Candidate best;
  best.mode = best.choice = best.split = whole(0u);
  best.first = best.second = no_fit();
  Real best_error = real(NO_FIT);
  for (int attempt = 0; attempt < ROLLED(ATTEMPTS); attempt++) {
    Candidate next = best;
    next.mode = (pick_whole(alphas == 0xFFFFu, OPAQUE_MODES, ALPHA_MODES) >> to_uint(4 * attempt)) & 15u;
    Truth is_wanted = both(next.mode != 0u, best_error > 0.5f), has_subsets = column_of(SUBSETS, next.mode) == 2u;
    if (!any_lane(is_wanted))
      continue;
    // The second attempt at mode 5 keeps alpha as the lone channel.
    next.choice = pick_whole(has_subsets, chosen_partition >> 24u, pick_whole(next.mode == 4u, rotation, rotation & (attempt == 0 ? 3u : 0u)));
    next.split = pick_whole(has_subsets, chosen_partition & 0xFFFFFu, 0u);
    precise Real error = real(0.0f);
    for (int part = 0; part < ROLLED(any_lane(has_subsets) ? 2 : 1); part++) {
      next.second = fit_part(texels, next, part, alphas, to_int((GUESSES >> (4 * attempt)) & 15u), channels);
      if (part == 0)
        next.first = next.second;
      error += next.second.error;
    }
    if (any_lane(has_lone_channel(next.mode))) {
      next.second = fit_part(texels, next, 1, alphas, 1, 1);
      error += next.second.error;
    }
    Truth is_better = both(is_wanted, error < best_error);
    best_error = pick(is_better, error, best_error);
    best.mode = pick_whole(is_better, next.mode, best.mode);
    best.choice = pick_whole(is_better, next.choice, best.choice);
    best.split = pick_whole(is_better, next.split, best.split);
    best.first = pick_fit(is_better, next.first, best.first);
    best.second = pick_fit(is_better, next.second, best.second);
  }
  for (int i = 0; channels == 3 && i < 2; i++)
    best.first.ends[i] |= 0xFF000000u;
  return pack_bc7(best);
}

BLOCK_KERNEL(encode_bc7)

#endif
