// The search keeps one candidate for each hash.
#include "codec/repeats.h"

#include <stdbool.h>

#include "base/rect.h"

enum {
  HASH_BITS = 14,
  SKIP_AFTER = 64, // After this many bytes without a repeat, the search starts to skip bytes.
  LONGEST_STEP = 16,
};

// The first `shortest` bytes at a position, padded with zeros to 16.
typedef struct {
  uint64_t first, second;
} Prefix;

static inline Prefix prefix_at(const uint8_t *bytes, Prefix mask) {
  return (Prefix){load_word(bytes) & mask.first, load_word(bytes + 8) & mask.second};
}

static uint64_t mask_bytes(int64_t count) {
  return count >= 8 ? UINT64_MAX : (UINT64_C(1) << 8 * larger(count, 0)) - 1;
}

static inline uint64_t hash_prefix(Prefix prefix) {
  return (prefix.first + (prefix.first >> 32)) * 0x9E3779B97F4A7C15u +
         prefix.second * 0x6A09E667F3BCC909u;
}

static inline size_t slot_of(uint64_t hash) {
  return hash >> (64 - HASH_BITS);
}

// Extends the repeat at position `at` forwards, and backwards as far as position `done`.
static inline Repeat extend_repeat(const uint8_t *bytes, uint32_t size, uint32_t done, uint32_t at,
                                   uint32_t distance) {
  const int64_t earliest = larger(larger(done, distance), (int64_t)at - LONGEST_REPEAT + 1);
  while (at > earliest && bytes[at - 1] == bytes[at - 1 - distance])
    at--;
  const size_t most = (size_t)smaller(LONGEST_REPEAT, size - at);
  const size_t length = common_length(bytes + at, bytes + at - distance, most);
  return (Repeat){at - done, (uint16_t)length, (uint16_t)distance};
}

void find_repeats(const uint8_t *bytes, uint32_t size, uint32_t shortest, Repeat *repeats) {
  uint16_t latest[1 << HASH_BITS] = {0}; // The low 16 bits of each hash's last position.
  const Prefix mask = {mask_bytes(shortest), mask_bytes((int64_t)shortest - 8)};
  uint32_t done = 0;
  for (uint32_t at = 1; at + sizeof(Prefix) <= size;) {
    const Prefix prefix = prefix_at(bytes + at, mask);
    const uint64_t hash = hash_prefix(prefix);
    uint16_t *slot = &latest[slot_of(hash)];
    const uint32_t distance = (at - *slot - 1) % FARTHEST_REPEAT + 1;
    *slot = (uint16_t)at;
    const Prefix earlier = prefix_at(bytes + at - distance, mask);
    if (((earlier.first ^ prefix.first) | (earlier.second ^ prefix.second)) == 0) {
      // A distance of 1 has the shortest code for a run of equal bytes.
      const bool is_run = load_word(bytes + at - 1) == load_word(bytes + at);
      *repeats = extend_repeat(bytes, size, done, at, is_run ? 1 : distance);
      at = done += repeats->literals + repeats->length;
      repeats++;
      if (at + sizeof(Prefix) <= size) // The bytes at the end of a repeat often recur.
        latest[slot_of(hash_prefix(prefix_at(bytes + at - 1, mask)))] = (uint16_t)(at - 1);
    } else if (at - done < SKIP_AFTER) {
      at++;
    } else {
      // The step depends on the data, so data that recur are sampled at the same offsets.
      at += 1 + (uint32_t)(hash >> 32) % LONGEST_STEP;
    }
  }
  *repeats = (Repeat){size - done};
}
