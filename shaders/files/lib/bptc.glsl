// The tables of BC6H and BC7 in the Khronos Data Format Specification, for the encoders and the decoders.
#ifndef FILES_BPTC_GLSL
#define FILES_BPTC_GLSL

#include "lib/list.glsl"

// ---- The partitions into two subsets ----

#define PARTITIONS 64
#define BC6H_PARTITIONS 32 // It has those of the lowest numbers.

// Each is the partition's number << 24 | the second subset's anchor << 16 | its members' bits. In this order,
// neighbours differ by only three texels on average.
LIST_OF(uint, partitions)
  0x0C0FFFE8u, 0x090FFFECu, 0x050FFEECu, 0x020FEEEEu, 0x19083110u, 0x16083100u, 0x12087100u, 0x0F0FF000u,
  0x0B0FE800u, 0x080FC800u, 0x040FC880u, 0x010F8888u, 0x1802088Cu, 0x1402008Cu, 0x1102008Eu, 0x130208CEu,
  0x360239C6u, 0x2C026996u, 0x3702639Cu, 0x2D0FC33Cu, 0x3A0F817Eu, 0x0A0FFE80u, 0x070FEC80u, 0x3C0FCCF0u,
  0x280273CEu, 0x1E02718Eu, 0x250855AAu, 0x1C0817E8u, 0x290813C8u, 0x340FC936u, 0x2E0F9966u, 0x350F936Cu,
  0x380F9336u, 0x030FECC8u, 0x060FFEC8u, 0x000FCCCCu, 0x170F8CCEu, 0x15087310u, 0x100FF710u, 0x0D0FFF00u,
  0x0E0FFFF0u, 0x210FF0F0u, 0x3D020FCCu, 0x1D080FF0u, 0x30060272u, 0x1A026666u, 0x3F0FEE22u, 0x200FAAAAu,
  0x3E027744u, 0x33082720u, 0x2F060660u, 0x310204E4u, 0x22065A5Au, 0x32064E40u, 0x1F02399Cu, 0x2B023BDCu,
  0x230833CCu, 0x2A02324Cu, 0x1B02366Cu, 0x24023C3Cu, 0x270FA55Au, 0x3B0FE718u, 0x390F9CC6u, 0x260F9696u
LIST_END;

// ---- BC7's modes ----

// Columns of the specification's table of modes. Each has a hexadecimal digit per mode, with mode 0
// on the right.
#define SUBSETS 0x21112323u
#define CHOICE_BITS 0x60236664u // The bits of the partition, or of the rotation and index selection.
#define COLOUR_BITS 0x57757564u
#define ALPHA_BITS 0x57860000u
#define PARITY_BITS 0x22002012u // For each subset.
#define INDEX_BITS 0x24222233u
#define SECOND_INDEX_BITS 0x00230000u

// Digit number `mode` of a column, for an int that all blocks share or for a Whole.
#define COLUMN_OF(column, mode) (((column) >> ((mode) << 2)) & 15u)

// ---- BC6H's modes ----

// A block has two endpoints for each subset. The first is the *base*, and most modes store the others as *deltas*
// from it. Each field has a fixed place, except for a few *stray* bits of the last two endpoints.
#define BC6H_MODES 14
#define BC6H_SPLIT_MODES 10 // These come first, and have two subsets. Each group runs from coarse to fine.
#define BC6H_STRAYS 12

// A row has the mode's number, the bits of the base, and the bits of a delta in red, green and blue. Then comes the
// place of each stray bit, or 0 if the mode lacks that bit.
LIST_OF(int, bc6h_modes)
  30,  6,  6,  6,  6,   24, 21, 11, 31, 14, 22, 12, 13, 23, 32, 34, 33,
   1,  7,  6,  6,  6,   24,  2,  3,  4, 14, 22, 12, 13, 23, 32, 34, 33,
  18,  8,  6,  5,  5,   24,  0, 13,  0, 14,  0, 50, 60, 23, 33, 34,  0,
  22,  8,  5,  6,  5,   24, 23, 40, 33, 14,  0, 13, 60, 70, 76, 34,  0,
  26,  8,  5,  5,  6,   24,  0, 40,  0, 14, 23, 50, 13, 70, 76, 34, 33,
  14,  9,  5,  5,  5,   24,  0, 40,  0, 14,  0, 50, 60, 70, 76, 34,  0,
   0, 10,  5,  5,  5,    2,  0, 40,  0,  3,  0, 50, 60, 70, 76,  4,  0,
   2, 11,  5,  4,  4,    0,  0,  0,  0,  0,  0, 50, 60, 70, 76,  0,  0,
   6, 11,  4,  5,  4,   75,  0, 40,  0,  0,  0, 69, 60, 70, 76,  0,  0,
  10, 11,  4,  4,  5,    0,  0,  0,  0, 40,  0, 50, 69, 70, 76, 75,  0,
   3, 10, 10, 10, 10,    0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
   7, 11,  9,  9,  9,    0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
  11, 12,  8,  8,  8,    0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
  15, 16,  4,  4,  4,    0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0
LIST_END;

#define BC6H_COLUMN(mode, column) bc6h_modes[(5 + BC6H_STRAYS) * (mode) + (column)]
#define BC6H_NUMBER(mode) BC6H_COLUMN(mode, 0)
#define BC6H_PRECISION(mode) BC6H_COLUMN(mode, 1)
#define BC6H_DELTA_BITS(mode, channel) BC6H_COLUMN(mode, 2 + (channel))
#define BC6H_HAS_DELTAS(mode) (BC6H_DELTA_BITS(mode, 0) < BC6H_PRECISION(mode))

// The strays are bits 4 and 5 of the third endpoint's green, of the fourth's green and of the third's blue; and then
// bits 0 to 5 of the fourth's blue.
#define BC6H_STRAY_AT(mode, stray) BC6H_COLUMN(mode, 5 + (stray))
#define BC6H_STRAY_END(stray) ((stray) < 6 ? 2 + (stray) / 2 % 2 : 3)
#define BC6H_STRAY_CHANNEL(stray) ((stray) < 4 ? 1 : 2)
#define BC6H_STRAY_BIT(stray) ((stray) < 6 ? 4 + (stray) % 2 : (stray) - 6)

// The places of the base's low ten bits, and of each higher bit.
#define BC6H_BASE_AT(channel) (5 + 10 * (channel))
#define BC6H_HIGH_BIT_AT(mode, channel, bit) (10 * (channel) + ((mode) < BC6H_SPLIT_MODES ? 35 + BC6H_DELTA_BITS(mode, channel) : 54 - (bit)))

// The place of a channel of endpoint 1, 2 or 3, and how many of its `bits` lie there.
#define BC6H_DELTA_AT(end, channel) ((end) == 1 ? 35 + 10 * (channel) : (channel) == 0 ? 53 + 6 * (end) : 1 + 20 * (channel) + 10 * (end))
#define BC6H_JOINED_BITS(end, channel, bits) ((end) == 1 || (channel) == 0 ? (bits) : (end) + (channel) < 5 ? 4 : 0)

#define BC6H_INDICES_AT 65   // With one subset.
#define BC6H_PARTITION_AT 77 // With two. The indices follow its five bits.

#endif
