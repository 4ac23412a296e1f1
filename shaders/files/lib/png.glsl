// How a PNG's strips are cut into pieces, and how png_deflate.comp hands them to the CPU.
#ifndef PNG_GLSL
#define PNG_GLSL

// A strip's filtered bytes are deflated in equal pieces of at most this size. Each becomes a chunk,
// and some readers refuse large ones.
#define MOST_PIECE_BYTES 294912u

FORMULA uint piece_count(uint strip_bytes) {
  return (strip_bytes + MOST_PIECE_BYTES - 1u) / MOST_PIECE_BYTES;
}

// The size of each piece. The last piece of a strip may be smaller.
FORMULA uint piece_bytes(uint strip_bytes) {
  return ((strip_bytes - 1u) / piece_count(strip_bytes) / 16u + 1u) * 16u;
}

// png_deflate.comp writes this header before each piece. piece_bytes are reserved after it.
STRUCT(PieceHeader) {
  uint deflated_bytes; // 0 if the piece holds filtered bytes, which the CPU must still deflate.
  uint checksum;       // The Adler-32 of the filtered bytes.
};
#define PIECE_HEADER_BYTES 8u

// The output space to reserve for each row of a strip.
FORMULA uint coded_row_bytes(uint row_bytes) {
  return (row_bytes / 16u + 1u) * 16u + (16u + PIECE_HEADER_BYTES) * piece_count(row_bytes + 1u);
}

// The GPU filters a piece in parts. The piece's scratch space ends with two checksum terms for each
// part.
#define PART_BYTES 8192u
#define PIECE_PARTS (MOST_PIECE_BYTES / PART_BYTES)
#define PIECE_SCRATCH_BYTES (MOST_PIECE_BYTES + 8u * PIECE_PARTS)

#define STAGING_THREADS 256

// Some rows of a tile, and where to copy them in a buffer. Offsets here and below are in bytes.
STRUCT(Staging) {
  int offset, stride;
  int first_row, width;
  int sample_bytes;
  int blank; // If set, write zeros instead of the tile's samples.
};

STRUCT(PngFile) {
  int first_sample; // The offset of the band's row that comes first in the file.
  int stride;       // From one row to the next; negative when flipped.
  uint row_bytes, pixel_bytes;
  uint depth;
  uint first_header; // The offset of the first PieceHeader in the output.
  uint first_piece;  // Its first piece's number, counting one strip of every file.
  uint unused;
};

// One band of several files. They share a dispatch, because one file has too few pieces to fill a
// GPU.
#define MOST_PNG_FILES 7
STRUCT(Png) {
  uint rows, strip_rows;
  uint pieces; // The pieces of one full strip, summed over the files.
  int file_count;
  PngFile files[MOST_PNG_FILES];
};

#endif
