// What the two kernels of the PNG encoder share. The work groups' rows are the band's strips.
#include "lib/bytes.glsl"
#include "lib/png.glsl"

#define ADLER_MODULUS 65521u

PARAMS(Png)

struct Piece {
  uint first_row;   // Of its strip, within the band.
  uint start, size; // Within the strip's filtered bytes. The last strip may have fewer pieces, and then the size is 0.
  uint room;        // For what it becomes.
  uint filtered;    // Its first word of the scratch memory.
};

Piece find_piece(uint index) {
  Piece piece;
  piece.first_row = gl_WorkGroupID.y * p.strip_rows;
  uint strip_bytes = min(p.strip_rows, p.rows - piece.first_row) * (p.row_bytes + 1u);
  piece.room = piece_bytes(strip_bytes);
  piece.start = min(index * piece.room, strip_bytes);
  piece.size = min(piece.room, strip_bytes - piece.start);
  piece.filtered = (gl_WorkGroupID.y * p.pieces + index) * (PIECE_SCRATCH_BYTES / 4u);
  return piece;
}

// Where the two sums of a part's Adler-32 lie.
uint part_sums(Piece piece, uint part) {
  return piece.filtered + MOST_PIECE_BYTES / 4u + 2u * part;
}
