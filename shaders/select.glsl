// Lets only some pixels through, to be counted or to mark the depth buffer.

STRUCT(Select) {
  int channels; // Pick pixels where that many channels of two sources differ; if 0, pick a mask's.
};

KERNEL(select, Select) {
  vec4 first = texelFetch(sources[0], ivec2(x, y), 0);
  bool picked = p.channels == 0 && first.r >= 0.5;
  for (int i = 0; i < p.channels; i++)
    if (floatBitsToUint(first[i]) != floatBitsToUint(texelFetch(sources[1], ivec2(x, y), 0)[i]))
      picked = true;
#ifndef COMPUTE
  if (!picked)
    discard;
#endif
  return 0.0;
}
