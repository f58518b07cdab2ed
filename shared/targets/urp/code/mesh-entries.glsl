bool celadon_hasHull() {
#ifdef CELADON_DEFINES_hull
  return true;
#else
  return false;
#endif
}

uniform float celadon_inkWeight;
uniform bool celadon_inkInside;

// The role and the ink, in the 127 negative levels of the normals' alpha, which URP's own shaders leave alone.
float celadon_mark() {
  float mark = 1.0 + 4.0 * round(14.0 * clamp(celadon_inkWeight, 0.0, 2.0)) + float(celadon_inkInside);
#ifdef FOREGROUND
  mark += 2.0;
#endif
  return -mark / 127.0;
}

// Where a vertex ends up.
vec3 celadon_place(vec3 position, vec3 normal, vec4 color, vec4 uvs, vec4 moreUvs, vec3 rest, vec3 outwards, bool isHull) {
#ifdef CELADON_READS_HEAD
  celadon_findHead();
#endif
  celadon_uvs = uvs;
  celadon_moreUvs = moreUvs;
  Vertex vertex = Vertex(position, normal, uvs.xy, color, rest);
#ifdef CELADON_DEFINES_displace
  vertex.position += displace(vertex);
#endif
#if defined(CELADON_DEFINES_hull) && defined(CELADON_PLAIN_HULL)
  if (isHull) return celadon_onPlainHull(vertex.position, normal, hull(vertex));
#elif defined(CELADON_DEFINES_hull)
  if (isHull) return celadon_onHull(vertex.position, outwards, hull(vertex));
#endif
  return vertex.position;
}

Surface celadon_surfaceAt(vec3 position, vec3 normal, vec4 tangent, vec4 color, vec4 uvs, vec4 moreUvs, vec3 rest, vec3 restNormal, mat3 axes) {
#ifdef CELADON_READS_HEAD
  celadon_findHead();
#endif
  celadon_position = position;
  celadon_normal = normal;
#ifdef CELADON_TANGENTS
  celadon_tangent = tangent;
#endif
  celadon_vertexColor = color;
  celadon_uvs = uvs;
  celadon_moreUvs = moreUvs;
  celadon_restPosition = rest;
  celadon_restNormal = restNormal;
  celadon_axes = axes;
#ifdef CELADON_DEFINES_celadon_moveUv
  celadon_uvs.xy = celadon_moveUv(celadon_surface());
#endif
  return celadon_surface();
}

// With `celadon_isSmooth`, a cutout's alpha is the share of the pixel that it covers.
vec4 celadon_color(Surface celadon_s, bool celadon_isHull, bool celadon_isSmooth) {
#ifdef CELADON_CUTOUT
  float celadon_covered = celadon_cover(celadon_s.alpha);
  bool celadon_isHole = celadon_isSmooth ? celadon_covered <= 0.0 : celadon_s.alpha < celadon_alphaCutoff;
  celadon_s.alpha = 1.0;
#endif
  vec4 celadon_shaded = vec4(0.0);
  if (!celadon_isHull) celadon_shaded = shade(celadon_s);
#ifdef CELADON_DEFINES_shadeHull
  else celadon_shaded = shadeHull(celadon_s);
#endif
#ifdef CELADON_CUTOUT
  // Last, so that the neighbours of a hole still have their derivatives.
  if (celadon_isHole) discard;
  if (celadon_isSmooth) return vec4(celadon_shaded.rgb, celadon_covered);
#endif
  if (celadon_blend == 1) return celadon_blend_alpha(celadon_shaded);
  if (celadon_blend == 2) return celadon_blend_additive(celadon_shaded);
  return celadon_blend == 3 ? celadon_blend_multiply(celadon_shaded) : celadon_blend_off(celadon_shaded);
}

// Opens the same holes for the passes without colour, and tells how solid the rest is.
float celadon_coverage(Surface celadon_s) {
#ifdef CELADON_SHAPES_COVERAGE
  return celadon_color(celadon_s, false, false).a;
#elif defined(CELADON_CUTOUT)
  if (celadon_s.alpha < celadon_alphaCutoff) discard;
  return 1.0;
#else
  return celadon_s.alpha;
#endif
}
