// The anime character look: two shade steps, a designed face, a ring of light on the hair, and a rim of even width.
#include <celadon/bent-light.glsl>
#include <celadon/depth-rim.glsl>
#include <celadon/eyes.glsl>
#include <celadon/face.glsl>
#include <celadon/fringe.glsl>
#include <celadon/hair.glsl>
#include <celadon/lamps.glsl>
#include <celadon/painted-specular.glsl>
#include <celadon/shade-color.glsl>
#pragma state reach=5%

// @group "Shade"
/// The N·L at which light ends. Lower values leave less in shade.
uniform float shadeEdge; // @param default=0.05 range=-1..1 label="Edge"
/// Blend across the edges. 0 is a clean, antialiased step.
uniform float softness; // @param default=0.02 range=0..1
/// The colour in shade, painted. It takes the place of the albedo and its tints.
uniform sampler2D shadeMap; // @param color blank=albedo*warmShadeColor label="Map"
#ifndef HAS_shadeMap
/// Multiplies white, grey and cool albedo in shade.
uniform vec3 shadeColor; // @param color default=#b9bad8 label="Colour"
/// Multiplies warm albedo, such as skin, in shade.
uniform vec3 warmShadeColor; // @param color default=#dcbab8 label="Colour on warm"
/// Deepens the albedo's own hue in shade.
uniform float shadeRichness; // @param default=0.2 range=0..1 label="Richness"
#endif
/// Brightens light albedo in its own hue, for textures that were painted dull. It never passes white.
uniform float lift; // @param default=0 range=0..1 label="Lift lights"
/// Brightens the lit side of dark albedo, so that black cloth shows its form.
uniform float darkLift; // @param default=0 range=0..1 label="Lift darks"
/// How much the sky's light fills the shade.
uniform float ambient; // @param default=0.6 range=0..2

// @group "Second shade"
/// A darker step on the far side of a form, and where the occlusion map is dark.
#pragma keyword SECOND_SHADE default=on
#ifdef SECOND_SHADE
uniform float secondEdge; // @param default=-0.6 range=-1..1 label="Edge"
/// The colour in the second shade, painted.
uniform sampler2D secondMap; // @param color blank=albedo*warmShadeColor*secondColor label="Map"
#ifndef HAS_secondMap
/// Multiplies the first shade.
uniform vec3 secondColor; // @param color default=#e6e0ea label="Colour"
#endif
#endif

// @group "Warm edge"
/// A glow just inside the shade, as of light that passes under the surface.
#pragma keyword WARM_EDGE default=on
#ifdef WARM_EDGE
/// Multiplies the albedo.
uniform vec3 warmColor; // @param color default=#ffb8a0 label="Colour"
uniform float warmStrength; // @param default=0.5 range=0..1 label="Strength"
/// In N·L.
uniform float warmWidth; // @param default=0.16 range=0..1 label="Width"
#endif

// @group "Cast shadow"
#pragma keyword CAST_SHADOW default=on label="Receive shadows"
#ifdef CAST_SHADOW
/// Ignores what is nearer than this share of the model's size, so that folds and locks leave no ragged scraps.
uniform float shadowGap; // @param default=0.015 range=0..0.3 label="Ignore within"
#endif

// @group "Bent light"
/// Moves the main light for this material alone. Cast shadows stay where they fall.
#pragma keyword BENT_LIGHT
#ifdef BENT_LIGHT
/// Degrees about the vertical.
uniform float lightTurn; // @param default=0 range=-180..180 label="Turn"
/// Degrees upwards.
uniform float lightRaise; // @param default=0 range=-90..90 label="Raise"
uniform float lightTowardsCamera; // @param default=0.25 range=0..1 label="Towards camera"
#endif

