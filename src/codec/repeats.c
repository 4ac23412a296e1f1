#include "codec/repeats.h"

#include <stdbool.h>

#include "base/rect.h"

enum {
  HASH_BITS = 14,
  PATIENCE = 64, // After this many bytes without a find, the search takes longer steps.
  LONGEST_STEP = 16,
};

// The first bytes at a place: some of one word, or all of it and some of the next.
typedef struct {
  uint64_t first, second;
} Start;

static inline Start start_at(const uint8_t *bytes, Start mask) {
  return (Start){load_word(bytes) & mask.first, load_word(bytes + 8) & mask.second};
}

static uint64_t mask_bytes(int64_t count) {
  return count >= 8 ? UINT64_MAX : (UINT64_C(1) << 8 * larger(count, 0)) - 1;
}

static inline uint64_t hash_start(Start start) {
  return (start.first + (start.first >> 32)) * 0x9E3779B97F4A7C15u +
         start.second * 0x6A09E667F3BCC909u;
}

static inline size_t slot_of(uint64_t hash) {
  return hash >> (64 - HASH_BITS);
}

// The repeat that takes in the byte `at`, and none before `done`.
static inline Repeat grow_repeat(const uint8_t *bytes, uint32_t size, uint32_t done, uint32_t at,
                                 uint32_t distance) {
  const int64_t earliest = larger(larger(done, distance), (int64_t)at - LONGEST_REPEAT + 1);
  while (at > earliest && bytes[at - 1] == bytes[at - 1 - distance])
    at--;
  const size_t most = (size_t)smaller(LONGEST_REPEAT, size - at);
  const size_t length = common_length(bytes + at, bytes + at - distance, most);
  return (Repeat){at - done, (uint16_t)length, (uint16_t)distance};
}

void find_repeats(const uint8_t *bytes, uint32_t size, uint32_t shortest, Repeat *repeats) {
  uint16_t latest[1 << HASH_BITS] = {0}; // The low bits of where each hash was last seen.
  const Start mask = {mask_bytes(shortest), mask_bytes((int64_t)shortest - 8)};
  uint32_t done = 0;
  for (uint32_t at = 1; at + sizeof(Start) <= size;) {
    const Start start = start_at(bytes + at, mask);
    const uint64_t hash = hash_start(start);
    uint16_t *slot = &latest[slot_of(hash)];
    const uint32_t distance = (at - *slot - 1) % FARTHEST_REPEAT + 1;
    *slot = (uint16_t)at;
    const Start earlier = start_at(bytes + at - distance, mask);
    if (((earlier.first ^ start.first) | (earlier.second ^ start.second)) == 0) {
      // A run of one byte is cheapest to take from the byte before.
      const bool is_run = load_word(bytes + at - 1) == load_word(bytes + at);
      *repeats = grow_repeat(bytes, size, done, at, is_run ? 1 : distance);
      at = done += repeats->literals + repeats->length;
      repeats++;
      if (at + sizeof(Start) <= size) // What follows a repeat often follows it again.
        latest[slot_of(hash_start(start_at(bytes + at - 1, mask)))] = (uint16_t)(at - 1);
    } else if (at - done < PATIENCE) {
      at++;
    } else {
      // Steps that depend on the bytes fall on the same places when those recur.
      at += 1 + (uint32_t)(hash >> 32) % LONGEST_STEP;
    }
  }
  *repeats = (Repeat){size - done};
}
