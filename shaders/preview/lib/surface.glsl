// Reads a physically based material from the textures of preview_maps.glsl.

#define COLOURS sources[0]
#define NORMALS sources[1]
#define ORM sources[2]

const vec4 NO_GLOW = vec4(0.0, 0.0, 0.0, 1.0);

vec4 glow_at(vec2 place, float level) {
#ifdef HAS_GLOW
  return textureLod(sources[4], place, level);
#else
  return NO_GLOW;
#endif
}

const float LEAST_ALPHA = 0.008; // A mirror's highlight is then about as wide as the sun.

// The ground's tangent frame. Its columns point across, down and out of the picture.
const mat3 LEVEL_FRAME = mat3(1, 0, 0, 0, 0, 1, 0, 1, 0);

// The average of diverging normals is short. The lost length is turned into roughness, so that
// distant bumps do not sparkle: Toksvig, "Mipmapping Normal Maps" (2005).
Surface surface_at(vec2 at, mat3 frame, float width) {
  vec2 place = texture_place(at);
  float level = detail_level(width);
  vec3 normal = textureLod(NORMALS, place, level).xyz, orm = textureLod(ORM, place, level).rgb;
  normal.xy *= 1.0 - 2.0 * mirroring_at(at);
  float agreement = min(length(normal), 1.0), alpha = orm.g * orm.g;
  alpha = clamp(sqrt(alpha * alpha + 2.0 * (1.0 - agreement) / agreement), LEAST_ALPHA, 1.0);
  return Surface(textureLod(COLOURS, place, level).rgb, normalize(frame * normal), orm.r, alpha, orm.b, glow_at(place, level));
}

// The material's average, from its last mipmap.
Surface mean_surface() {
  vec3 orm = textureLod(ORM, vec2(0.5), 32.0).rgb;
  return Surface(textureLod(COLOURS, vec2(0.5), 32.0).rgb, UP, orm.r, orm.g * orm.g, orm.b, glow_at(vec2(0.5), 32.0));
}