// @group "Face"
/// One designed shadow on the head, in place of the mesh's own. Give it to the neck's material too, and they meet.
#pragma keyword FACE
#ifdef FACE
/// Keeps it to skin colours on the head's front, for a material that also covers hair or a helmet.
#pragma keyword FACE_ONLY label="Front skin only"
/// White stays lit longest as the light goes round by the figure's left. It is mirrored for the other side.
uniform sampler2D faceShadowMap; // @param faceShadow label="Shadow map"
#ifdef HAS_faceShadowMap
/// Projects the map onto the head from the front, for a face whose UVs do not mirror about u = 0.5.
uniform bool faceShadowMapFromFront; // @param label="From the front"
#endif
/// Higher brings the shadow onto the face sooner.
uniform float faceRoundness; // @param default=2.2 range=0.5..3 label="Roundness"
#ifndef HAS_faceShadowMap
/// Draws the edge out over the cheekbone and in at the eye.
uniform float cheekCurve; // @param default=0.6 range=0..1 label="Cheek curve"
uniform float noseShadow; // @param default=1 range=0..2 label="Nose shadow"
#endif
/// How far the jaw's shadow hangs down the neck.
uniform float neckShadow; // @param default=1 range=0..2 label="Neck shadow"
#endif

// @group "Fringe shadow"
/// The hair's outline, repeated on the forehead as one clean shape.
#pragma keyword FRINGE_SHADOW
#ifdef FRINGE_SHADOW
/// In skull radii.
uniform float fringeDrop; // @param default=0.15 range=0..0.3 label="Length"
#endif

// @group "Hair"
/// Shades the hair as one mass, with a ring of light that follows the head.
#pragma keyword HAIR
#ifdef HAIR
/// 0 shades each lock by its own normals, and 1 all of them as a ball.
uniform float hairRoundness; // @param default=0.45 range=0..1 label="Roundness"
uniform float bandStrength; // @param default=0.55 range=0..1 label="Band strength"
uniform vec3 bandColor; // @param color default=#fff4e4 label="Band colour"
/// From the head's middle at 0 to its crown at 1.
uniform float bandHeight; // @param default=0.42 range=-0.5..1 label="Band height"
uniform float bandWidth; // @param default=0.07 range=0..0.4 label="Band width"
/// Breaks the band into strokes.
uniform float bandStrands; // @param default=0.85 range=0..1 label="Strands"
/// White moves the band up and black down.
uniform sampler2D bandShiftMap; // @param data default=grey label="Shift map"
#ifdef HAS_bandShiftMap
uniform float bandShift; // @param default=0.2 range=0..1 label="Shift"
#endif
#endif

// @group "Eyes"
/// Keeps the whites light in shade.
#pragma keyword EYE_WHITES label="Light whites"
#ifdef EYE_WHITES
uniform float whitesLight; // @param default=0.7 range=0..1 label="Whites"
#endif
/// A glint over the iris, which no shadow dims.
#pragma keyword CATCHLIGHT
#ifdef CATCHLIGHT
/// White where it shines. Without one, it is placed by the eyeball's curve or a flat iris's UVs.
uniform sampler2D catchlightMap; // @param data default=black label="Catchlight map"
#ifndef HAS_catchlightMap
uniform float catchlightSize; // @param default=0.14 range=0..0.5 label="Catchlight size"
/// For flat irises: how many lie across and down the albedo map.
uniform vec2 irises; // @param default=2,1 range=1..8
#endif
uniform vec3 catchlightColor; // @param color default=#ffffff label="Catchlight colour"
#endif
/// For brows and lashes: they show through the fringe, but not through the side or back of the head.
#pragma keyword THROUGH_FRINGE label="Through the fringe"
#ifdef THROUGH_FRINGE
#pragma state castShadow=off
/// The thickest hair that they show through, in skull radii.
uniform float throughDepth; // @param default=0.35 range=0..1 label="Through depth"
#endif

// @group "Highlight"
#pragma keyword HIGHLIGHT
#ifdef HIGHLIGHT
uniform float highlightStrength; // @param default=0.35 range=0..2 label="Strength"
uniform float highlightSize; // @param default=0.25 range=0..1 label="Size"
uniform float highlightSoftness; // @param default=0.1 range=0..1 label="Softness"
uniform vec3 highlightColor; // @param color default=#fff8ec label="Colour"
/// 0 adds the light's colour, as on plastic. 1 adds the surface's own, as on metal.
uniform float highlightTint; // @param default=0.6 range=0..1 label="Albedo tint"
/// Darkens the lit side away from the highlight, as polished metal mirrors a dark room.
uniform float highlightContrast; // @param default=0 range=0..1 label="Contrast"
#endif

