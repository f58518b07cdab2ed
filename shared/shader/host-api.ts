// All that a host gives to shaders. The GLSL prelude, the typed tree, the graph's nodes and reserved names, and the
// manual's tables derive from this file. Each host's adapter supplies the functions' bodies.

/** The parts of the API, which a host adds to a program as a whole. */
export type HostPart = 'common' | 'slots' | 'lights' | 'sceneColor' | 'sceneGeometry' | 'shot' | 'head' | 'passes';

export interface HostValue {
  type: string;
  name: string;
  /** For an array: a constant of the host's. */
  length?: string;
  about: string;
}

export interface HostStruct {
  name: string;
  part: HostPart;
  /** Those without a description are the host's and the library's own affair. */
  fields: HostValue[];
}

export interface HostFunction {
  name: string;
  returns: string;
  parameters: { type: string; name: string }[];
  part: HostPart;
  about: string;
}

export const RAMP_STOPS = 'CELADON_RAMP_STOPS';

export const HOST_STRUCTS: HostStruct[] = [
  struct('Surface', 'common', {
    'vec3 position': 'The point being shaded',
    'vec3 normal': 'With the normal map',
    'vec3 geometricNormal': 'Without the normal map',
    'vec3 tangent': 'Along +u. Stored or derived',
    'vec3 bitangent': 'Towards the top of the image',
    'vec3 view': 'The unit vector towards the eye',
    'vec2 uv': "(0, 0) is the image's top left, for every model format",
    'vec2 uv1': 'The second UV set, or else the first',
    'vec2 screenUv': "(0, 0) is the picture's bottom left",
    'float depth': "Along the camera's axis",
    'vec3 albedo': 'Base colour × albedo map × vertex colour',
    'float alpha': 'Opacity × maps × vertex alpha, or 1 on an opaque material',
    'float occlusion': 'After the AO cleaner',
    'vec3 emission': 'Colour × power × map',
    'float roughness': 'The value × its map',
    'float metalness': 'The value × its map',
    'vec3 restPosition': "Before animation, in the mesh's own axes, for patterns that stick to it",
    'vec3 restNormal': "Before animation, in the mesh's own axes",
    'float rawOcclusion': 'Before the AO cleaner',
    'vec4 vertexColor': 'As the mesh stores it, or white',
    'mat3 objectAxes': "The mesh's own x, y and z as unit vectors. On a skinned mesh they turn with the bones",
  }),
  struct('Light', 'common', {
    'vec3 direction': 'The unit vector towards the light',
    'vec3 color': 'Times its intensity',
    'float attenuation': 'The fall with distance and cone',
    'float shadow': 'The cast shadow alone. It stays 1 past the terminator, and fades to 0 where N·L is below −0.65',
  }),
  struct('Vertex', 'common', {
    'vec3 position': 'After skinning and morphs',
    'vec3 normal': 'After skinning and morphs',
    'vec2 uv': 'The first UV set',
    'vec4 color': 'As the mesh stores it, or white',
    'vec3 restPosition': "Before animation, in the mesh's own axes",
  }),
  struct('Hull', 'common', { 'float width': 'How far the hull stands off', 'bool inPixels': 'Or else in world units' }),
  struct('Ramp', 'common', { [`vec4 stops[${RAMP_STOPS}]`]: '', 'float blend': '' }),
  struct('ScenePoint', 'sceneGeometry', {
    'vec3 position': 'Of the solid surface at a pixel',
    'vec3 normal': 'Without the normal map',
    'float depth': "Along the camera's axis",
    'float light': "The main light's ramp lookup, from 0 to 1",
    'bool isSky': 'Nothing solid is there',
    'bool isForeground': 'The object has the foreground role',
    'bool inLayer': "It lies in the effect's layers. A file that reads this does its own masking",
    'vec3 fromEye': 'The position less that of the eye. It stays precise far from the origin',
    'int materialId': 'The same for all of one material, and 0 for the sky',
    'float inkWeight': "The material's **Ink weight** × its **Ink map**, from 0 to 2",
    'bool inkInside': "The material's **Ink inside**: whether it takes lines at creases and borders",
  }),
  struct('Head', 'head', {
    'vec3 centre': 'Of the skull',
    'float radius': 'Of the sphere that fits the skull, without hair',
    'mat3 axes': "The head's x (the figure's left), up and forward as unit vectors",
    'bool found': "The model names it, or it is set by hand. Otherwise it is the top of the mesh, in the mesh's axes",
    'vec3 nose': 'Its tip, in radii from the centre along the axes. Without a nose, z is 0',
    'vec3 chin': 'The lowest point of the front of the jaw, likewise',
  }),
  struct('Pass', 'passes', { 'sampler2D picture': '', 'vec4 window': '' }),
];

export const HOST_UNIFORMS: HostValue[] = [value('float time', 'Seconds. The viewport plays while a shader reads it')];

