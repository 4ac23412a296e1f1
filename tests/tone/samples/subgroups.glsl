// The subgroups of a driver that reports 32 threads and runs REAL_SIZE, in shared memory. All 256 threads of
// the work group must make each call together.
#undef gl_SubgroupID // NVIDIA has these as macros.
#undef gl_SubgroupInvocationID
#define gl_SubgroupID (gl_LocalInvocationIndex / REAL_SIZE)
#define gl_SubgroupInvocationID (gl_LocalInvocationIndex % REAL_SIZE)

shared uint offered[256];

uint subgroupShuffle(uint value, uint lane) {
  barrier();
  offered[gl_LocalInvocationIndex] = value;
  barrier();
  return offered[gl_SubgroupID * REAL_SIZE + lane % REAL_SIZE];
}

uvec4 subgroupBallot(bool vote) {
  subgroupShuffle(uint(vote), 0u);
  uvec4 ballot = uvec4(0u);
  for (uint lane = 0u; lane < REAL_SIZE; lane++)
    ballot[lane / 32u] |= offered[gl_SubgroupID * REAL_SIZE + lane] << lane % 32u;
  return ballot;
}
