/// One layer of slightly wavering pen lines at `angle` degrees. `pixel` is in picture pixels; the rest are in points.
float hatchLines(vec2 pixel, float angle, float spacing, float width) {
  vec2 along = vec2(cos(radians(angle)), sin(radians(angle)));
  vec2 at = vec2(dot(pixel, along), dot(pixel, vec2(-along.y, along.x))) / pictureScale();
  float line = floor(at.y / spacing);
  float waver = 0.09 * spacing * sin(at.x * 0.35 / spacing + line * 2.4);
  float pressure = 1.0 + 0.25 * sin(at.x * 0.6 / spacing + line * 4.1);
  float offCentre = abs(at.y - (line + 0.5) * spacing + waver) * pictureScale();
  float thickness = width * pressure * pictureScale();
  return clamp(0.5 * thickness - offCentre + 0.5, 0.0, min(thickness, 1.0));
}