export const HOST_FUNCTIONS: HostFunction[] = [
  ...functions('lights', {
    'Light mainLight(Surface s)': 'The sun: direction, colour and cast shadow',
    'int additionalLightCount()': 'How many lights there are beside the main one',
    'Light additionalLight(int index, Surface s)': 'One of the other lights. An index out of range gives a black light',
    'vec3 ambientLight(vec3 normal)': "The sky's light on a surface that faces this way. Zero gives the average",
    'vec3 ambientLight(Surface s)': "The sky's light on this surface",
    'vec3 skyColor(vec3 direction)': 'The sky as it is seen, or without one the ambient light',
    'vec3 skyLight(vec3 direction, float blur)': 'The sky as it lights the scene, blurred from 0 to 1',
  }),
  ...functions('common', {
    'vec2 pictureSize()': "The picture's width and height in device pixels",
    'float pictureScale()': 'Device pixels to one pixel of a line width',
    'float worldUnitsPerPixel(float depth)': 'The size at this depth of one pixel of a line width',
    'mat3 cameraAxes()': 'Right, up and backwards',
    'float modelRadius()': "The model's size, for effects that suit any scale",
    'float sceneRadius()': "The scene's size",
    'vec2 sceneDepthRange()': "The depths of the scene's near and far ends",
  }),
  ...functions('shot', {
    'float targetDepth()': 'The depth of the point that the camera orbits, which a turntable keeps',
    'vec3 mainLightColor()': "The sun's colour times its intensity, which tells day from night",
  }),
  ...functions('head', {
    'Head modelHead()': "The figure's head, as it is posed",
    'vec3 towardsEye(vec3 position)': 'The unit vector from any point towards the eye, in vertex functions too',
  }),
  ...functions('slots', {
    'vec4 sampleSlot(sampler2D slot, Surface s)': "A texture parameter, by the slot's UV set, transform and channel",
    'vec4 sampleSlot(sampler2D slot, Vertex v)': 'The same in a vertex function',
    'vec4 sampleSlot(sampler2D slot, vec2 uv)': "At your own coordinates, by the slot's transform and channel",
  }),
  ...functions('sceneColor', {
    'vec4 sceneColor(vec2 uv)': 'The picture so far: linear, with straight alpha',
    'vec4 exactSceneColor(vec2 uv)': 'One stored pixel: unfiltered, and multiplied by its alpha',
  }),
  ...functions('sceneGeometry', {
    'ScenePoint scenePoint(vec2 uv)': 'All that is known of the solid surface at a pixel',
    'float sceneDepth(vec2 uv)': "Its distance along the camera's axis",
    'vec3 sceneNormal(vec2 uv)': 'Its normal, in world space',
  }),
  ...functions('passes', {
    'vec4 passColor(Pass pass, vec2 uv)': 'What an earlier pass returned, filtered',
    'vec2 passPixel(Pass pass)': 'The size of one of its pixels, in uv',
  }),
];

/** Gives a pixel's first UV set before any map is read. Its name is a reserved one, so that no older file has it. */
export const MOVE_UV = 'celadon_moveUv';

/** Gives the surface that a file asks `mainLight` about, for an engine that looks the shadow up beforehand. */
export const MOVE_SHADOW = 'celadon_moveShadow';

/** What an early post effect lays over a transparent surface. It is compiled into that surface's program. */
export const VEIL = 'celadon_veil';

/** What a shader file may define for the host to call. */
export const ENTRY_POINTS = ['shade', 'shadeHull', 'shadeWire', 'hull', 'displace', 'post', MOVE_UV, MOVE_SHADOW];

/** The names of a part's functions and structs. */
export function namesIn(...parts: HostPart[]): string[] {
  return [...HOST_FUNCTIONS, ...HOST_STRUCTS].filter(({ part }) => parts.includes(part)).map(({ name }) => name);
}

/** GLSL that declares a part, to stand before the adapter's bodies. */
export function preludeOf(part: HostPart): string {
  const inPart = (item: { part: HostPart }): boolean => item.part === part;
  return [
    ...HOST_STRUCTS.filter(inPart).map(structCode),
    ...(part === 'common' ? HOST_UNIFORMS.map((uniform) => `uniform ${declare(uniform)};`) : []),
    ...HOST_FUNCTIONS.filter(inPart).map(
      ({ returns, name, parameters }) => `${returns} ${name}(${parameters.map(declare).join(', ')});`,
    ),
  ].join('\n');
}

export function structCode({ name, fields }: HostStruct): string {
  return `struct ${name} { ${fields.map(declare).join('; ')}; };`;
}

function declare({ type, name, length }: Omit<HostValue, 'about'>): string {
  return `${type} ${name}${length ? `[${length}]` : ''}`;
}

function value(declaration: string, about: string): HostValue {
  const [type, name, length] = declaration.match(/\w+/g)!;
  return { type: type!, name, length, about };
}

function struct(name: string, part: HostPart, fields: Record<string, string>): HostStruct {
  return { name, part, fields: Object.entries(fields).map(([declaration, about]) => value(declaration, about)) };
}

function functions(part: HostPart, signatures: Record<string, string>): HostFunction[] {
  return Object.entries(signatures).map(([signature, about]) => {
    const [head, ...parameters] = [...signature.matchAll(/(\w+) (\w+)/g)].map(([, type, name]) => ({ type, name }));
    return { name: head.name, returns: head.type, parameters, part, about };
  });
}
