// Part of png_deflate.comp: the GPU version of src/codec/literals.c. Every thread must call
// fit_literals, literals_suffice and deflate_literals, in that order.
#include "files/lib/deflate.glsl"
#include "files/lib/huffman.glsl"

#define SCAN_RUN 32u
#include "lib/scan.glsl"

// `words` holds first the symbols' counts, then the hash table of spans, and last a ring buffer of
// output bits.
#define WORDS 4096u
shared uint words[WORDS];
shared uint counted_bits, zero_words, runs, nearby_saving, far_saving;

void fill_words(uint value) {
  barrier();
  for (uint i = gl_LocalInvocationID.x; i < WORDS; i += THREADS)
    words[i] = value;
  barrier();
}

uint bytes_at(Piece piece, uint at) {
  uint index = piece.filtered + at / 4u;
  return join_bytes(filtered[index], filtered[index + 1u], at % 4u);
}

uint zero_word_length() {
  return code_length(0u) + code_length(uint(SEVEN_MORE)) + 1u;
}

// ---- Sampling the piece ----

void fit_literals(Piece piece) {
  uint thread = gl_LocalInvocationID.x;
  if (thread == 0u)
    counted_bits = runs = nearby_saving = far_saving = 0u;
  fill_words(0u);
  if (thread < uint(COUNTED_WORDS)) {
    uint index = piece.filtered + 2u * sample_place(thread, piece.size / 8u);
    uvec2 word = uvec2(filtered[index], filtered[index + 1u]);
    bool is_zero = word == uvec2(0u);
    if (is_zero)
      atomicAdd(words[SEVEN_MORE], 1u);
    for (int i = 0; i < (is_zero ? 1 : 8); i++)
      atomicAdd(words[bitfieldExtract(i < 4 ? word.x : word.y, i % 4 * 8, 8)], 1u);
  }
  barrier();
  uint count = words[thread];
  build_codes(symbol_weight(int(thread), count));
  if (count > 0u)
    atomicAdd(counted_bits, count * (code_length(thread) + (thread == uint(SEVEN_MORE) ? 1u : 0u)));
  if (thread == uint(SEVEN_MORE))
    zero_words = count;
}

uint common_length(Piece piece, uint a, uint b) {
  for (uint length = 0u; length < SPAN_BYTES; length += 4u) {
    uint difference = bytes_at(piece, a + length) ^ bytes_at(piece, b + length);
    if (difference != 0u)
      return length + uint(findLSB(difference)) / 8u;
  }
  return SPAN_BYTES;
}

uint span_bits(Piece piece, uint span, uint length) {
  uint bits = 0u;
  for (uint at = 0u; at < length; at += 8u) {
    uvec2 word = uvec2(bytes_at(piece, span + at), bytes_at(piece, span + at + 4u));
    if (at + 8u <= length && word == uvec2(0u))
      bits += zero_word_length();
    else
      for (int i = 0; i < int(min(8u, length - at)); i++)
        bits += code_length(bitfieldExtract(i < 4 ? word.x : word.y, i % 4 * 8, 8));
  }
  return bits;
}

uint slot_of(Piece piece, uint span, uint shortest) {
  uvec4 start;
  for (uint i = 0u; i < 4u; i++)
    start[i] = bytes_at(piece, span + 4u * i) & span_mask(i, shortest);
  return span_slot(start.x, start.y, start.z, start.w);
}

void check_nearby_repeats(Piece piece, uint span) {
  uint distance = 1u, length = 0u, farthest = is_smooth(counted_bits) ? 1u : NEARBY_BYTES;
  for (; distance <= farthest; distance++) {
    length = common_length(piece, span, span + distance);
    if (length >= 4u)
      break;
  }
  if (distance == 1u && length == SPAN_BYTES)
    atomicAdd(runs, 1u);
  if (length >= 4u && !is_smooth(counted_bits))
    atomicAdd(nearby_saving, repeat_saving(length, span_bits(piece, span, length)));
}

bool literals_suffice(Piece piece) {
  fill_words(~0u);
  uint shortest = shortest_repeat(counted_bits, zero_words, zero_word_length());
  // The first pass fills the hash table, and the second compares the spans.
  for (int pass = 0; pass < 2; pass++) {
    for (uint i = gl_LocalInvocationID.x; i < uint(HASHED_SPANS); i += THREADS) {
      uint span = span_place(i, piece.size), earliest = atomicMin(words[slot_of(piece, span, shortest)], span);
      if (pass == 0 && i < uint(NEARBY_SPANS))
        check_nearby_repeats(piece, span);
      uint length = pass == 1 && earliest < span ? common_length(piece, span, earliest) : 0u;
      if (length >= shortest)
        atomicAdd(far_saving, repeat_saving(length, span_bits(piece, span, length)));
    }
    barrier();
  }
  return nearby_repeats_are_rare(runs, nearby_saving) &&
         far_repeats_are_rare(far_saving, counted_bits, piece.size);
}

