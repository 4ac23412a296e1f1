// The GPU version of src/codec/png_filter.c. Each work group filters one part of a piece, and sums
// its bytes for the checksum.
#include "files/lib/piece.glsl"

#define THREADS 256u

layout(local_size_x = THREADS) in;

layout(std430, binding = 0) writeonly buffer Filtered { uint filtered[]; };
layout(std430, binding = 1) readonly buffer Samples { uint samples[]; };

shared uint byte_sum, weighted_sum;

// Reads a word, with 16-bit samples in PNG's big-endian order. The result for a negative index is
// never used.
uint sample_word(Piece piece, int index) {
  uint word = samples[max(index, 0)];
  return piece.file.depth == 16u ? (word & 0x00FF00FFu) << 8 | word >> 8 & 0x00FF00FFu : word;
}

uint samples_at(Piece piece, int at) {
  return join_bytes(sample_word(piece, at >> 2), sample_word(piece, (at >> 2) + 1), uint(at & 3));
}

ivec4 split_bytes(uint word) {
  return ivec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u);
}

// The Paeth predictor: whichever neighbour is nearest to left + above - corner.
int paeth(int left, int above, int corner) {
  int low = min(left, above), high = max(left, above), pivot = 3 * corner - left - above;
  return pivot <= low ? high : pivot >= high ? low : corner;
}

// Returns four bytes of a filtered row, where column -1 is the filter's type. A strip's first row
// uses the Sub filter, which equals Paeth with zeros above.
uint filter_bytes(Piece piece, uint row, int column) {
  int at = piece.file.first_sample + int(piece.first_row + row) * piece.file.stride + column, back = int(piece.file.pixel_bytes);
  int above_at = row > 0u ? at - piece.file.stride : at;
  uint has_left = ~byte_mask(back - column), has_above = row > 0u ? ~0u : 0u;
  ivec4 own = split_bytes(samples_at(piece, at)), left = split_bytes(samples_at(piece, at - back) & has_left);
  ivec4 above = split_bytes(samples_at(piece, above_at) & has_above);
  ivec4 corner = split_bytes(samples_at(piece, above_at - back) & has_left & has_above);
  uint word = 0u;
  for (int i = 0; i < 4; i++)
    word |= uint(own[i] - paeth(left[i], above[i], corner[i]) & 255) << (8 * i);
  return column < 0 ? word & ~255u | (row > 0u ? 4u : 1u) : word;
}

void main() {
  Piece piece = find_piece(gl_WorkGroupID.x / PIECE_PARTS);
  uint part = gl_WorkGroupID.x % PIECE_PARTS, end = min(piece.size, (part + 1u) * PART_BYTES);
  uint thread = gl_LocalInvocationID.x, line = piece.file.row_bytes + 1u, sum = 0u, weighted = 0u;
  if (thread == 0u)
    byte_sum = weighted_sum = 0u;
  barrier();
  uint first = part * PART_BYTES + 4u * thread;
  uint row = (piece.start + first) / line, column = (piece.start + first) % line;
  uint row_step = 4u * THREADS / line, column_step = 4u * THREADS % line;
  for (uint at = first; at < end; at += 4u * THREADS) {
    uint word = filter_bytes(piece, row, int(column) - 1), left_in_row = line - column;
    if (left_in_row < min(4u, piece.size - at))
      word = word & byte_mask(int(left_in_row)) | filter_bytes(piece, row + 1u, -1) << (8u * left_in_row);
    word &= byte_mask(int(piece.size - at));
    filtered[piece.filtered + at / 4u] = word;

    // Adler-32's second sum weights each byte by the number of bytes from it to the end.
    uvec4 bytes = uvec4(split_bytes(word));
    uint total = bytes.x + bytes.y + bytes.z + bytes.w;
    sum += total;
    weighted = (weighted + (piece.size - at) * total - bytes.y - 2u * bytes.z - 3u * bytes.w) % ADLER_MODULUS;

    column += column_step;
    row += row_step + (column >= line ? 1u : 0u);
    column -= column >= line ? line : 0u;
  }
  atomicAdd(byte_sum, sum);
  atomicAdd(weighted_sum, weighted);
  barrier();
  if (thread < 2u)
    filtered[part_sums(piece, part) + thread] = thread == 0u ? byte_sum : weighted_sum;
}
