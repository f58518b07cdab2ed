// Every surface adds one colour, hidden or not, so brightness counts the layers.
#pragma view shortcut=2
#pragma state blend=additive depthTest=off depthWrite=off

uniform vec3 layerColor; // @param global color default=#6b3318 label="One layer"

#pragma legend "1" color=layerColor
#pragma legend "2" color=layerColor times=2
#pragma legend "3" color=layerColor times=3
#pragma legend "5" color=layerColor times=5
#pragma legend "10" color=layerColor times=10
#pragma legend "20 layers" color=layerColor times=20

vec4 shade(Surface s) {
  return vec4(layerColor, 1.0);
}
