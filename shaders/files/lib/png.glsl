// How a PNG's strips are cut into pieces, and how png_deflate.comp hands them to the CPU.
#ifndef PNG_GLSL
#define PNG_GLSL

// A strip's filtered bytes are deflated in equal pieces of at most this size. Each becomes a chunk,
// and some readers refuse large ones.
#define MOST_PIECE_BYTES 294912u

FORMULA uint piece_count(uint strip_bytes) {
  return (strip_bytes + MOST_PIECE_BYTES - 1u) / MOST_PIECE_BYTES;
}

// That of the last piece may be less.
FORMULA uint piece_bytes(uint strip_bytes) {
  return ((strip_bytes - 1u) / piece_count(strip_bytes) / 16u + 1u) * 16u;
}

// png_deflate.comp leaves this before each piece, and room for piece_bytes after it.
STRUCT(PieceHeader) {
  uint deflated_bytes; // 0 where it has left the filtered bytes, for the CPU to deflate.
  uint checksum;       // The Adler-32 of the filtered bytes.
};
#define PIECE_HEADER_BYTES 8u

// What a row adds to the room for its strip's pieces.
FORMULA uint coded_row_bytes(uint row_bytes) {
  return (row_bytes / 16u + 1u) * 16u + (16u + PIECE_HEADER_BYTES) * piece_count(row_bytes + 1u);
}

// The device filters a piece in parts. Its scratch memory ends with two sums for each.
#define PART_BYTES 8192u
#define PIECE_PARTS (MOST_PIECE_BYTES / PART_BYTES)
#define PIECE_SCRATCH_BYTES (MOST_PIECE_BYTES + 8u * PIECE_PARTS)

#define STAGING_THREADS 256

// Rows of a tile, and where they go in a buffer. Here and below, places are in bytes.
STRUCT(Staging) {
  int offset, stride;
  int first_row, width;
  int sample_bytes;
  int blank; // 1 for zeros, in place of what the tile holds.
};

STRUCT(PngFile) {
  int first_sample; // Of the band's row that comes first in the file.
  int stride;       // To the next; negative when flipped.
  uint row_bytes, pixel_bytes;
  uint depth;
  uint first_header; // In the result.
  uint first_piece;  // Among those of a strip of all the files.
  uint unused;
};

// A band of some files. One dispatch takes them all, since one file has too few pieces to fill a GPU.
#define MOST_PNG_FILES 7
STRUCT(Png) {
  uint rows, strip_rows;
  uint pieces; // In a whole strip of all the files.
  int file_count;
  PngFile files[MOST_PNG_FILES];
};

#endif
