// Triangle edges over plain faces, with hidden edges left out.
#pragma view shortcut=8

uniform vec3 wireColor; // @param global color default=#9fe3c8 label="Edges"
uniform vec3 faceColor; // @param global color default=#3a4148 label="Faces"

#pragma legend "Edges" color=wireColor
#pragma legend "Faces" color=faceColor

vec4 shade(Surface s) {
  return vec4(faceColor * (0.45 + 0.55 * abs(dot(s.geometricNormal, s.view))), 1.0);
}

vec4 shadeWire(Surface s) {
  return vec4(wireColor, 1.0);
}
