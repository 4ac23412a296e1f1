// Seeded random values for numbered objects, such as tiles and stamps.
#ifndef RANDOM_GLSL
#define RANDOM_GLSL

// The multipliers are from Wellons's search for hashes of low bias.
FORMULA uint scramble(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x21F0AAADu;
  bits = (bits ^ (bits >> 15)) * 0x735A2D97u;
  return bits ^ (bits >> 15);
}

// The key is mixed in twice, since otherwise a new key would only permute the values.
FORMULA uint hash_pair(uint key, uint a, uint b) {
  return scramble((scramble(a ^ key) + key) ^ (b * 0x9E3779B1u) ^ (b >> 16));
}

// Uniform in the open interval (0, 1).
FORMULA float unit_value(uint hash) {
  return to_float(to_int(hash >> 8) | 1) * (1.0f / 16777216.0f);
}

#endif
