// Sorts a block by its digit in shared memory, then writes each digit's keys out as one run.
//
// In each round, a team of 32 threads ranks 32 keys by finding which of them share a digit (Ashkiani and
// others, "GPU multisplit", 2016). Where subgroups have 32 threads, a team is a subgroup and uses ballots.
// Otherwise it sets bit masks in shared memory.
// Variants: TARGET=FLOAT | PAYLOADS
#include "tone/lib/sort.glsl"

#define TEAM 32u
#define TEAMS (THREADS / TEAM)

shared uint team_counts[TEAMS * THREADS];
shared uint staged[BLOCK]; // It first holds the bit masks.
shared uint destinations[THREADS];

// Both join_peers functions return a mask of the team's lanes that have the same digit, and count that digit's
// earlier keys.
uint join_peers_in_memory(uint slot, uint lane, out uint earlier) {
  atomicOr(staged[slot], 1u << lane);
  barrier();
  uint peers = staged[slot];
  earlier = team_counts[slot];
  barrier();
  if (lane == uint(findLSB(peers))) {
    team_counts[slot] = earlier + uint(bitCount(peers));
    staged[slot] = 0u;
  }
  barrier();
  return peers;
}

#ifdef SUBGROUPS
shared bool has_other_size;

// A driver may report subgroups of 32 and run another size, as Intel's does, so this counts their threads.
bool subgroups_are_teams() {
  if (gl_LocalInvocationID.x == 0u)
    has_other_size = false;
  barrier();
  if (subgroupBallot(true) != uvec4(~0u, 0u, 0u, 0u))
    has_other_size = true;
  barrier();
  return !has_other_size;
}

#define THREAD_IN_SUBGROUPS (gl_SubgroupID * TEAM + gl_SubgroupInvocationID)

// It avoids subgroupBarrier, which on NVIDIA costs more than a barrier for the whole work group.
uint join_peers_by_ballot(uint slot, uint lane, out uint earlier) {
  uint peers = ~0u;
  for (uint bit = 1u; bit < 256u; bit *= 2u) {
    bool set = (slot & bit) != 0u;
    peers &= subgroupBallot(set).x ^ (set ? 0u : ~0u);
  }
  uint leader = uint(findLSB(peers)), count = 0u;
  if (lane == leader)
    count = atomicAdd(team_counts[slot], uint(bitCount(peers)));
  earlier = subgroupShuffle(count, leader);
  return peers;
}
#else
#define subgroups_are_teams() false
#define THREAD_IN_SUBGROUPS 0u
#define join_peers_by_ballot join_peers_in_memory
#endif

void main() {
  bool uses_ballots = subgroups_are_teams();
  uint thread = gl_LocalInvocationID.x, member = uses_ballots ? THREAD_IN_SUBGROUPS : thread;
  uint lane = member % TEAM, team = member / TEAM;
  uint start = gl_WorkGroupID.x * BLOCK, first = start + team * (TEAM * ROUNDS) + lane;
  for (uint i = 0u; i < TEAMS; i++)
    team_counts[i * THREADS + thread] = staged[i * THREADS + thread] = 0u;
  // The padding after the last key sorts last, so it never displaces a real key.
  uint own[ROUNDS], places[ROUNDS];
  for (uint i = 0u; i < ROUNDS; i++)
    own[i] = first + i * TEAM < p.count ? keys[first + i * TEAM] : ~0u;
  barrier();

  for (uint i = 0u; i < ROUNDS; i++) {
    uint slot = team * THREADS + digit_of(own[i]), earlier, peers;
    if (uses_ballots)
      peers = join_peers_by_ballot(slot, lane, earlier);
    else
      peers = join_peers_in_memory(slot, lane, earlier);
    places[i] = earlier + uint(bitCount(peers & ((1u << lane) - 1u)));
  }
  barrier();

  // In this part, each thread handles one value of the digit.
  uint total = 0u;
  for (uint i = 0u; i < TEAMS; i++)
    total += team_counts[i * THREADS + thread];
  uint place = sum_before(total);
  destinations[thread] = sum_before(counts[THREADS * p.blocks + thread]) + counts[thread * p.blocks + gl_WorkGroupID.x] - place;
  for (uint i = 0u; i < TEAMS; i++) {
    uint count = team_counts[i * THREADS + thread];
    team_counts[i * THREADS + thread] = place;
    place += count;
  }
  barrier();

  for (uint i = 0u; i < ROUNDS; i++) {
    places[i] += team_counts[team * THREADS + digit_of(own[i])];
    staged[places[i]] = own[i];
  }
  barrier();
  for (uint i = 0u; i < ROUNDS; i++) {
    uint at = i * THREADS + thread, key = staged[at];
    own[i] = destinations[digit_of(key)] + at;
    if (start + at < p.count)
      next_keys[own[i]] = key;
  }
#ifdef PAYLOADS
  barrier();
  for (uint i = 0u; i < ROUNDS; i++)
    staged[places[i]] = payloads[min(first + i * TEAM, p.count - 1u)];
  barrier();
  for (uint i = 0u; i < ROUNDS; i++)
    if (start + i * THREADS + thread < p.count)
      next_payloads[own[i]] = staged[i * THREADS + thread];
#endif
}