// @group "Rim"
/// A line of light inside the silhouette, of one width all along.
#pragma keyword DEPTH_RIM label="Rim"
#ifdef DEPTH_RIM
uniform float rimStrength; // @param default=0.6 range=0..2 label="Strength"
uniform float rimWidth; // @param default=3 range=0..16 label="Width in pixels"
uniform vec3 rimColor; // @param color default=#fff6ec label="Colour"
/// 0 goes all round, and 1 keeps to the light's side.
uniform float rimSided; // @param default=0.75 range=0..1 label="Light's side"
/// How far behind an edge the scene must lie, as a share of the model's size.
uniform float rimGap; // @param default=0.08 range=0.005..1 log label="Gap"
#endif

// @group "Outline"
/// An inverted hull around the mesh.
#pragma keyword OUTLINE
#ifdef OUTLINE
uniform int outlineUnits; // @param enum=pixels,world label="Units"
uniform float outlineWidth; // @param default=1.3 range=0..12 label="Width in pixels"
uniform float outlineWorldWidth; // @param default=0.002 range=0.0001..10 log label="Width in world"
uniform vec3 outlineColor; // @param color default=#33222e label="Colour"
/// Mixes in a dark shade of the surface's own colour.
uniform float outlineTint; // @param default=0.75 range=0..1 label="Albedo tint"
#endif

// @group "Control maps"
/// Black is always shaded, white always lit, and mid grey leaves it to the light.
uniform sampler2D thresholdMap; // @param data default=grey label="Shadow threshold"
#if defined(HIGHLIGHT) || defined(HAIR)
/// Multiplies the highlight and the hair's band.
uniform sampler2D highlightMask; // @param data label="Highlight mask"
#endif
#ifdef OUTLINE
/// Multiplies the width.
uniform sampler2D outlineWidthMap; // @param data label="Outline width"
/// Takes the place of the outline's colour and tint.
uniform sampler2D outlineColorMap; // @param color blank=outlineColor label="Outline colour"
#endif

// @group "Vertex controls"
/// The same controls from the mesh's colours. Turn off the Vertex colours input, or they tint the albedo too.
#pragma keyword VERTEX_CONTROLS
#ifdef VERTEX_CONTROLS
uniform int thresholdChannel; // @param enum=none,r,g,b,a label="Shadow threshold"
uniform int highlightChannel; // @param enum=none,r,g,b,a label="Highlight mask"
uniform int outlineWidthChannel; // @param enum=none,r,g,b,a label="Outline width"
/// `rgb` is the colour itself. One channel goes from the outline's colour at 0 to its albedo tint at 1.
uniform int outlineColorChannel; // @param enum=none,r,g,b,a,rgb label="Outline colour"

float channelOf(vec4 color, int channel, float otherwise) {
  return channel == 0 ? otherwise : clamp(dot(color, vec4(equal(ivec4(channel), ivec4(1, 2, 3, 4)))), 0.0, 1.0);
}
#endif

#ifdef THROUGH_FRINGE
vec3 displace(Vertex v) {
  return throughFringe(modelHead(), v.position, throughDepth);
}
#endif

#ifdef FACE
/// Where the face's design takes over from the mesh, whatever the colour there.
float faceReach(Head head, Surface s) {
#ifdef FACE_ONLY
  return headArea(head, s.position) * headFront(head, s.position);
#else
  return headArea(head, s.position);
#endif
}

