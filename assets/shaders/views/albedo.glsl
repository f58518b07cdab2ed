// Base colour × albedo map × vertex colour, with no light.
#pragma view shortcut=7 background=#303030 legend=gradient
#pragma legend "0" color=#000000
#pragma legend "1" color=#ffffff

vec4 shade(Surface s) {
  return vec4(s.albedo, 1.0);
}
