#ifdef CELADON_SHADOWS
uniform sampler2DShadow celadon_shadowMap;
uniform mat4 celadon_shadowMatrix;
// x: a texel in world units; y: texels along the map's side; z: half the casters' largest extent.
uniform vec3 celadon_shadowScale;

// A cubic B-spline in four bilinear taps (Sigg and Hadwiger, GPU Gems 2, chapter 20), whose contours stay smooth
// when a shader steps them. The taps also spread across the pixel, along the receiver, for when texels are the smaller.
float celadon_filterShadow(vec3 at, vec3 acrossPixel, vec3 upPixel) {
  float side = celadon_shadowScale.y;
  vec2 texel = at.xy * side - 0.5;
  vec2 f = fract(texel);
  vec2 g = 1.0 - f;
  vec2 first = g * g * g / 6.0;
  vec2 second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
  vec2 fourth = f * f * f / 6.0;
  vec2 lowWeight = first + second;
  vec2 low = (texel - f - 0.5 + second / lowWeight) / side;
  vec2 high = (texel - f + 1.5 + fourth / (1.0 - lowWeight)) / side;

  // Receivers beyond the casters count as lying on the far plane.
  float depth = min(at.z, 0.999);
  vec3 a = 0.15 * acrossPixel + 0.45 * upPixel;
  vec3 b = 0.45 * acrossPixel - 0.15 * upPixel;
  if (at.z > 0.999) a.z = b.z = 0.0;
  vec4 taps = vec4(
    textureLod(celadon_shadowMap, vec3(low.x, low.y, depth) + a, 0.0),
    textureLod(celadon_shadowMap, vec3(low.x, high.y, depth) + b, 0.0),
    textureLod(celadon_shadowMap, vec3(high.x, low.y, depth) - b, 0.0),
    textureLod(celadon_shadowMap, vec3(high.x, high.y, depth) - a, 0.0));
  vec2 columns = mix(taps.yw, taps.xz, lowWeight.y);
  return mix(columns.y, columns.x, lowWeight.x);
}

// `bulge` is how far the smooth surface that the normals describe stands off the flat triangle.
float celadon_sunShadow(vec3 position, vec3 normal, vec3 towardsSun, float bulge) {
  float facing = dot(normal, towardsSun);
  float grazing = max(1.0 - facing * facing, 0.0);
  // The filter's reach sets the lift that prevents acne, so there is no bias to tune.
  float lift = celadon_shadowScale.x * (0.7 + 1.9 * sqrt(grazing));
  // Facets would shadow each other near the terminator (Hanika, "Hacking the Shadow Terminator", 2021).
  lift += bulge * grazing;
  // Past the terminator the lookup rises clear of the form, so that ramps can wrap light around it.
  if (facing < 0.0) lift += celadon_shadowScale.z * (inversesqrt(max(grazing, 0.4)) - 1.0);

  mat3 toMap = mat3(celadon_shadowMatrix);
  vec3 at = (celadon_shadowMatrix * vec4(position + normal * lift, 1.0)).xyz;
  float lit = celadon_filterShadow(at, toMap * dFdx(position), toMap * dFdy(position));
  return lit * smoothstep(-0.75, -0.65, facing);
}
#else
float celadon_sunShadow(vec3 position, vec3 normal, vec3 towardsSun, float bulge) { return 1.0; }
#endif
