// The stages of every pass of a Celadon material. The look's own code stands before this file.
#ifndef CELADON_MESH_PASSES_INCLUDED
#define CELADON_MESH_PASSES_INCLUDED

float3 _LightDirection;
float3 _LightPosition;

// On Celadon's meshes the last three hold what skinning would otherwise lose. A game's own meshes do without.
struct Attributes {
  float4 positionOS : POSITION;
  float3 normalOS : NORMAL;
  float4 tangentOS : TANGENT;
  float4 color : COLOR;
  float2 uv0 : TEXCOORD0;
  float2 uv1 : TEXCOORD1;
  float2 uv2 : TEXCOORD2;
  float2 uv3 : TEXCOORD3;
  float4 hullAndMark : TEXCOORD4;
  float3 restPosition : TEXCOORD5;
  float2 restNormal : TEXCOORD6;
  UNITY_VERTEX_INPUT_INSTANCE_ID
};

// All but the first are in the look's space.
struct Varyings {
  float4 positionCS : SV_POSITION;
  float3 position : TEXCOORD0;
  float3 normal : TEXCOORD1;
  float4 tangent : TEXCOORD2;
  float4 color : TEXCOORD3;
  float4 uvs : TEXCOORD4;
  float4 moreUvs : TEXCOORD5;
  float3 restPosition : TEXCOORD6;
  float3 restNormal : TEXCOORD7;
  UNITY_VERTEX_INPUT_INSTANCE_ID
  UNITY_VERTEX_OUTPUT_STEREO
};

// The mesh's own axes in the look's space, one in each row.
float3x3 CeladonObjectAxes() {
  float3x3 axes = transpose((float3x3)GetObjectToWorldMatrix());
  return float3x3(-celadon_mirror(axes[0]), celadon_mirror(axes[1]), celadon_mirror(axes[2]));
}

Varyings CeladonPlaceVertex(Attributes input, bool isHull) {
  Varyings output = (Varyings)0;
  UNITY_SETUP_INSTANCE_ID(input);
  UNITY_TRANSFER_INSTANCE_ID(input, output);
  UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

  float3x3 axes = CeladonObjectAxes();
  float3 normal = celadon_unit(celadon_mirror(input.normalOS), float3(0, 1, 0));
  float3 tangent = celadon_unit(celadon_mirror(input.tangentOS.xyz), float3(0, 0, 0));
  float3 outwards = normal;
  output.restPosition = celadon_mirror(input.positionOS.xyz) * float3(length(axes[0]), length(axes[1]), length(axes[2]));
  output.restNormal = normal;
  if (input.hullAndMark.w == CELADON_MESH_MARK) {
    outwards += mul(input.hullAndMark.xyz, float3x3(tangent, cross(normal, tangent), normal));
    output.restPosition = input.restPosition;
    output.restNormal = celadon_unfold(input.restNormal);
  }

  output.normal = celadon_turnNormal(axes, normal);
  output.tangent = float4(celadon_unit(mul(tangent, axes), float3(0, 0, 0)), -input.tangentOS.w * (determinant(axes) < 0.0 ? -1.0 : 1.0));
  output.color = input.color;
  output.uvs = float4(CeladonFlip(input.uv0), CeladonFlip(input.uv1));
  output.moreUvs = float4(CeladonFlip(input.uv2), CeladonFlip(input.uv3));
  output.position = celadon_place(celadon_mirror(TransformObjectToWorld(input.positionOS.xyz)), output.normal, output.color,
    output.uvs, output.moreUvs, output.restPosition, celadon_turnNormal(axes, outwards) * length(outwards), isHull);

  // The depth offset changes the depth alone, and stops short of the near plane.
  float3 positionVS = TransformWorldToView(celadon_mirror(output.position));
  output.positionCS = TransformWorldToHClip(celadon_mirror(output.position));
  float room = -positionVS.z - 1.001 * _ProjectionParams.y;
  if (_DepthOffset != 0.0 && room > 0.0) {
    float4 nearer = TransformWViewToHClip(positionVS + float3(0, 0, min(_DepthOffset, room)));
    output.positionCS.z = nearer.z / nearer.w * output.positionCS.w;
  }
  return output;
}

Varyings SurfaceVertex(Attributes input) { return CeladonPlaceVertex(input, false); }

Varyings OutlineVertex(Attributes input) {
  Varyings output = CeladonPlaceVertex(input, true);
  if (!celadon_hasHull() || _Celadon_Blend != 0.0) output.positionCS = float4(0, 0, 0, 1);
  return output;
}

Varyings ShadowVertex(Attributes input) {
  Varyings output = CeladonPlaceVertex(input, false);
  float3 positionWS = celadon_mirror(output.position);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
  float3 towardsLight = normalize(_LightPosition - positionWS);
#else
  float3 towardsLight = _LightDirection;
#endif
  output.positionCS = ApplyShadowClamping(TransformWorldToHClip(ApplyShadowBias(positionWS, celadon_mirror(output.normal), towardsLight)));
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
  if (_Celadon_PassesLamps != 0.0) output.positionCS = float4(0, 0, 0, 1);
#endif
  return output;
}

CeladonSurface CeladonSurfaceAt(Varyings input, float facing) {
  UNITY_SETUP_INSTANCE_ID(input);
  UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
  CeladonBeginPixel(input.positionCS);
  CeladonFindLamps(celadon_mirror(input.position), input.positionCS);
  celadon_facing = facing;
  return celadon_surfaceAt(input.position, input.normal, input.tangent, input.color, input.uvs, input.moreUvs,
    input.restPosition, input.restNormal, CeladonObjectAxes());
}

// URP offers it only among the solid surfaces, and with MSAA.
bool CeladonCoversSamples() { return _Celadon_AlphaToMask != 0.0 && _AlphaToMaskAvailable != 0.0; }

float4 ForwardFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
  return celadon_color(CeladonSurfaceAt(input, IS_FRONT_VFACE(face, 1.0, -1.0)), false, CeladonCoversSamples());
}

// A hull is seen from behind, yet keeps the normals of the surface that it wraps.
float4 OutlineFragment(Varyings input) : SV_Target {
  return celadon_color(CeladonSurfaceAt(input, 1.0), true, CeladonCoversSamples());
}

float4 ShadowFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
  if (celadon_coverage(CeladonSurfaceAt(input, IS_FRONT_VFACE(face, 1.0, -1.0))) < 0.5) discard;
  return float4(0, 0, 0, 0);
}

float4 DepthFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
  celadon_coverage(CeladonSurfaceAt(input, IS_FRONT_VFACE(face, 1.0, -1.0)));
  return float4(input.positionCS.z, 0, 0, 0);
}

float4 DepthNormalsFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
  CeladonSurface s = CeladonSurfaceAt(input, IS_FRONT_VFACE(face, 1.0, -1.0));
  celadon_coverage(s);
  float3 normal = celadon_mirror(s.geometricNormal);
#ifdef _GBUFFER_NORMALS_OCT
  normal = PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5));
#endif
  return float4(normal, celadon_mark());
}

#endif
