// What Celadon's shaders ask of URP. A look sees a right-handed world and images whose v runs down, as in the studio.
#ifndef CELADON_HOST_INCLUDED
#define CELADON_HOST_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

// From Unity's space to the look's, or back.
float3 celadon_mirror(float3 v) { return float3(-v.x, v.y, v.z); }

// A point or a direction, as w tells, from the look's view of the mesh's space to its view of the world.
float4 celadon_meshToWorld(float4 own) {
  return float4(celadon_mirror(mul(GetObjectToWorldMatrix(), float4(celadon_mirror(own.xyz), own.w)).xyz), own.w);
}

// Camera

#if UNITY_UV_STARTS_AT_TOP
#define CELADON_DDY(value) (ddy(value) * -_ProjectionParams.x)
#else
#define CELADON_DDY(value) ddy(value)
#endif

static float4 celadon_fragCoord = float4(0, 0, 0, 1);
static float celadon_facing = 1.0;
// 1 while CeladonEffect.cs draws depth and normals at twice the picture's size.
float _CeladonExtraTexels;

void CeladonBeginPixel(float4 positionCS) {
  float2 pixel = positionCS.xy / (1.0 + _CeladonExtraTexels);
  celadon_fragCoord = float4(GetNormalizedScreenSpaceUV(pixel) * _ScaledScreenParams.xy, positionCS.z, 1.0 / positionCS.w);
#if UNITY_REVERSED_Z
  celadon_fragCoord.z = 1.0 - positionCS.z;
#endif
}

float3 CeladonEye() { return celadon_mirror(GetCameraPositionWS()); }

float3x3 CeladonEyeAxes() {
  return float3x3(celadon_mirror(UNITY_MATRIX_V[0].xyz), celadon_mirror(UNITY_MATRIX_V[1].xyz), celadon_mirror(UNITY_MATRIX_V[2].xyz));
}

float2 CeladonEyeSpan() {
  return float2(unity_OrthoParams.w, 1.0 - unity_OrthoParams.w) * 2.0 / abs(UNITY_MATRIX_P[1][1]);
}

// `around` holds the scene's near and far ends, from its middle.
float2 CeladonDepthRange(float4 sphere, float2 around) {
  float2 ends = dot(CeladonEye() - sphere.xyz, CeladonEyeAxes()[2]) + around;
  float start = max(ends.x, _ProjectionParams.y);
  return float2(start, max(ends.y, start + sphere.w / 1000.0));
}

// Textures

float2 CeladonFlip(float2 uv) { return float2(uv.x, 1.0 - uv.y); }

float4 CeladonSampleLevel(TEXTURE2D_PARAM(image, state), float2 uv, float level) { return SAMPLE_TEXTURE2D_LOD(image, state, CeladonFlip(uv), level); }
float4 CeladonSampleLevel(TEXTURECUBE_PARAM(image, state), float3 at, float level) { return SAMPLE_TEXTURECUBE_LOD(image, state, at, level); }

#ifdef SHADER_STAGE_VERTEX
float4 CeladonSample(TEXTURE2D_PARAM(image, state), float2 uv) { return SAMPLE_TEXTURE2D_LOD(image, state, CeladonFlip(uv), 0); }
float4 CeladonSample(TEXTURECUBE_PARAM(image, state), float3 at) { return SAMPLE_TEXTURECUBE_LOD(image, state, at, 0); }
#else
float4 CeladonSample(TEXTURE2D_PARAM(image, state), float2 uv) { return SAMPLE_TEXTURE2D(image, state, CeladonFlip(uv)); }
float4 CeladonSample(TEXTURECUBE_PARAM(image, state), float3 at) { return SAMPLE_TEXTURECUBE(image, state, at); }
#endif
float4 CeladonSample(TEXTURE2D_PARAM(image, state), float2 uv, float bias) { return SAMPLE_TEXTURE2D_BIAS(image, state, CeladonFlip(uv), bias); }
float4 CeladonSample(TEXTURECUBE_PARAM(image, state), float3 at, float bias) { return SAMPLE_TEXTURECUBE_BIAS(image, state, at, bias); }

float4 CeladonSampleGrad(TEXTURE2D_PARAM(image, state), float2 uv, float2 across, float2 up) {
  return SAMPLE_TEXTURE2D_GRAD(image, state, CeladonFlip(uv), across * float2(1, -1), up * float2(1, -1));
}
float4 CeladonSampleGrad(TEXTURECUBE_PARAM(image, state), float3 at, float3 across, float3 up) { return image.SampleGrad(state, at, across, up); }

int2 CeladonSize(TEXTURE2D_PARAM(image, state), int level) {
  uint width, height;
  image.GetDimensions(width, height);
  return max(int2(width, height) >> level, 1);
}

int2 CeladonSize(TEXTURECUBE_PARAM(image, state), int level) {
  uint width, height;
  image.GetDimensions(width, height);
  return max(int2(width, height) >> level, 1);
}

float4 CeladonLoad(TEXTURE2D_PARAM(image, state), int2 texel, int level) {
  return LOAD_TEXTURE2D_LOD(image, int2(texel.x, CeladonSize(TEXTURE2D_ARGS(image, state), level).y - 1 - texel.y), level);
}

// A texture's tiling and offset, after the hidden turn, as a transform of the look's own coordinates.
float3x3 CeladonTransform(float4 turn, float4 tilingOffset) {
  float4 m = turn * tilingOffset.xxyy;
  return float3x3(m.x, -m.z, 0, -m.y, m.w, 0, m.y + tilingOffset.z, 1.0 - m.w - tilingOffset.w, 1);
}

