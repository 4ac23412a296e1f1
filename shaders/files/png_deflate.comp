// Deflates a band of a PNG, and gives the same bytes as src/codec/. Each work group compresses one
// filtered piece into mapped memory, so only compressed data crosses the bus.
#include "files/lib/piece.glsl"

#define THREADS 1024u

layout(local_size_x = THREADS) in;

layout(std430, binding = 0) writeonly buffer Coded { uint coded[]; };
// These two are views of the same buffer.
layout(std430, binding = 1) readonly buffer Filtered { uint filtered[]; };
layout(std430, binding = 2) readonly buffer FilteredVectors { uvec4 filtered_vectors[]; };

#include "files/lib/literals.glsl"

uint find_checksum(Piece piece) {
  uint sum = 1u, weighted = piece.size;
  for (uint part = 0u; part < PIECE_PARTS; part++) {
    sum += filtered[part_sums(piece, part)];
    weighted += filtered[part_sums(piece, part) + 1u];
  }
  return weighted % ADLER_MODULUS << 16 | sum % ADLER_MODULUS;
}

void main() {
  Piece piece = find_piece(gl_WorkGroupID.x);
  if (piece.size == 0u)
    return;
  uint header = (piece.file.first_header + piece.first_row * coded_row_bytes(piece.file.row_bytes) +
                 piece.index * (PIECE_HEADER_BYTES + piece.room)) / 4u;
  uint body = header + PIECE_HEADER_BYTES / 4u, deflated_bytes = 0u;
  if (piece.size >= uint(LEAST_LITERAL_BYTES)) {
    fit_literals(piece);
    if (literals_suffice(piece))
      deflated_bytes = deflate_literals(piece, body);
  }
  for (uint i = gl_LocalInvocationID.x; deflated_bytes == 0u && 4u * i < piece.size; i += THREADS)
    coded[body + i] = filtered[piece.filtered + i];
  if (gl_LocalInvocationID.x == 0u) {
    coded[header] = deflated_bytes;
    coded[header + 1u] = find_checksum(piece);
  }
}
