// Byte access to GLSL buffers, which hold only 32-bit words.

// The four bytes that start `offset` bytes into `low`.
uint join_bytes(uint low, uint high, uint offset) {
  return low >> (8u * offset) | high << 8 << (24u - 8u * offset);
}

// A mask of the lowest `count` bytes. The count is clamped to 0..4.
uint byte_mask(int count) {
  return count >= 4 ? ~0u : (1u << (8 * max(count, 0))) - 1u;
}
