// This follows a user's shader, and calls it.
#undef main

#ifdef GN_FRAGMENT
layout(location = 0) out vec4 gn_colour;
#ifdef GN_LOOP_BUDGET
layout(location = 1) out vec4 gn_alarm;
#endif

void main() {
#if defined(GN_NATIVE)
  gn_colour = kernel(ivec2(floor(gn_place().xy)));
#elif defined(GN_SHADERTOY)
  vec4 gn_pixel = vec4(0.0, 0.0, 0.0, 1.0);
  mainImage(gn_pixel, gn_place().xy);
  gn_colour = gn_pixel;
#else
  gn_result[0] = vec4(0.0);
  gn_main();
  gn_colour = GN_OUTPUT;
#endif
#ifdef GN_LOOP_BUDGET
  gn_alarm = vec4(gn_budget_is_spent());
#endif
}
#else
layout(binding = 0) writeonly uniform image2D gn_target;
layout(binding = 1) writeonly uniform image2D gn_alarm;
uniform sampler2D gn_mask;

void main() {
#ifdef GN_FEEDBACK
  gn_share_near();
#endif
  ivec2 gn_pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(gn_pixel, gn_extent)))
    return;
#ifdef GN_MASKED
  if (!(texelFetch(gn_mask, gn_pixel, 0).r >= 0.5))
    return;
#endif
  imageStore(gn_target, gn_pixel, kernel(gn_pixel + gn_origin));
#ifdef GN_LOOP_BUDGET
  if (gn_budget_is_spent())
    imageStore(gn_alarm, ivec2(0), vec4(1.0));
#endif
}
#endif
