// Part of png_deflate.comp: the GPU version of src/codec/huffman.c, with a thread for each symbol.

#define LEAVES uint(END_OF_BLOCK + 2)
#define ROOT (2u * LEAVES - 2u)
#define NO_NODE 0xFFFFFFFFu // The weight of an empty slot.

shared uint order_keys[LITERAL_CODES];
// Both lists are sorted, and end with empty slots.
shared uint leaf_weights[LEAVES + 2u], inner_weights[LEAVES];
shared uint parents[ROOT], longest_length;
shared uint codes[LITERAL_CODES]; // Each is code << 4 | length.

uint code_length(uint symbol) {
  return codes[symbol] & 15u;
}

// Builds the Huffman tree. A single thread runs this, so it loads all four candidates at once to
// hide latency.
void join_nodes() {
  uint leaf = 0u, inner = 0u;
  for (uint node = LEAVES; node <= ROOT; node++) {
    uvec2 leaves = uvec2(leaf_weights[leaf], leaf_weights[leaf + 1u]);
    uvec2 inners = uvec2(inner_weights[inner], inner_weights[inner + 1u]);
    uint leaves_taken = uint(leaves.x <= inners.y) + uint(leaves.y <= inners.x);
    inner_weights[node - LEAVES] = min(leaves.x, inners.y) + min(leaves.y, inners.x);
    parents[leaves_taken > 0u ? leaf : LEAVES + inner + 1u] = node;
    parents[leaves_taken > 1u ? leaf + 1u : LEAVES + inner] = node;
    leaf += leaves_taken;
    inner += 2u - leaves_taken;
  }
}

// Orders symbols by weight, and then by number. A weight of 0 wraps around, and sorts last.
uint order_key(uint symbol, uint weight) {
  return (weight - 1u) << 9 | symbol;
}

uint find_length(uint symbol, uint weight) {
  uint rank = 0u, depth = 0u;
  for (uint other = 0u; weight > 0u && other < uint(LITERAL_CODES); other++)
    rank += uint(order_keys[other] < order_key(symbol, weight));
  uint least = 1u;
  do {
    if (weight > 0u)
      leaf_weights[rank] = max(weight, least);
    if (symbol < LEAVES)
      inner_weights[symbol] = NO_NODE;
    if (symbol < 2u)
      leaf_weights[LEAVES + symbol] = NO_NODE;
    barrier();
    if (symbol == 0u)
      join_nodes();
    barrier();
    depth = 0u;
    for (uint node = rank; weight > 0u && node != ROOT; node = parents[node])
      depth++;
    if (weight > 0u && rank == 0u)
      longest_length = depth;
    barrier();
    least *= 2u;
  } while (longest_length > uint(LONGEST_LITERAL));
  return depth;
}

// Every thread must call this function. Threads beyond the last symbol pass a weight of 0.
void build_codes(uint weight) {
  uint symbol = gl_LocalInvocationID.x;
  if (symbol < uint(LITERAL_CODES))
    order_keys[symbol] = order_key(symbol, weight);
  barrier();
  uint length = find_length(symbol, weight), code = 0u;
  if (symbol < uint(LITERAL_CODES))
    codes[symbol] = length;
  barrier();
  for (uint other = 0u; weight > 0u && other < uint(LITERAL_CODES); other++) {
    uint others = codes[other];
    if (others > 0u && others < length + (other < symbol ? 1u : 0u))
      code += 1u << (length - others);
  }
  barrier();
  if (weight > 0u)
    codes[symbol] = bitfieldReverse(code) >> (32u - length) << 4 | length;
  barrier();
}
