// The rules that src/codec/ and png_deflate.comp share, so that they write the same bytes. Each
// piece of filtered rows is deflated in one of two ways, chosen by sampling the piece.
//
// A piece with few repeats becomes a literal block. Each byte gets a Huffman code, and only a word
// of eight zeros is coded as a match. No word then depends on another, so a GPU can code them all
// in parallel. Any other piece needs an LZ77 search for repeats, which only the CPU does.
#ifndef DEFLATE_GLSL
#define DEFLATE_GLSL

#define LEAST_LITERAL_BYTES 32768 // A shorter piece is always searched.

#define END_OF_BLOCK 256
#define SEVEN_MORE 261   // Repeats the last byte seven times, after one more bit for the distance.
#define LITERAL_CODES 262 // The symbols between the two above are unused.
#define LONGEST_LITERAL 14 // In bits. Four codes then fit in 64 bits, along with a partial byte.

// The fixed start of a literal block's header: the block type, the counts of codes, and a
// code-length code that takes four bits per length. The literals' code lengths follow, and then the
// one distance code's length.
#define BLOCK_START_0 0x9001E02Cu
#define BLOCK_START_1 0x24924924u
#define BLOCK_START_2 0x00000249u
#define BLOCK_START_BITS 74

// ---- Fitting the code ----

#define COUNTED_WORDS 512
#define COUNTED_BYTES 4096u

// Returns a pseudo-random number below `places`, so that samples favour no column and no spacing.
FORMULA uint sample_place(uint index, uint places) {
  uint hash = (index + 1u) * 0x9E3779B9u;
  return multiply_high((hash ^ hash >> 15) * 0x85EBCA6Bu, places);
}

// Every symbol that can occur gets a weight of at least 1, because the sample may have missed it.
FORMULA uint symbol_weight(int symbol, uint count) {
  return symbol <= END_OF_BLOCK || symbol == SEVEN_MORE ? 2u * count + 1u : 0u;
}

// ---- Whether repeats are rare ----

// Sampled spans of the piece go into a hash table, which keeps the earliest span for each hash.
// Each span is then compared with that earliest one. Some are also compared with the bytes just
// after them, which detects runs and similar channels.
#define SPAN_BYTES 64u
#define SLOT_BITS 11
#define HASHED_SPANS 2048
#define NEARBY_SPANS 512
#define NEARBY_BYTES 8u

FORMULA uint span_place(uint index, uint size) {
  return sample_place(index, size - SPAN_BYTES - NEARBY_BYTES);
}

// Estimates the shortest repeat worth coding: the bytes that take 20 bits as literals, ignoring
// words of zeros.
FORMULA uint shortest_repeat(uint counted_bits, uint zero_words, uint zero_word_bits) {
  uint bytes = 20u * (COUNTED_BYTES - 8u * zero_words) / (counted_bits - zero_words * zero_word_bits + 1u);
  return bytes < 4u ? 4u : bytes > 16u ? 16u : bytes;
}

// Returns the mask for word 0 to 3 of a span that keeps only the span's first `bytes` bytes.
FORMULA uint span_mask(uint word, uint bytes) {
  return bytes >= 4u * word + 4u ? ~0u : bytes > 4u * word ? (1u << (8u * (bytes % 4u))) - 1u : 0u;
}

FORMULA uint span_slot(uint a, uint b, uint c, uint d) {
  return (a * 0x9E3779B1u + b * 0x85EBCA6Bu + c * 0xC2B2AE35u + d * 0x27D4EB2Fu) >> (32 - SLOT_BITS);
}

// Estimates what a repeat saves over literals that take `bits`, in 256ths of a bit per byte.
FORMULA uint repeat_saving(uint length, uint bits) {
  // A repeat this large does not occur by chance, and sampling finds only a few of the real
  // repeats, so a single one forces a search.
  if (length == SPAN_BYTES && bits > 96u)
    return 256u * to_uint(HASHED_SPANS);
  return bits > 16u ? (bits - 16u) * 256u / length : 0u;
}

// At about one bit per byte, short repeats are everywhere but save little.
FORMULA bool is_smooth(uint counted_bits) {
  return 2u * counted_bits < 3u * COUNTED_BYTES;
}

// The limits below were fitted to thousands of noises, materials and flat pictures. Under them a
// search, which takes three times as long, seldom saves more than 10%.
FORMULA bool nearby_repeats_are_rare(uint runs, uint saving) {
  return runs < 44u && saving < 9u * to_uint(NEARBY_SPANS);
}

FORMULA bool far_repeats_are_rare(uint saving, uint counted_bits, uint size) {
  uint limit = counted_bits >= 3u * COUNTED_BYTES ? 7u : 14u;
  if (is_smooth(counted_bits) && size >= 160000u)
    limit = 10u * counted_bits < 11u * COUNTED_BYTES ? 34u : 25u;
  return 6u * counted_bits > 5u * COUNTED_BYTES && saving < limit * to_uint(HASHED_SPANS);
}

#endif
