out vec4 celadon_output;

#if defined(CELADON_COVERAGE)
uniform float celadon_id;
// Surfaces fainter than this cast no shadow.
uniform float celadon_faintest;

vec4 celadon_finish(Surface s, vec4 color) {
  if (CELADON_USES_ALPHA && color.a < celadon_faintest) discard;
  return vec4(celadon_id, s.depth, celadon_id, celadon_id);
}

#elif defined(CELADON_GEOMETRY)
uniform float celadon_materialId;
uniform float celadon_inkWeight;
uniform bool celadon_inkInside;

// Depth, the normal on an octahedron, and the role with the main light's share. scene-geometry.glsl reads it.
vec4 celadon_finish(Surface s, vec4 color) {
  Light sun = mainLight(s);
  float lit = 0.5 + 0.5 * dot(s.normal, sun.direction);
  lit = mix(min(lit, 0.3), lit, sun.shadow);
  vec3 n = s.geometricNormal / dot(abs(s.geometricNormal), vec3(1.0));
  vec2 folded = n.z < 0.0 ? (1.0 - abs(n.yx)) * (step(0.0, n.xy) * 2.0 - 1.0) : n.xy;
  #ifdef CELADON_IS_FOREGROUND
  float layer = 4.0;
  #else
  float layer = 2.0;
  #endif
  float weight = celadon_inkWeight;
  #ifdef CELADON_inkMap
  weight *= celadon_read(celadon_inkMap, celadon_inkMapUv, celadon_inkMapChannel).r;
  #endif
  float ink = 2.0 * round(64.0 * (clamp(weight, 0.0, 2.0) - 1.0)) + float(!celadon_inkInside);
  return vec4(s.depth, folded + 4.0 * vec2(celadon_materialId, ink), layer + clamp(lit, 0.0, 1.0));
}

#elif defined(CELADON_INSPECT)
uniform bool celadon_rawValues;

vec4 celadon_finish(Surface s, vec4 color) {
  Light sun = mainLight(s);
  celadon_publish(-1, s.position);
  celadon_publish(-2, s.normal);
  celadon_publish(-3, dot(s.normal, sun.direction));
  celadon_publish(-4, sun.shadow);
  celadon_publish(-5, s.uv);
  celadon_publish(-6, color);
  vec4 value = celadon_published;
  if (celadon_rawValues) return value;

  if (value.x == CELADON_ABSENT) {
    float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (12.0 * celadon_pixelRatio)));
    return vec4(vec3(0.03 + 0.02 * stripe), 1.0);
  }
  if (value.y != CELADON_ABSENT) return vec4(max(value.rgb, 0.0), 1.0);
  // The signed gradient, such that the screen's value is the number.
  vec3 shown = clamp(vec3(-value.x, 0.0, value.x), 0.0, 1.0);
  return vec4(mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), step(0.04045, shown)), 1.0);
}

#else
vec4 celadon_finish(Surface s, vec4 color) { return CELADON_BLEND(color); }
#endif

#ifdef CELADON_EDGE
vec4 celadon_edge_samples(vec4 color, float cover) { return vec4(color.rgb, cover); }
vec4 celadon_edge_clear(vec4 color, float cover) { return color * cover; }
vec4 celadon_edge_white(vec4 color, float cover) { return mix(vec4(1.0), color, cover); }
#endif

Surface celadon_surfaceInWorld() {
  Surface s = celadon_surface();
  celadon_ownPoint = s.position;
  s.position = celadon_givenPoint = s.position + celadon_origin;
  return s;
}

void main() {
#ifdef CELADON_READS_HEAD
  celadon_findHead();
#endif
#ifdef CELADON_MOVES_UV
  celadon_movedUv = celadon_uvs.xy;
  celadon_movedUv = celadon_moveUv(celadon_surfaceInWorld());
  Surface celadon_s = celadon_surfaceInWorld();
  celadon_s.uv = celadon_movedUv;
#else
  Surface celadon_s = celadon_surfaceInWorld();
#endif
#ifdef CELADON_CUTOUT
  #ifdef CELADON_EDGE
  float celadon_covered = celadon_cover(celadon_s.alpha);
  bool celadon_isHole = celadon_covered <= 0.0;
  #else
  bool celadon_isHole = celadon_s.alpha < celadon_alphaCutoff;
  #endif
  celadon_s.alpha = 1.0;
#endif
#ifdef CELADON_LAMP_SHADOWS
  celadon_lookUpLampShadows(celadon_s);
#endif
#ifdef CELADON_VEIL
  celadon_findVeils(celadon_s);
#endif
#ifdef CELADON_ENTRY
  vec4 celadon_color = CELADON_ENTRY(celadon_s);
#else
  vec4 celadon_color = vec4(celadon_s.alpha);
#endif
#ifdef CELADON_VEIL
  celadon_color.rgb = CELADON_VEIL(celadon_color.rgb);
#endif
  celadon_output = celadon_finish(celadon_s, celadon_color);
#ifdef CELADON_EDGE
  celadon_output = CELADON_EDGE(celadon_output, celadon_covered);
#endif
#ifdef CELADON_CUTOUT
  // Last, so that the neighbours of a hole still have their derivatives.
  if (celadon_isHole) discard;
#endif
}
