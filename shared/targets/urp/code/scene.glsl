vec2 celadon_geometrySize();
float celadon_storedDepth(ivec2 texel);
vec3 celadon_storedNormal(ivec2 texel);
float celadon_storedMark(ivec2 texel);
vec3 celadon_sunDirection();
// All, the foreground or the background.
uniform int celadon_layers;

ScenePoint scenePoint(vec2 uv) {
  vec2 texels = celadon_geometrySize();
  ivec2 texel = ivec2(clamp(floor(uv * texels), vec2(0.0), texels - 1.0));
  float depth = celadon_storedDepth(texel);

  // As celadon_mark() writes it. The sky and a game's own materials have none, and are background with plain ink.
  int stored = depth < 0.0 ? 0 : int(round(-127.0 * celadon_storedMark(texel)));
  int mark = stored > 0 ? stored - 1 : 4 * 14 + 1;

  ScenePoint found;
  found.isSky = depth < 0.0;
  found.isForeground = (mark & 2) != 0;
  found.inLayer = celadon_layers != (found.isForeground ? 2 : 1);
  found.depth = found.isSky ? sceneDepthRange().y + 1000.0 * sceneRadius() : depth;
  found.normal = found.isSky ? cameraAxes()[2] : celadon_unit(celadon_storedNormal(texel), cameraAxes()[2]);
  found.light = found.isSky ? 1.0 : 0.5 + 0.5 * dot(found.normal, celadon_sunDirection());
  found.materialId = 0;
  found.inkWeight = float(mark >> 2) / 14.0;
  found.inkInside = (mark & 1) != 0;
  found.fromEye = celadon_fromEye((vec2(texel) + 0.5) / texels, found.depth);
  found.position = celadon_positionAt((vec2(texel) + 0.5) / texels, found.depth);
  return found;
}

float sceneDepth(vec2 uv) { return scenePoint(uv).depth; }
vec3 sceneNormal(vec2 uv) { return scenePoint(uv).normal; }
