// src/device/gl/pace.c may run a dispatch in portions. These give each thread its place in the whole.
uniform ivec2 gn_first_group;

uvec3 gn_group() {
  return gl_WorkGroupID + uvec3(gn_first_group, 0);
}

#define gl_WorkGroupID gn_group()
#define gl_GlobalInvocationID (gn_group() * gl_WorkGroupSize + gl_LocalInvocationID)
