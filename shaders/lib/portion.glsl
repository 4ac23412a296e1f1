// src/device/gl/pace.c may split a dispatch into portions. These macros give each thread the IDs that it
// would have had in the whole dispatch.
uniform ivec2 gn_first_group;

uvec3 gn_group() {
  return gl_WorkGroupID + uvec3(gn_first_group, 0);
}

#define gl_WorkGroupID gn_group()
#define gl_GlobalInvocationID (gn_group() * gl_WorkGroupSize + gl_LocalInvocationID)