// Lights

#if defined(_CLUSTER_LIGHT_LOOP) || defined(_FORWARD_PLUS)
#define CELADON_CLUSTERED
#endif
#define CELADON_MAX_LAMPS 8

// URP's index of each lamp at this pixel, or -1.
static int celadon_lamps[CELADON_MAX_LAMPS] = { -1, -1, -1, -1, -1, -1, -1, -1 };

// Looks take derivatives inside their loops, so the count may not differ from pixel to pixel. Forward+ pads with black.
int additionalLightCount() {
#if defined(CELADON_CLUSTERED)
  return CELADON_MAX_LAMPS;
#elif defined(_ADDITIONAL_LIGHTS) || defined(_ADDITIONAL_LIGHTS_VERTEX)
  return min(GetAdditionalLightsCount(), CELADON_MAX_LAMPS);
#else
  return 0;
#endif
}

void CeladonFindLamps(float3 positionWS, float4 positionCS) {
#ifdef CELADON_CLUSTERED
  // URP's loop reads a variable of this name, and leaves out the directional lights, which come first.
  InputData inputData = (InputData)0;
  inputData.positionWS = positionWS;
  inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(positionCS.xy);
  int found = min(int(URP_FP_DIRECTIONAL_LIGHTS_COUNT), CELADON_MAX_LAMPS);
  for (int far = 0; far < CELADON_MAX_LAMPS; far++) celadon_lamps[far] = far < found ? far : -1;
  LIGHT_LOOP_BEGIN(0)
    if (found < CELADON_MAX_LAMPS) celadon_lamps[found] = int(lightIndex);
    found++;
  LIGHT_LOOP_END
#endif
}

int celadon_lampIndex(int index) {
  if (index < 0 || index >= additionalLightCount()) return -1;
#ifdef CELADON_CLUSTERED
  return celadon_lamps[clamp(index, 0, CELADON_MAX_LAMPS - 1)];
#else
  return GetPerObjectLightIndex(uint(index));
#endif
}

// The fourth components are 1 / range², the cone's scale and the cone's offset.
float4 celadon_lampPlace(int lamp) {
  float4 place = _AdditionalLightsPosition[lamp];
  return float4(celadon_mirror(place.xyz), place.w * _AdditionalLightsAttenuation[lamp].x);
}

float4 celadon_lampAxis(int lamp) {
  float4 place = _AdditionalLightsPosition[lamp];
  float3 axis = place.w > 0.0 ? float3(_AdditionalLightsSpotDir[lamp].xyz) : place.xyz;
  return float4(celadon_mirror(axis), _AdditionalLightsAttenuation[lamp].z);
}

float4 celadon_lampColor(int lamp) { return float4(_AdditionalLightsColor[lamp].rgb, _AdditionalLightsAttenuation[lamp].w); }

float celadon_lampShadow(int lamp, float3 position, float3 direction) {
#ifdef _ADDITIONAL_LIGHT_SHADOWS
  float3 positionWS = celadon_mirror(position);
  return lerp(AdditionalLightRealtimeShadow(lamp, positionWS, celadon_mirror(direction)), 1.0, GetAdditionalLightShadowFade(positionWS));
#else
  return 1.0;
#endif
}

float3 celadon_sunDirection() { return celadon_mirror(GetMainLight().direction); }
float3 celadon_sunColor() { return GetMainLight().color * GetMainLight().distanceAttenuation; }

float celadon_sunShadow(float3 position, float3 lift, float fade) {
#ifndef MAIN_LIGHT_CALCULATE_SHADOWS
  fade = 1.0;
#endif
#ifndef _MAIN_LIGHT_SHADOWS_SCREEN
  position += lift;
#endif
  float3 positionWS = celadon_mirror(position);
  return fade * GetMainLight(TransformWorldToShadowCoord(positionWS), positionWS, half4(1, 1, 1, 1)).shadowAttenuation;
}

float3 celadon_probe(float3 direction) { return max(SampleSH(celadon_mirror(direction)), 0.0); }

// The solid surfaces' colour, depth and normals

float4 celadon_opaqueColor(float2 uv) { return float4(SampleSceneColor(uv), 1.0); }
float4 celadon_exactOpaqueColor(float2 uv) { return float4(LoadSceneColor(uint2(uv * _CameraOpaqueTexture_TexelSize.zw)), 1.0); }

float2 celadon_geometrySize() { return _CameraDepthTexture_TexelSize.zw; }

// Along the camera's axis, or negative for the sky.
float celadon_storedDepth(int2 texel) {
  float stored = LoadSceneDepth(uint2(texel));
#if UNITY_REVERSED_Z
  float away = 1.0 - stored;
  bool isSky = stored <= 0.0;
#else
  float away = stored;
  bool isSky = stored >= 1.0;
#endif
  float depth = unity_OrthoParams.w > 0.5 ? lerp(_ProjectionParams.y, _ProjectionParams.z, away) : LinearEyeDepth(stored, _ZBufferParams);
  return isSky ? -1.0 : max(depth, 0.0);
}

float3 celadon_storedNormal(int2 texel) { return celadon_mirror(LoadSceneNormals(uint2(texel))); }

// Celadon's own materials keep their role and their ink in the normals' alpha.
float celadon_storedMark(int2 texel) { return LOAD_TEXTURE2D_X(_CameraNormalsTexture, uint2(texel)).a; }

#endif
