// Part of png_deflate.comp: the twin of src/codec/huffman.c, with a thread for each symbol.

#define LEAVES uint(END_OF_BLOCK + 2)
#define ROOT (2u * LEAVES - 2u)
#define NO_NODE 0xFFFFFFFFu // As a weight.

shared uint order_keys[LITERAL_CODES];
// Each list is in order, and ends with places that have no node.
shared uint leaf_weights[LEAVES + 2u], inner_weights[LEAVES];
shared uint parents[ROOT], longest_length;
shared uint codes[LITERAL_CODES]; // Each stands above its length, which has four bits.

uint code_length(uint symbol) {
  return codes[symbol] & 15u;
}

// One thread does this alone, so it asks for all that a node may need at once.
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

// By weight and then by number. Those with no weight come last.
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

// Every thread must call it, and those past the last symbol give no weight.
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