float designedLight(Head head, Surface s, vec3 towardsLight) {
#ifdef HAS_faceShadowMap
  Surface onMap = faceMapSurface(head, s, towardsLight, faceShadowMapFromFront);
  float form = mappedFaceLight(head, sampleSlot(faceShadowMap, onMap).r, towardsLight);
#else
  float form = faceLight(head, s.position, towardsLight, faceRoundness, cheekCurve);
  form = min(form, noseLight(head, s.position, towardsLight, noseShadow));
#endif
  return min(form, neckLight(head, s, towardsLight, neckShadow));
}
#endif

#ifdef CAST_SHADOW
Surface celadon_moveShadow(Surface s) {
  vec3 towardsSun = mainLight(s).direction;
  Surface moved = s;
  // On the far side, that way leads into the form itself.
  float gap = shadowGap * modelRadius() * smoothstep(-0.5, -0.15, dot(s.geometricNormal, towardsSun));
#ifdef FACE
  Head head = modelHead();
  moved = clearOfHead(head, s, towardsSun, faceReach(head, s), gap);
#else
  moved.position += towardsSun * gap;
#endif
  return moved;
}
#endif

/// From -1 where it is always shaded to 1 where it is always lit.
float thresholdOf(Surface s) {
  float bias = 0.0;
#ifdef HAS_thresholdMap
  bias += 2.0 * sampleSlot(thresholdMap, s).r - 1.0;
#endif
#ifdef VERTEX_CONTROLS
  bias += 2.0 * channelOf(s.vertexColor, thresholdChannel, 0.5) - 1.0;
#endif
  return bias;
}

#if defined(HIGHLIGHT) || defined(HAIR)
float highlightMaskOf(Surface s) {
  float mask = 1.0;
#ifdef HAS_highlightMask
  mask = sampleSlot(highlightMask, s).r;
#endif
#ifdef VERTEX_CONTROLS
  mask *= channelOf(s.vertexColor, highlightChannel, 1.0);
#endif
  return mask;
}
#endif

