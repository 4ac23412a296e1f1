// A ray tracer with physically based shading. Each scene defines nearest_surface and hit_at.
#define SUN (p.sun.xyz)

#include "preview/lib/common.glsl"
#include "preview/lib/camera.glsl"
#include "preview/lib/brdf.glsl"
#include "preview/lib/surface.glsl"
#include "preview/lib/lights.glsl"

#define REFLECTANCE sources[3] // From preview_reflectance.glsl.

// A cone, which starts `width` wide and grows by `spread`. Textures are blurred further by `blur`.
struct Ray {
  vec3 from, along;
  float width, spread, blur;
};

struct Hit {
  Surface surface;
  vec3 outward;     // The normal before any map.
  float sun, sky;   // The visible shares of the sun and the sky.
  float divergence; // The factor by which curvature widens a reflected ray's spread.
  bool is_ground;   // Nothing but the sky lies behind it.
};

// The distance to the nearest surface; at least horizon() if there is none.
float nearest_surface(Ray ray, out int object);

Hit hit_at(Ray ray, float travelled, int object);

// Scenes fade into the sky towards this distance.
float horizon() {
  return 16.0 + 4.0 * length(p.eye.xyz - p.target.xyz);
}

// The width of the ray's footprint on a surface: the geometric mean of the ellipse's axes.
float footprint(Ray ray, float travelled, vec3 outward) {
  return (ray.width + (ray.spread + ray.blur) * travelled) * inversesqrt(max(-dot(ray.along, outward), 0.02));
}

// A normal map can tilt a visible surface away from the viewer. This tilts the normal back.
vec3 facing_viewer(vec3 normal, vec3 to_viewer) {
  return normalize(normal + to_viewer * max(0.02 - dot(normal, to_viewer), 0.0));
}

// The shares of ambient light that the two lobes reflect. Light that scatters several times among
// the microfacets is restored, as in Turquin, "Practical multiple scattering compensation for
// microfacet models" (2019).
void ambient_shares(Surface surface, vec3 to_viewer, out vec3 diffuse, out vec3 specular) {
  vec2 table = textureLod(REFLECTANCE, vec2(dot(surface.normal, to_viewer), sqrt(surface.alpha)), 0.0).rg;
  float lost = 1.0 / (table.r + table.g) - 1.0;
  float coat = (DIELECTRIC_F0 * table.r + table.g) * (1.0 + DIELECTRIC_F0 * lost);
  vec3 metal = (surface.albedo * table.r + table.g) * (1.0 + surface.albedo * lost);
  diffuse = surface.occlusion * (1.0 - surface.metal) * (1.0 - coat) * surface.albedo;
  specular = surface.occlusion * mix(vec3(coat), metal, surface.metal);
}

// The share of the specular lobe that is traced. One ray can represent a narrow lobe. Wider lobes,
// and lobes that point into the surface, use the blurred environment instead.
float traced_share(Hit hit, vec3 mirrored) {
  return (1.0 - smoothstep(0.015, 0.08, hit.surface.alpha)) * smoothstep(0.0, 0.02, dot(mirrored, hit.outward));
}

// The sun's disc, with its aureole.
vec3 sun_disc(vec3 along) {
  float angle = distance(along, SUN);
  return sunlight() * (10.0 * (1.0 - smoothstep(0.006, 0.01, angle)) + 0.5 * exp(-30.0 * angle));
}

const int MOST_LAYERS = 4; // That a ray passes through.

vec3 trace(vec3 from, vec3 along, float spread) {
  Ray ray = Ray(from, along, 0.0, spread, 0.0);
  vec3 light = vec3(0.0), carried = vec3(1.0);
  for (int bounce = 0, layer = 0; bounce <= p.bounces && max(carried.r, max(carried.g, carried.b)) > 1e-3;) {
    int object;
    float travelled = min(nearest_surface(ray, object), horizon());

    // The BRDF already accounts for the sun, so only camera rays see its disc.
    float faded = smoothstep(0.4 * horizon(), horizon(), travelled);
    if (faded > 0.0)
      light += carried * faded * (sky(ray.along, max(ray.blur, ray.spread)) + float(bounce == 0) * sun_disc(ray.along));
    if (travelled >= horizon())
      break;
    carried *= 1.0 - faded;

    vec3 clear = transmittance(ray.from, ray.along, travelled);
    light += carried * (1.0 - clear) * haze_light(ray.along);
    carried *= clear;

    Hit hit = hit_at(ray, travelled, object);
    hit.surface.normal = facing_viewer(hit.surface.normal, -ray.along);
    vec3 diffuse, specular, mirrored = reflect(ray.along, hit.surface.normal);
    ambient_shares(hit.surface, -ray.along, diffuse, specular);
    // The ray goes on through a surface that is not opaque, in place of following its reflection.
    float opacity = hit.surface.glow.a;
    bool passes = opacity < 0.99;
    float traced = bounce < p.bounces && !passes ? traced_share(hit, mirrored) : 0.0;
    float blur = max(lobe_blur(hit.surface.alpha), ray.blur);
    // A rough lobe leans from the mirror's direction towards the normal.
    vec3 lobe = normalize(mix(mirrored, hit.surface.normal, hit.surface.alpha));
    light += carried * opacity * (hit.surface.glow.rgb + hit.sun * sunlight() * reflected(hit.surface, SUN, -ray.along) +
                                  hit.sky * diffuse * environment_diffuse(hit.surface.normal) +
                                  hit.sky * specular * (1.0 - traced) * environment(lobe, blur));
    if (passes) {
      carried *= 1.0 - opacity;
      if (hit.is_ground || ++layer == MOST_LAYERS)
        return light + carried * sky(ray.along, max(ray.blur, ray.spread));
      ray.from += (travelled + 1e-3) * ray.along;
      ray.width += ray.spread * travelled;
      continue;
    }
    bounce++;
    carried *= specular * traced;
    ray = Ray(ray.from + travelled * ray.along + 1e-4 * hit.outward, mirrored, ray.width + ray.spread * travelled,
              ray.spread * hit.divergence, blur);
  }
  return light;
}

// Daylight uses the filmic curve, because land is dark, and the neutral curve would remove the grey
// from its shadows.
vec3 tone_map(vec3 light) {
  return p.lighting == LIGHTING_DAY ? filmic(light) : pbr_neutral(light);
}
