// @inline What the host knows: the surface, the lights, the scene and the clock.

/// The point being shaded, in world space: position, normal, view, UV, albedo and the other standard inputs.
Surface surface(Surface s) { return s; }

/// The sun: direction, colour and cast shadow.
Light mainLight(Surface s) { return mainLight(s); }

/// One of the other lights. An index out of range gives a black light.
Light additionalLight(int index, Surface s) { return additionalLight(index, s); }

/// How many lights there are beside the main one.
int additionalLightCount() { return additionalLightCount(); }

/// The sky's light on a surface that faces this way. A zero normal gives the average.
vec3 ambientLight(vec3 normal) { return ambientLight(normal); }

/// The sky as it is seen, or without one the ambient light.
vec3 skyColor(vec3 direction) { return skyColor(direction); }

/// The sky as it lights the scene, blurred from 0 to 1.
vec3 skyLight(vec3 direction, float blur) { return skyLight(direction, blur); }

/// A light from its parts.
/// @default attenuation=1 shadow=1
Light makeLight(vec3 direction, vec3 color, float attenuation, float shadow) { return Light(direction, color, attenuation, shadow); }

/// Seconds on the timeline.
float time() { return time; }

/// The picture's width and height in pixels.
vec2 pictureSize() { return pictureSize(); }

/// Pixels for each point. Multiply a width by it to keep it on dense screens.
float pictureScale() { return pictureScale(); }

/// This pixel's place in the picture, from 0 to 1.
vec2 screenUv() { return uv; }

/// The picture so far.
/// @outputs rgba
vec4 sceneColor(vec2 uv) { return sceneColor(uv); }

/// Distance along the camera's axis.
float sceneDepth(vec2 uv) { return sceneDepth(uv); }

/// The scene's normal, in world space.
vec3 sceneNormal(vec2 uv) { return sceneNormal(uv); }

/// All that is known of the scene at a pixel.
ScenePoint scenePoint(vec2 uv) { return scenePoint(uv); }

/// The depths of the scene's near and far ends.
vec2 sceneDepthRange() { return sceneDepthRange(); }

/// A constant number.
float number(float value) { return value; }

/// A constant colour.
vec3 color(vec3 color) { return color; }