vec4 shade(Surface s) {
  s.albedo = liftLights(s.albedo, lift);
#ifdef CAST_SHADOW
  Light sun = mainLight(celadon_moveShadow(s));
  float unshadowed = crispShadow(sun.shadow, softness);
#else
  Light sun = mainLight(s);
  float unshadowed = 1.0;
#endif
#ifdef BENT_LIGHT
  // The far side of a form is in its own shadow, which would hide a light bent round to it.
  unshadowed = mix(1.0, unshadowed, smoothstep(-0.55, -0.3, dot(s.geometricNormal, sun.direction)));
  sun.direction = bentLight(sun.direction, lightTurn, lightRaise, lightTowardsCamera);
#endif

#if defined(FACE) || defined(FRINGE_SHADOW) || defined(HAIR) || defined(CATCHLIGHT)
  Head head = modelHead();
#endif
  Surface shaped = s;
#ifdef HAIR
  shaped.normal = hairNormal(head, s, hairRoundness);
#endif
  float facing = dot(shaped.normal, sun.direction);
  float form = facing - shadeEdge;
  float face = 0.0;
#ifdef FACE
  face = faceReach(head, s);
  #ifdef FACE_ONLY
  face *= skinLikeness(s.albedo);
  #endif
  form = mix(form, designedLight(head, s, sun.direction), face);
  shaped.normal = normalize(mix(shaped.normal, faceNormal(head, s.position, faceRoundness), face) + 1e-5);
  // Lamps then look for their shadows in front of the nose and the fringe.
  shaped.position += shaped.normal * face * 0.5 * head.radius;
  shaped.geometricNormal = normalize(mix(s.geometricNormal, shaped.normal, face) + 1e-5);
  publish("face", face);
#endif
#ifdef FRINGE_SHADOW
  float fringe = fringeShadow(head, s, sun.direction, fringeDrop);
  #if defined(FACE) && defined(FACE_ONLY)
  fringe *= face;
  #endif
  unshadowed *= 1.0 - fringe;
  publish("fringe shadow", fringe);
#endif

  float bias = thresholdOf(s);
  form += 2.2 * bias;
  unshadowed = max(unshadowed, smoothstep(0.8, 0.95, bias));
#ifdef HAS_occlusionMap
  float open = softStep(0.5, s.occlusion + max(bias, 0.0), softness);
  unshadowed *= open;
#else
  float open = 1.0;
#endif
  float lit = softStep(0.0, form, softness) * unshadowed;
  publish("lit", lit);

#ifdef HAS_shadeMap
  vec3 shaded = sampleSlot(shadeMap, s).rgb;
#else
  vec3 shaded = shadeOfAlbedo(s.albedo, shadeColor, warmShadeColor, shadeRichness);
#endif
#ifdef SECOND_SHADE
  float second = max((1.0 - softStep(secondEdge, facing + max(2.2 * bias, 0.0), softness)) * (1.0 - face), 1.0 - open);
  #ifdef HAS_secondMap
  shaded = mix(shaded, sampleSlot(secondMap, s).rgb, second);
  #else
  shaded *= mix(vec3(1.0), secondColor, second);
  #endif
  publish("second shade", second);
#endif
#ifdef WARM_EDGE
  // A flat face near the terminator would glow all over.
  float warm = terminatorGlow(form, warmWidth) * unshadowed * max(curvedness(s.geometricNormal), face);
  #if defined(FACE) && defined(FACE_ONLY)
  // The material may cover steel too, where the glow would read as rust.
  warm *= mix(0.15, 1.0, warmthOf(s.albedo));
  #endif
  shaded = mix(shaded, s.albedo * warmColor, warm * warmStrength);
  publish("warm edge", warm * (1.0 - lit));
#endif
#ifdef EYE_WHITES
  shaded = mix(shaded, s.albedo, whitesLight * whitenessOf(s.albedo));
#endif

  vec3 bright = liftDarks(s.albedo, darkLift);
  vec3 gloss = vec3(0.0);
#ifdef HIGHLIGHT
  float falloff = highlightFalloff(s, sun.direction, highlightSize);
  float highlight = stepFrom(0.0, falloff, highlightSoftness) * highlightMaskOf(s) * lit;
  float sheen = softStep(0.0, highlightFalloff(s, sun.direction, 2.2 * highlightSize), 0.5);
  bright = mix(bright, shaded, highlightContrast * (1.0 - sheen) * highlightMaskOf(s));
  gloss += highlight * highlightStrength * highlightColor * mix(vec3(1.0), s.albedo, highlightTint);
  publish("highlight", highlight);
#endif
  vec3 paint = mix(shaded, bright, lit);

#ifdef HAIR
  float height = bandHeight;
  #ifdef HAS_bandShiftMap
  height += bandShift * (2.0 * sampleSlot(bandShiftMap, s).r - 1.0);
  #endif
  float band = hairBand(head, s, sun.direction, height, bandWidth, bandStrands) * highlightMaskOf(s);
  // The root of the albedo is a lighter tone of the hair's own hue, even for black hair.
  gloss += band * bandStrength * mix(0.3, 1.0, lit) * bandColor * sqrt(s.albedo + 0.02);
  publish("hair band", band);
#endif
#ifdef DEPTH_RIM
  float rim = depthRim(s, sun.direction, rimWidth, rimGap * modelRadius(), rimSided);
  gloss += rim * rimStrength * rimColor * sqrt(s.albedo + 0.01);
  publish("rim", rim);
#endif

  // Gloss and ambient light only fill what is left, so nothing clips to white.
  vec3 color = screenBlend(paint, gloss) * sun.color;
  vec3 fill = min(ambientLight(vec3(0.0)) * mix(vec3(1.0), vec3(ambient), min(sun.color, 1.0)), 1.0);
  color += fill * max(s.albedo - color, 0.0);
#if ADDITIONAL_LIGHTS > 0
  vec4 lamps = lampPools(shaped, softness);
  color = max(color, mix(color, lamps.rgb * s.albedo, lamps.a));
#endif

#ifdef CATCHLIGHT
  #ifdef HAS_catchlightMap
  float glint = sampleSlot(catchlightMap, s).r;
  #else
  float glint = catchlight(head, s, sun.direction, catchlightSize, irises) * (1.0 - whitenessOf(s.albedo));
  #endif
  color = mix(color, catchlightColor, glint);
  publish("catchlight", glint);
#endif
  return vec4(color + s.emission, s.alpha);
}

