import { basename, extname } from './paths';

export const EXTENSIONS = {
  project: ['celadon'],
  model: ['glb', 'gltf', 'vrm', 'obj', 'fbx', 'blend'],
  animation: ['vrma'],
  preset: ['preset.json'],
  style: ['style.json'],
  bundle: ['zip'],
  look: ['look.json'],
  shader: ['glsl', 'graph.json'],
  image: [
    'png',
    'jpg',
    'jpeg',
    'webp',
    'avif',
    'tif',
    'tiff',
    'tga',
    'hdr',
    'exr',
    'ktx2',
    'psd',
    'psb',
    'kra',
    'krz',
    'cube',
  ],
} satisfies Record<string, string[]>;

export type FileType = keyof typeof EXTENSIONS;

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** Other tools' shaders. They are read as shaders, so that Problems can say what to change. */
export const FOREIGN_SHADER_EXTENSIONS = ['frag', 'vert', 'fs', 'fsh', 'hlsl', 'cginc', 'shader', 'gdshader', 'wgsl'];
export const isShaderFile = (path: string): boolean =>
  fileTypeOf(path) === 'shader' || FOREIGN_SHADER_EXTENSIONS.includes(extensionOf(path));

/** What a text editor may be handed. A shader can include a file of any name, which an editor might take for a project. */
export const isTextFile = (path: string): boolean =>
  isShaderFile(path) || ['json', 'celadon', 'glslinc', 'inc', 'h', 'txt', 'mtl'].includes(extensionOf(path));

const GRAPH_SUFFIX = /\.graph\.json$/i;
export const isGraphFile = (path: string): boolean => GRAPH_SUFFIX.test(path);
export const graphName = (path: string): string => basename(path).replace(GRAPH_SUFFIX, '');

export function fileTypeOf(path: string): FileType | undefined {
  return (Object.keys(EXTENSIONS) as FileType[]).find((type) =>
    EXTENSIONS[type].some((extension) => path.toLowerCase().endsWith(`.${extension}`)),
  );
}

/** Marks an image that ships with Celadon, so that projects hold no installation path. */
export const BUILT_IN_TEXTURE = 'celadon:';

/** Built-in shaders go by a bare name such as `toon`; anything else is a path. */
export function isBuiltInShader(reference: string): boolean {
  return /^[\w-]+$/.test(reference);
}

const CUBE_FACE_NAMES = [
  ['posx', 'negx', 'posy', 'negy', 'posz', 'negz'],
  ['px', 'nx', 'py', 'ny', 'pz', 'nz'],
];

/** All six files of a cube map, +X to −Z, when `path` is named like one of them. */
export function cubeFacesOf(path: string): string[] | undefined {
  const match = /^(.*[^a-z])?((?:pos|neg|p|n)[xyz])(\.\w+)$/i.exec(path);
  if (!match) return undefined;
  const [, before = '', face, extension] = match;
  const names = CUBE_FACE_NAMES.find((set) => set.includes(face.toLowerCase()))!;
  const withCaseOfFace = (name: string): string =>
    [...name].map((letter, index) => (/[A-Z]/.test(face[index]) ? letter.toUpperCase() : letter)).join('');
  return names.map((name) => before + withCaseOfFace(name) + extension);
}

/** URLs and network shares: following one from inside a file would make a network request. */
export function isRemote(reference: string): boolean {
  return /^([a-z][a-z0-9+.-]+:[/\\]|[/\\]{2})/i.test(reference);
}

export const MAX_FILE_NAME = 100;

/** A user's text as a file name that every system accepts. */
export function toFileName(text: string): string {
  const name = text
    .slice(0, MAX_FILE_NAME)
    // Cs is half of a character, as a cut may leave.
    .replace(/[\p{Cc}\p{Cs}<>:"/\\|?*]/gu, '-')
    .replace(/^[.\s]+|[.\s]+$/g, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)?$/i.test(name) ? `${name}_` : name;
}
