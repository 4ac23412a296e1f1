// Reads numbers in the formats that files store them in.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/buffer.h"
#include "io/half.h"

// Advances past `size` bytes, or to the end if fewer are left. Returns how many were skipped.
static inline size_t skip_content(Content *left, size_t size) {
  size = size < left->size ? size : left->size;
  *left = (Content){left->data + size, left->size - size};
  return size;
}

// Reads an unsigned integer of 1 to 8 bytes.
static inline uint64_t read_unsigned(const uint8_t *from, int size, bool big_endian) {
  uint64_t value = 0;
  for (int i = 0; i < size; i++)
    value = value << 8 | from[big_endian ? i : size - 1 - i];
  return value;
}

// NUMBER_UNSIGNED is normalised to 0..1. NUMBER_COUNT is an unsigned integer that keeps its value.
typedef enum { NUMBER_UNSIGNED, NUMBER_SIGNED, NUMBER_FLOAT, NUMBER_COUNT } NumberKind;

typedef struct {
  NumberKind kind;
  int size; // In bytes.
  bool big_endian;
} NumberType;

// The depth of a raster that holds such samples.
static inline int number_depth(NumberType type) {
  return type.kind == NUMBER_UNSIGNED && type.size <= 2 ? 8 * type.size : 32;
}

// Whether such samples can be copied into a raster without conversion.
static inline bool number_is_native(NumberType type) {
  return !type.big_endian && (type.kind == NUMBER_FLOAT ? type.size == 4 : number_depth(type) < 32);
}

// Normalises NUMBER_UNSIGNED to 0..1. Every other kind keeps its value.
static inline float read_as_float(const uint8_t *from, NumberType type) {
  const int spare_bits = 64 - 8 * type.size;
  const union {
    uint64_t bits;
    float single;
    double wide;
  } number = {read_unsigned(from, type.size, type.big_endian)};
  if (type.kind == NUMBER_UNSIGNED)
    return (float)((double)number.bits / (double)(UINT64_MAX >> spare_bits));
  if (type.kind == NUMBER_COUNT)
    return (float)number.bits;
  if (type.kind == NUMBER_SIGNED)
    return (float)((int64_t)(number.bits << spare_bits) >> spare_bits);
  return type.size == 2   ? half_to_float((uint16_t)number.bits)
         : type.size == 4 ? number.single
                          : (float)number.wide;
}

// Converts the number at `from` into samples[index]. The samples have the type's number_depth.
static inline void convert_number(const uint8_t *from, NumberType type, void *samples,
                                  int64_t index) {
  if (number_depth(type) == 8)
    ((uint8_t *)samples)[index] = *from;
  else if (number_depth(type) == 16)
    ((uint16_t *)samples)[index] = (uint16_t)read_unsigned(from, 2, type.big_endian);
  else
    ((float *)samples)[index] = read_as_float(from, type);
}

// Reads number `index` from packed numbers of 1, 2, 4 or 8 bits, most significant bits first.
static inline int read_bits(const uint8_t *from, int64_t index, int bits) {
  const int64_t first = index * bits;
  return from[first / 8] >> (8 - bits - first % 8) & ((1 << bits) - 1);
}