#ifdef OUTLINE
Hull hull(Vertex v) {
  bool inPixels = outlineUnits == 0;
  float width = inPixels ? outlineWidth : outlineWorldWidth;
#ifdef HAS_outlineWidthMap
  width *= sampleSlot(outlineWidthMap, v).r;
#endif
#ifdef VERTEX_CONTROLS
  width *= channelOf(v.color, outlineWidthChannel, 1.0);
#endif
#if defined(FACE) && !defined(FACE_ONLY)
  width *= 1.0 - facingFeatures(modelHead(), v.position);
#endif
  return Hull(width, inPixels);
}

vec4 shadeHull(Surface s) {
  vec3 own = 0.3 * shadeOfAlbedo(s.albedo, vec3(0.5, 0.5, 0.7), vec3(0.9, 0.5, 0.45), 0.7);
  vec3 color = mix(outlineColor, own, outlineTint);
#ifdef VERTEX_CONTROLS
  color = mix(outlineColor, own, channelOf(s.vertexColor, outlineColorChannel, outlineTint));
  if (outlineColorChannel == 5) color = s.vertexColor.rgb;
#endif
#ifdef HAS_outlineColorMap
  color = sampleSlot(outlineColorMap, s).rgb;
#endif
  // A coloured line would glow at night.
  return vec4(color * min(mainLightColor() + ambientLight(vec3(0.0)), 1.0), 1.0);
}
#endif

// The nearest that MToon comes, for the GLB and VRM exports.
#pragma mtoon cutoff=shadeEdge falloff=softness lift=lift darkLift=darkLift
#if defined(FACE) && !defined(FACE_ONLY) && (defined(FRINGE_SHADOW) || defined(EYE_WHITES) || defined(THROUGH_FRINGE))
// A face's own normals would give it a ragged chin, so it stays lit until the light is behind it. A body keeps its edge.
#pragma mtoon cutoff=-0.8 falloff=0.2
#endif
#ifdef HAS_shadeMap
#pragma mtoon shadeMap=shadeMap shade=0.6
#else
#pragma mtoon shade=shadeColor warmShade=warmShadeColor richness=shadeRichness
#endif
#ifdef SECOND_SHADE
#pragma mtoon loses="the second shade"
#endif
#ifdef WARM_EDGE
#pragma mtoon loses="the warm edge"
#endif
#ifdef BENT_LIGHT
#pragma mtoon loses="the bent light"
#endif
#ifdef FACE
#pragma mtoon loses="the face's designed shadow"
#endif
#ifdef FRINGE_SHADOW
#pragma mtoon loses="the fringe's shadow"
#endif
#ifdef HAIR
#pragma mtoon loses="the hair's band and roundness"
#endif
#ifdef EYE_WHITES
#pragma mtoon loses="the light whites"
#endif
#ifdef CATCHLIGHT
#pragma mtoon loses="the catchlight"
#endif
#ifdef THROUGH_FRINGE
#pragma mtoon loses="showing through the fringe"
#endif
#ifdef HIGHLIGHT
#pragma mtoon loses="the highlight"
#endif
#ifdef DEPTH_RIM
#pragma mtoon rimColor=rimColor*rimStrength*0.4 rimSize=0.15 loses="the rim's even width"
#endif
#if defined(HAS_thresholdMap) || defined(VERTEX_CONTROLS)
#pragma mtoon loses="the painted controls"
#endif
#ifdef OUTLINE
#pragma mtoon outlineColor=outlineColor outlinePixels=outlineWidth outlineWorld=outlineWorldWidth outlineInWorld=outlineUnits
#pragma mtoon loses="the outline's albedo tint" if=outlineTint
#pragma mtoon outlineMap=outlineWidthMap
#ifdef HAS_outlineColorMap
#pragma mtoon loses="the outline's colour map"
#endif
#endif
