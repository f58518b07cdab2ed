import { HOST_STRUCTS } from '../../../shader/host-api';
import { STANDARD_INPUTS } from '../../../shader/standard-inputs';
import { anyOf } from '../../names';
import type { NameKind } from '../../translate/dialect';
import { mappingUniform } from '../../../shader/slots';

const HOST_PREFIX = 'celadon_';

/** Words of HLSL that GLSL leaves free, and its intrinsic functions. */
const HLSL_WORDS = new Set(
  `auto asm_fragment catch cbuffer char column_major compile compile_fragment const_cast delete dynamic_cast explicit
  export friend fxgroup globallycoherent groupshared indices line lineadj linear matrix mutable new nointerpolation
  operator packoffset pass payload pixelfragment pixelshader point precise primitives private protected register
  reinterpret_cast row_major sampler sampler_state shared signed snorm stateblock stateblock_state static_cast string
  tbuffer technique technique10 technique11 texture throw triangle triangleadj try typename unorm vector vertexfragment
  vertexshader vertices virtual

  abort abs acos all and any asdouble asfloat asin asint asuint atan atan2 ceil clamp clip cos cosh countbits cross ddx
  ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant dot dst errorf exp exp2 f16tof32 f32tof16 faceforward
  firstbithigh firstbitlow floor fma fmod frac frexp isfinite isinf isnan ldexp lerp lit log log10 log2 mad max min modf
  msad4 mul noise or pow printf rcp reversebits round rsqrt saturate select sign sincos sqrt`.split(/\s+/),
);
/** Intrinsics that translated code never calls, so a variable may hide them. */
const HARMLESS_TO_HIDE = /^(lit|noise|dst|clip|select|mad|abort)$/;
const HLSL_TYPE = /^(bool|u?int|dword|half|float|double|real|fixed|min1[026](float|u?int))(\d(x\d)?)?$|^tex(\dD|CUBE)/;
/** URP's few names that start with a small letter. */
const URP_NAME = /^(_|unity_|urp_|glstate_|sampler|k_|k[A-Z]|rgb_2_|sRGB_|xyY)/;
/** What a property must not be called: URP's globals, and what Unity's own tools look for. */
const URP_PROPERTY_START = anyOf(`Additional(Lights|Shadow) AlphaToMask AmbientOcclusionParam Blit Camera\\w+Texture
  CascadeShadow Celadon DBuffer FPParams FrustumPlanes GlobalMipBias GlossyEnvironment MainLight RTHandle RenderingLayer
  ScaleBias Screen(Coord|Params|Size|Space) WorldSpace`);
const URP_WHOLE_PROPERTY = anyOf(`\\w*(Proj|View)Matrix (Sin|Cos)?Time (Last)?TimeParameters Light(Direction|Position)
  (Projection|ScaledScreen|ZBuffer)Params ShadowBias SubtractiveShadowColor`);
const URP_PROPERTY = new RegExp(`^_(${URP_PROPERTY_START}|${URP_WHOLE_PROPERTY}$)`);
const URP_KEYWORD_START =
  anyOf(`ADDITIONAL_LIGHT ALPHA(TEST|PREMULTIPLY|MODULATE)_ON CASTING_ CLEARCOAT CLUSTER_ DBUFFER
  DETAIL EMISSION$ ENVIRONMENTREFLECTIONS FORWARD_PLUS FOVEATED GBUFFER_ LIGHT_(LAYERS|COOKIES) MAIN_LIGHT_ MIXED_LIGHTING
  NORMALMAP RECEIVE_SHADOWS_OFF REFLECTION_PROBE SCREEN_SPACE_ SHADOWS_SOFT SPECULAR(HIGHLIGHTS|_SETUP|_COLOR)
  SURFACE_TYPE WRITE_`);
const URP_KEYWORD = new RegExp(`^${URP_KEYWORD_START}`);

/** URP's functions, types and macros start with a capital, and each release adds more, so all such names are set apart. */
export function spell(name: string, kind: NameKind): string {
  if (kind === 'uniform') return uniformName(name);
  if (name.startsWith(HOST_PREFIX)) return name;
  if (kind === 'struct' && HOST_STRUCTS.some((struct) => struct.name === name)) return `Celadon${name}`;
  const isInner = kind === 'local' || kind === 'field';
  const isWord = HLSL_WORDS.has(name) && !(isInner && HARMLESS_TO_HIDE.test(name));
  const isCapital = isInner ? /^[A-Z][A-Z\d_]+$|^(RW)?(Texture|Buffer|Sampler)/.test(name) : /^[A-Z]/.test(name);
  return isWord || isCapital || HLSL_TYPE.test(name) || URP_NAME.test(name) ? `${name}_` : name;
}

/** `softness` is `_Softness`, as Unity has it. */
function propertyName(name: string): string {
  return `_${name[0].toUpperCase()}${name.slice(1)}`;
}

/** `HAS_albedoMap` is `_HAS_ALBEDO_MAP`. One that URP has a meaning for becomes `_LOOK_…`. */
export function keywordName(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1_$2').toUpperCase();
  return URP_KEYWORD.test(words) ? `_LOOK_${words}` : `_${words}`;
}

function uniformName(name: string): string {
  if (name.startsWith(mappingUniform(''))) return `${uniformName(name.slice(mappingUniform('').length))}_Mapping`;
  if (name === 'time') return 'celadon_time';
  const isStandard = (word: string): boolean => STANDARD_INPUTS.some((input) => propertyName(input.name) === word);
  const plain = propertyName(name.replace(HOST_PREFIX, ''));
  if (name.startsWith(HOST_PREFIX)) return isStandard(plain) ? plain : `_Celadon${plain}`;
  return isStandard(plain) || URP_PROPERTY.test(plain) || !/[a-z]/.test(plain) ? `_Look${plain}` : plain;
}
