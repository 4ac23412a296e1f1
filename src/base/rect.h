// Rectangles of the pixel plane, and the integer arithmetic that goes with them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define BIT(number) (1U << (number))
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct {
  int64_t width, height;
} Size;

// Row 0 is the top. The origin may be negative.
typedef struct {
  int64_t x, y, width, height;
} Rect;

static inline int64_t smaller(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t larger(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static inline int64_t clamp(int64_t value, int64_t least, int64_t most) {
  return larger(least, smaller(value, most));
}

static inline int64_t divide_up(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / larger(divisor, 1);
}

static inline int64_t round_up(int64_t value, int64_t multiple) {
  return divide_up(value, multiple) * multiple;
}

// The remainder in 0..period-1, for negative values too.
static inline int64_t modulo(int64_t value, int64_t period) {
  const int64_t remainder = value % period;
  return remainder < 0 ? remainder + period : remainder;
}

// Rounds towards minus infinity.
static inline int64_t divide_down(int64_t value, int64_t divisor) {
  return (value - modulo(value, divisor)) / divisor;
}

// Reduces a coordinate to the 32 bits that kernels take. It is wrapped into the period if the axis
// wraps, and otherwise clamped to a distance that exceeds any kernel's reach.
static inline int kernel_place(int64_t at, bool wraps, int64_t period) {
  enum { FARTHEST = 1 << 29 };
  return (int)(wraps ? modulo(at, period) : clamp(at, -FARTHEST, FARTHEST));
}

static inline bool size_equals(Size a, Size b) {
  return a.width == b.width && a.height == b.height;
}

// The smallest size that holds both.
static inline Size size_union(Size a, Size b) {
  return (Size){larger(a.width, b.width), larger(a.height, b.height)};
}

// Returns a double, because the product of two sides can overflow 64 bits.
static inline double size_area(Size size) {
  return (double)size.width * (double)size.height;
}

static inline Rect size_rect(Size size) {
  return (Rect){0, 0, size.width, size.height};
}

static inline Size rect_size(Rect rect) {
  return (Size){rect.width, rect.height};
}

static inline bool rect_equals(Rect a, Rect b) {
  return a.x == b.x && a.y == b.y && size_equals(rect_size(a), rect_size(b));
}

static inline bool rect_is_empty(Rect rect) {
  return rect.width <= 0 || rect.height <= 0;
}

static inline Rect rect_grow(Rect rect, int64_t x, int64_t y) {
  return (Rect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

static inline bool rect_contains(Rect outer, Rect inner) {
  return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
         inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

static inline Rect rect_intersection(Rect a, Rect b) {
  const int64_t x = larger(a.x, b.x), y = larger(a.y, b.y);
  return (Rect){x, y, larger(smaller(a.x + a.width, b.x + b.width) - x, 0),
                larger(smaller(a.y + a.height, b.y + b.height) - y, 0)};
}

// The smallest rectangle that holds both. `a` may be empty.
static inline Rect rect_union(Rect a, Rect b) {
  if (rect_is_empty(a))
    return b;
  const int64_t x = smaller(a.x, b.x), y = smaller(a.y, b.y);
  return (Rect){x, y, larger(a.x + a.width, b.x + b.width) - x,
                larger(a.y + a.height, b.y + b.height) - y};
}
