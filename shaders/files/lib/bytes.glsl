// GLSL's buffers hold words, and these get at the bytes in them.

// The four bytes that start `offset` bytes into `low`.
uint join_bytes(uint low, uint high, uint offset) {
  return low >> (8u * offset) | high << 8 << (24u - 8u * offset);
}

// Keeps that many of the four low bytes.
uint byte_mask(int count) {
  return count >= 4 ? ~0u : (1u << (8 * max(count, 0))) - 1u;
}
