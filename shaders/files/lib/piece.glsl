// Code shared by the PNG encoder's two kernels. gl_WorkGroupID.y is the strip's number within the
// band.
#include "files/lib/bytes.glsl"
#include "files/lib/png.glsl"

#define ADLER_MODULUS 65521u

PARAMS(Png)

struct Piece {
  PngFile file;
  uint index;       // Within its strip.
  uint first_row;   // The strip's first row, within the band.
  uint start, size; // Within the strip's filtered bytes. The size is 0 where the last strip has fewer pieces.
  uint room;        // The bytes reserved for its output.
  uint filtered;    // The index of its first word in the scratch buffer.
};

// `number` counts the pieces of all the files.
Piece find_piece(uint number) {
  int file = 0;
  while (file + 1 < p.file_count && p.files[file + 1].first_piece <= number)
    file++;
  Piece piece;
  piece.file = p.files[file];
  piece.index = number - piece.file.first_piece;
  piece.first_row = gl_WorkGroupID.y * p.strip_rows;
  uint strip_bytes = min(p.strip_rows, p.rows - piece.first_row) * (piece.file.row_bytes + 1u);
  piece.room = piece_bytes(strip_bytes);
  piece.start = min(piece.index * piece.room, strip_bytes);
  piece.size = min(piece.room, strip_bytes - piece.start);
  piece.filtered = (gl_WorkGroupID.y * p.pieces + number) * (PIECE_SCRATCH_BYTES / 4u);
  return piece;
}

// Returns the index of a part's two Adler-32 sums in the scratch buffer.
uint part_sums(Piece piece, uint part) {
  return piece.filtered + MOST_PIECE_BYTES / 4u + 2u * part;
}
