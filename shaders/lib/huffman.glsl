// Part of png_deflate.comp: the twin of src/codec/huffman.c, with a thread for each symbol.

#define LEAVES uint(END_OF_BLOCK + 2)
#define ROOT (2u * LEAVES - 2u)

shared uint weights[LITERAL_CODES];
shared uint node_weights[ROOT + 1u], parents[ROOT], longest_length;
shared uint codes[LITERAL_CODES]; // Each stands above its length, which has four bits.

uint code_length(uint symbol) {
  return codes[symbol] & 15u;
}

// The leaves are in order, and so are the inner nodes as they are made.
void join_nodes() {
  uint leaf = 0u, inner = LEAVES;
  for (uint node = LEAVES; node <= ROOT; node++) {
    uint sum = 0u;
    for (int i = 0; i < 2; i++) {
      uint leaf_weight = node_weights[leaf], inner_weight = node_weights[inner];
      bool takes_leaf = leaf < LEAVES && (inner == node || leaf_weight <= inner_weight);
      parents[takes_leaf ? leaf : inner] = node;
      sum += takes_leaf ? leaf_weight : inner_weight;
      leaf += takes_leaf ? 1u : 0u;
      inner += takes_leaf ? 0u : 1u;
    }
    node_weights[node] = sum;
  }
}

uint find_length(uint symbol, uint weight) {
  uint rank = 0u, depth = 0u;
  for (uint other = 0u; weight > 0u && other < uint(LITERAL_CODES); other++)
    rank += weights[other] > 0u && weights[other] < weight + (other < symbol ? 1u : 0u) ? 1u : 0u;
  uint least = 1u;
  do {
    if (weight > 0u)
      node_weights[rank] = max(weight, least);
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
    weights[symbol] = weight;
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
