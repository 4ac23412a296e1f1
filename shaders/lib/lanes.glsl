// Lets one formula compile for a GPU thread or for the CPU's vectors. In GLSL, Real, Whole and Truth are
// float, uint and bool. In a native kernel that includes src/device/cpu/lane_math.h they are vectors. All
// lanes must therefore take the same loops and array indices, and use `pick` in place of branches.
// `any_lane` may skip only work that would change nothing. Use `multiply_add` only where the product is exact,
// because some devices fuse the two operations.
#ifndef LANES_GLSL
#define LANES_GLSL

#ifndef HAS_LANES
#define Real float
#define Whole uint
#define Truth bool
#define real(value) to_float(value)
#define whole(value) to_uint(value)
#define least(a, b) min(a, b)
#define most(a, b) max(a, b)
#define most_else(a, b) max_else(a, b)
#define absolute(value) uintBitsToFloat(floatBitsToUint(value) & 0x7FFFFFFFu)
#define pick(first, a, b) ((first) ? real(a) : real(b))
#define pick_whole(first, a, b) ((first) ? whole(a) : whole(b))
#define only_if(truth, value) pick(truth, value, 0.0f)
#define both(a, b) ((a) && (b))
#define any_lane(truth) (truth)
#define real_of(value) to_float(value)
#define whole_of(value) to_uint(value)
#define bits_of_real(value) floatBitsToUint(value)
#define real_of_bits(bits) uintBitsToFloat(bits)
#ifdef __STDC__
#define multiply_add(a, b, c) ((a) * (b) + (c))
#else
#define multiply_add fma
#endif
#endif

#endif
