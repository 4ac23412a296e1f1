// What src/codec/ and png_deflate.comp must agree on in order to give the same bytes. A piece of
// filtered rows is deflated in one of two ways, and samples of it decide which.
//
// Where repeats are rare, it becomes a literal block: each byte has a Huffman code, and only a word
// of eight zeros is coded as a repeat. No word then depends on another, so a GPU can code them all
// at once. Any other piece is searched for repeats, which only the CPU does.
#ifndef DEFLATE_GLSL
#define DEFLATE_GLSL

#define LEAST_LITERAL_BYTES 32768 // A shorter piece is always searched.

#define END_OF_BLOCK 256
#define SEVEN_MORE 261   // Repeats the last byte seven times, after one more bit for the distance.
#define LITERAL_CODES 262 // Those between the two above are not used.
#define LONGEST_LITERAL 14 // Four such codes fit 64 bits, beside those that were left over.

// A literal block starts with these bits: its kind, its counts of codes, and a code for their
// lengths in which each takes four bits. The lengths follow, and that of the lone distance code.
#define BLOCK_START_0 0x9001E02Cu
#define BLOCK_START_1 0x24924924u
#define BLOCK_START_2 0x00000249u
#define BLOCK_START_BITS 74

// ---- Fitting the code ----

#define COUNTED_WORDS 512
#define COUNTED_BYTES 4096u

// One of `places`, as if at random, so that samples keep to no column and lie all distances apart.
FORMULA uint sample_place(uint index, uint places) {
  uint hash = (index + 1u) * 0x9E3779B9u;
  return multiply_high((hash ^ hash >> 15) * 0x85EBCA6Bu, places);
}

// Every symbol that may occur gets a code, since the counts are of a sample.
FORMULA uint symbol_weight(int symbol, uint count) {
  return symbol <= END_OF_BLOCK || symbol == SEVEN_MORE ? 2u * count + 1u : 0u;
}

// ---- Whether repeats are rare ----

// Spans of the piece are noted in a table, where the earliest of each hash stays. Each is then
// compared with that one. Some are also compared with the bytes just after them, which shows runs
// and channels that are alike.
#define SPAN_BYTES 64u
#define SLOT_BITS 11
#define NOTED_SPANS 2048
#define NEARBY_SPANS 512
#define NEARBY_BYTES 8u

FORMULA uint span_place(uint index, uint size) {
  return sample_place(index, size - SPAN_BYTES - NEARBY_BYTES);
}

// The fewest bytes that are worth a repeat: those whose literals take 20 bits, outside words of zeros.
FORMULA uint shortest_repeat(uint counted_bits, uint zero_words, uint zero_word_bits) {
  uint bytes = 20u * (COUNTED_BYTES - 8u * zero_words) / (counted_bits - zero_words * zero_word_bits + 1u);
  return bytes < 4u ? 4u : bytes > 16u ? 16u : bytes;
}

// For one of the four words that start a span: the mask of what lies within `bytes`.
FORMULA uint span_mask(uint word, uint bytes) {
  return bytes >= 4u * word + 4u ? ~0u : bytes > 4u * word ? (1u << (8u * (bytes % 4u))) - 1u : 0u;
}

FORMULA uint span_slot(uint a, uint b, uint c, uint d) {
  return (a * 0x9E3779B1u + b * 0x85EBCA6Bu + c * 0xC2B2AE35u + d * 0x27D4EB2Fu) >> (32 - SLOT_BITS);
}

// What a repeat saves on literals that take `bits`, in 256ths of a bit for each byte.
FORMULA uint repeat_saving(uint length, uint bits) {
  // So much does not recur by chance, and noted spans meet few of the places where it does.
  if (length == SPAN_BYTES && bits > 96u)
    return 256u * to_uint(NOTED_SPANS);
  return bits > 16u ? (bits - 16u) * 256u / length : 0u;
}

// Near one bit a byte, short repeats are everywhere and save little.
FORMULA bool is_smooth(uint counted_bits) {
  return 2u * counted_bits < 3u * COUNTED_BYTES;
}

// The limits below were fitted to some thousands of noises, materials and flat pictures, so that a
// search, which takes thrice the time, seldom saves over a tenth.
FORMULA bool nearby_repeats_are_rare(uint runs, uint saving) {
  return runs < 44u && saving < 9u * to_uint(NEARBY_SPANS);
}

FORMULA bool far_repeats_are_rare(uint saving, uint counted_bits, uint size) {
  uint limit = counted_bits >= 3u * COUNTED_BYTES ? 7u : 14u;
  if (is_smooth(counted_bits) && size >= 160000u)
    limit = 10u * counted_bits < 11u * COUNTED_BYTES ? 34u : 25u;
  return 6u * counted_bits > 5u * COUNTED_BYTES && saving < limit * to_uint(NOTED_SPANS);
}

#endif
