/** GLSL ES 3.00's keywords, reserved words and functions, and the names that the host declares. */
const RESERVED = new Set(
  `const uniform layout centroid flat smooth break continue do for while switch case default if else in out inout float
  int void bool true false invariant discard return uint lowp mediump highp precision struct attribute varying coherent
  volatile restrict readonly writeonly resource atomic_uint noperspective patch sample subroutine common partition active
  asm class union enum typedef template this goto inline noinline public static extern external interface long short
  double half fixed unsigned superp input output filter sizeof cast namespace using main defined radians degrees sin cos
  tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt inversesqrt abs sign floor trunc round
  roundEven ceil fract mod modf min max clamp mix step smoothstep isnan isinf length distance dot cross normalize
  faceforward reflect refract matrixCompMult outerProduct transpose determinant inverse lessThan lessThanEqual
  greaterThan greaterThanEqual equal notEqual any all not texture textureSize textureLod textureGrad textureProj
  texelFetch dFdx dFdy fwidth s v uv time shade post hull shadeHull shadeWire displace publish Surface Light Vertex Hull
  Ramp ScenePoint FOREGROUND ADDITIONAL_LIGHTS mainLight additionalLight additionalLightCount ambientLight skyLight
  skyColor pictureSize pictureScale cameraAxes sceneRadius sceneDepthRange modelRadius worldUnitsPerPixel sceneColor
  exactSceneColor scenePoint sceneDepth sceneNormal`.split(/\s+/),
);
const RESERVED_PATTERN =
  /^(gl_|GL_|webgl_|celadon_|CELADON_|HAS_|[biudhf]?vec\d$|d?mat\d|[iu]?(sampler|image)[\dCB])|__/;

export function isReserved(name: string): boolean {
  return RESERVED.has(name) || RESERVED_PATTERN.test(name);
}

/** "Cast shadow" becomes `castShadow`. Whatever GLSL cannot spell is dropped. */
export function toIdentifier(text: string, fallback = 'value'): string {
  const words = text.replace(/^[^a-z]+/i, '').match(/[a-z\d]+/gi) ?? [fallback];
  const cased = words.map((word, index) => (index ? word[0].toUpperCase() : word[0].toLowerCase()) + word.slice(1));
  return cased.join('').slice(0, 48);
}

/** Hands out names that nothing else has. */
export class Names {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  claim(wanted: string): string {
    const stem = RESERVED_PATTERN.test(`${wanted}2`) ? `my${wanted.replaceAll('_', '')}Value` : wanted;
    let name = stem;
    for (let number = 2; this.taken.has(name) || isReserved(name); number++) name = stem + number;
    this.taken.add(name);
    return name;
  }
}

/** Text that cannot end the comment or the quotation that holds it, nor start an annotation. */
export function plainText(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('"', '”')
    .replace(/^[\s@/]+|[\s\\]+$/g, '');
}