// ---- Writing ----

void put_bits(uint at, uint bits) {
  atomicOr(words[at / 32u % WORDS], bits << at % 32u);
  uint over = bits >> 1 >> (31u - at % 32u);
  if (over != 0u)
    atomicOr(words[(at / 32u + 1u) % WORDS], over);
}

// Returns the header's length in bits.
uint put_header() {
  uint thread = gl_LocalInvocationID.x;
  if (thread < 3u)
    put_bits(32u * thread, thread == 0u ? BLOCK_START_0 : thread == 1u ? BLOCK_START_1 : BLOCK_START_2);
  if (thread <= uint(LITERAL_CODES)) {
    uint length = thread < uint(LITERAL_CODES) ? code_length(thread) : 1u;
    put_bits(uint(BLOCK_START_BITS) + 4u * thread, bitfieldReverse(length) >> 28);
  }
  return uint(BLOCK_START_BITS + 4 * (LITERAL_CODES + 1));
}

// Looks up the codes of a thread's sixteen bytes, joined in pairs. Returns their total length in
// bits.
uint code_pairs(Piece piece, uint at, out uint pairs[8], out uint lengths[8]) {
  int left = int(piece.size) - int(at);
  uvec4 bytes = left > 0 ? filtered_vectors[piece.filtered / 4u + at / 16u] : uvec4(0u);
  uint zero_code = codes[0] >> 4 | codes[SEVEN_MORE] >> 4 << code_length(0u), sum = 0u;
  for (int i = 0; i < 8; i++) {
    uint first = 2 * i < left ? codes[bitfieldExtract(bytes[i / 2], i % 2 * 16, 8)] : 0u;
    uint second = 2 * i + 1 < left ? codes[bitfieldExtract(bytes[i / 2], i % 2 * 16 + 8, 8)] : 0u;
    pairs[i] = first >> 4 | second >> 4 << (first & 15u);
    lengths[i] = (first & 15u) + (second & 15u);
    if ((bytes[i / 4 * 2] | bytes[i / 4 * 2 + 1]) == 0u && i / 4 * 8 + 8 <= left) {
      pairs[i] = i % 4 == 0 ? zero_code : 0u;
      lengths[i] = i % 4 == 0 ? zero_word_length() : 0u;
    }
    sum += lengths[i];
  }
  return sum;
}

void put_pairs(uint at, uint pairs[8], uint lengths[8]) {
  uint index = at / 32u, held = 0u, count = at % 32u;
  for (int i = 0; i < 8; i++) {
    held |= pairs[i] << count;
    count += lengths[i];
    if (count >= 32u) {
      atomicOr(words[index++ % WORDS], held);
      count -= 32u;
      held = pairs[i] >> (lengths[i] - count);
    }
  }
  atomicOr(words[index % WORDS], held);
}

// Moves words `first` to `end` - 1 from the ring buffer to mapped memory.
void flush_words(uint to, uint first, uint end) {
  barrier();
  for (uint i = first + gl_LocalInvocationID.x; i < end; i += THREADS) {
    coded[to + i] = words[i % WORDS];
    words[i % WORDS] = 0u;
  }
}

// Writes the block at coded[to], and returns its size in bytes. Returns 0 if the data compresses so
// poorly that it overflows the ring buffer or the piece's space.
uint deflate_literals(Piece piece, uint to) {
  const uint end_bits = 96u; // More than the block's end can take.
  fill_words(0u);
  uint bits = put_header(), sent = 0u;
  bool fits = true;
  for (uint at = 0u; fits && at < piece.size; at += 16u * THREADS) {
    uint pairs[8], lengths[8];
    uint own = code_pairs(piece, at + 16u * gl_LocalInvocationID.x, pairs, lengths);
    uint first = bits + sum_before(own);
    bits += sum_of_all();
    fits = bits + end_bits <= min(8u * piece.room, 32u * (sent + WORDS));
    if (fits)
      put_pairs(first, pairs, lengths);
    uint whole_words = fits ? bits / 32u : sent;
    flush_words(to, sent, whole_words);
    sent = whole_words;
  }
  // An empty stored block pads the output to a byte boundary.
  uint size = (bits + code_length(uint(END_OF_BLOCK)) + 3u + 7u) / 8u + 4u;
  barrier();
  if (gl_LocalInvocationID.x == 0u) {
    put_bits(bits, codes[END_OF_BLOCK] >> 4);
    put_bits(8u * size - 16u, 0xFFFFu);
  }
  flush_words(to, sent, fits ? (size + 3u) / 4u : sent);
  // If the block did not fit, the caller overwrites it, and those writes must land after these.
  memoryBarrierBuffer();
  barrier();
  return fits ? size : 0u;
}
