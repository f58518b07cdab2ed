// Interior mapping (van Dongen, 2008): a ray from the window into a box for each UV cell.
#include <celadon/color.glsl>

/// The width and height in world units of one cell of `grid`, measured along the surface.
vec2 cellSize(Surface s, vec2 grid) {
  vec2 gridX = dFdx(grid);
  vec2 gridY = dFdy(grid);
  vec3 positionX = dFdx(s.position);
  vec3 positionY = dFdy(s.position);
  float area = abs(gridX.x * gridY.y - gridX.y * gridY.x);
  vec2 lengths = vec2(length(positionX * gridY.y - positionY * gridX.y), length(positionY * gridX.x - positionX * gridY.x));
  return area > 1e-20 ? max(lengths / area, 1e-12) : vec2(1.0);
}

/// Where the view ray meets the room, in a box from -1 to 1: x right, y up, the window at z = 1 and the back wall at -1.
/// `inCell` runs from 0 to 1 with y down, and `size` is the room's width, height and depth.
vec3 roomHit(Surface s, vec2 inCell, vec3 size) {
  vec3 origin = vec3(inCell.x * 2.0 - 1.0, 1.0 - inCell.y * 2.0, 1.0);
  vec3 ray = -vec3(dot(s.view, s.tangent), dot(s.view, s.bitangent), max(dot(s.view, s.geometricNormal), 1e-4)) / size;
  ray = normalize(ray);
  vec3 heading = step(0.0, ray) * 2.0 - 1.0;
  vec3 distances = (1.0 - origin * heading) / max(abs(ray), 1e-6);
  return origin + ray * min(distances.x, min(distances.y, distances.z));
}

/// Looks a hit up in a cube map, turned by whole quarters. `footprint` is a pixel's size in cells.
vec3 roomFromCube(samplerCube room, vec3 hit, float quarterTurns, float footprint) {
  float angle = radians(90.0) * quarterTurns;
  hit.xz = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * hit.xz;
  // The level comes from the footprint because the hit jumps at cell borders, where it would pick the smallest mip.
  return textureLod(room, hit, log2(max(footprint * float(textureSize(room, 0).x), 1.0))).rgb;
}

/// Looks a hit up in an atlas of rooms drawn in one-point perspective, with the back wall at `backWall` of the tile.
vec3 roomFromAtlas(sampler2D atlas, vec2 tiles, float choice, vec3 hit, float backWall, float footprint) {
  float index = floor(choice * tiles.x * tiles.y);
  vec2 tile = vec2(mod(index, tiles.x), floor((index + 0.5) / tiles.x));
  vec2 inTile = 0.5 + vec2(0.5, -0.5) * hit.xy / mix(1.0, 1.0 / backWall, 0.5 - 0.5 * hit.z);

  vec2 tileTexels = vec2(textureSize(atlas, 0)) / tiles;
  float level = clamp(log2(max(footprint * tileTexels.x, 1.0)) - 0.5, 0.0, max(log2(tileTexels.x) - 2.0, 0.0));
  vec2 margin = min(exp2(ceil(level)) / tileTexels * 0.5, 0.5);
  return textureLod(atlas, (tile + clamp(inTile, margin, 1.0 - margin)) / tiles, level).rgb;
}

/// The outside seen in the glass: a faint screen blend face-on, and all there is at a grazing angle.
vec3 withReflection(Surface s, vec3 room, vec3 outside, float strength, float power, vec2 grazing) {
  float facing = clamp(dot(s.normal, s.view), 1e-4, 1.0);
  vec3 faceOn = screenBlend(room, outside * strength * pow(facing, power));
  return mix(faceOn, outside, smoothstep(0.0, max(grazing.y - grazing.x, 1e-4), 1.0 - facing - grazing.x));
}

/// A window drawn in each cell: x is 1 on glass, and y on glass and trim. `pixel` is a pixel's size in cells.
vec2 windowPanes(vec2 inCell, vec2 pixel, vec2 windowSize, vec2 panes, float trim) {
  vec2 inward = 0.5 * windowSize - abs(inCell - 0.5);
  vec2 paneSize = max(windowSize, 1e-4) / panes;
  vec2 inPane = (0.5 - abs(fract((inCell - 0.5 + 0.5 * windowSize) / paneSize) - 0.5)) * paneSize;
  vec2 glass = clamp(min(inward, inPane - 0.3 * trim) / pixel + 0.5, 0.0, 1.0);
  vec2 framed = clamp((inward + trim) / pixel + 0.5, 0.0, 1.0);
  return vec2(glass.x * glass.y, framed.x * framed.y);
}
