import { basename, extname } from '../../paths';
import headFormula from '../../shader/glsl/head-formula.glsl?raw';
import { HOST_STRUCTS } from '../../shader/host-api';
import { readShader } from '../../shader/reflect';
import { headVectors } from '../heads';
import { safeFileName } from '../names';
import { EXTRA_UVS_MARK, type ExportedMaterial } from '../scene';
import { COMMON_CODE } from '../translate/host-code';
import { translate } from '../translate/translate';
import { GODOT } from './dialect';
import type { Folder } from './folder';
import head from './files/head.gdshaderinc?raw';
import headScript from './files/head.gd?raw';
import host from './files/host.gdshaderinc?raw';
import lampShadows from './files/lamp_shadows.gdshaderinc?raw';
import stages from './files/stages.gdshaderinc?raw';
import surface from './files/surface.gdshaderinc?raw';
import { tabbed } from './look-code';
import { READ_MARK } from './marks';
import { passesOf, type MaterialPass, type SceneFeatures } from './material-passes';
import { withOurVariables } from './reserved';
import { shaderOf } from './shader-file';
import { float, made, TextResource, type Properties } from './text-resource';

const HIDDEN_FIELDS: Record<string, string[]> = { Surface: ['vec4 moreUvs'], Vertex: ['vec2 uv1', 'vec4 moreUvs'] };

const FORMULAS = ['unit', 'lamp', 'blackLight', 'panoramaUv', 'wrapLift', 'wrapFade', 'turnNormal', 'unfold'];
const NO_LOOK = readShader('/formulas.glsl', { libraryFolder: '/', readText: () => '' });

export function materialPath({ name }: Pick<ExportedMaterial, 'name'>): string {
  return `materials/${name}.tres`;
}

/** What every material's shader includes. */
export function writeHostCode(folder: Folder): void {
  folder.write('scripts/head.gd', headScript);
  const includes = {
    types: `// What a Celadon look is given. Positions and directions are in world space.\n\n${typesCode(false)}`,
    formulas: formulasCode(FORMULAS, COMMON_CODE),
    head_type: typesCode(true),
    head: [formulasCode(['headOf'], `vec3 celadon_unit(vec3 a, vec3 b);\n${headFormula}`), head].join('\n'),
    ...{ host, lamp_shadows: lampShadows, surface, stages },
  };
  for (const [name, code] of Object.entries(includes)) {
    folder.write(`shaders/celadon/${name}.gdshaderinc`, withOurVariables(withConstants(code)));
  }
}

/** Fills in what the files in files/ share with the exporter. */
export function withConstants(code: string): string {
  return code.replaceAll('$extrasMark', float(EXTRA_UVS_MARK)).replaceAll('$readMark', READ_MARK);
}

export function writeMaterial(material: ExportedMaterial, folder: Folder, features: SceneFeatures): void {
  const resource = new TextResource(folder.root);
  const [first, ...later] = passesOf(material, features).map((pass) => ({
    id: pass.name,
    properties: propertiesOf(material, pass, resource, folder),
  }));
  const next = later.reduceRight<string | undefined>(
    (after, { id, properties }) => resource.internal('ShaderMaterial', id, { next_pass: after, ...properties }),
    undefined,
  );
  folder.write(materialPath(material), resource.toResource('ShaderMaterial', { next_pass: next, ...first.properties }));
}

function propertiesOf(
  material: ExportedMaterial,
  pass: MaterialPass,
  resource: TextResource,
  folder: Folder,
): Properties {
  const { look, text, uniforms } = shaderOf(material, pass);
  const { path } = material.shader;
  const stem = safeFileName(basename(path, extname(path)).replace(/\.graph$/i, ''), 'look');
  const suffix = pass.name === 'surface' ? '' : `_${pass.name}`;
  const lookPath = folder.share(`shaders/${stem}${suffix}`, 'gdshaderinc', look);
  // Materials that differ only in their values share a shader, which Godot then compiles once.
  const shaderPath = folder.share(`shaders/${material.name}${suffix}`, 'gdshader', text(basename(lookPath)));

  const values: Properties = {
    celadon_lighting: resource.external('Texture2D', 'lighting.tres'),
    celadon_sky: resource.external('Texture2D', 'sky.tres'),
    celadon_modelRadius: float(material.modelRadius),
  };
  for (const [name, vector] of Object.entries(material.head ? headVectors(material.head) : {}))
    values[`celadon_${name}`] = made('Vector4', vector);
  for (const uniform of uniforms) {
    Object.assign(values, uniform.values);
    for (const [name, image] of Object.entries(uniform.images ?? {})) values[name] = folder.texture(image, resource);
    for (const [name, color] of Object.entries(uniform.fills ?? {})) {
      const id = `${pass.name}_${name}`;
      const stop = { offsets: made('PackedFloat32Array', [0]), colors: made('PackedColorArray', [...color, 1]) };
      const gradient = resource.internal('Gradient', `${id}_color`, stop);
      values[name] = resource.internal('GradientTexture1D', id, { gradient, width: 1 });
    }
  }
  return {
    resource_name: `"${material.name}${suffix}"`,
    render_priority: pass.priority,
    shader: resource.external('Shader', shaderPath),
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [`shader_parameter/${name}`, value])),
  };
}

/** The head's stand apart, since an older look may have its own of that name. */
function typesCode(ofHead: boolean): string {
  const structs = HOST_STRUCTS.filter(({ part }) => part !== 'passes' && (part === 'head') === ofHead).map(
    ({ name, fields }) => {
      const lines = fields.map(
        ({ type, name, length, about }) =>
          `\t${type} ${name}${length ? `[${length}]` : ''};${about && ` // ${about}`}\n`,
      );
      const hidden = (HIDDEN_FIELDS[name] ?? []).map((field) => `\t${field}; // For texture slots\n`);
      return `struct ${name} {\n${[...lines, ...hidden].join('')}};\n`;
    },
  );
  return structs.join('\n');
}

/** The studio's own, which the other includes call. */
function formulasCode(names: string[], before: string): string {
  const entries = names.map((name) => `celadon_${name}`);
  return `${tabbed(translate(NO_LOOK, GODOT, { entries, before }).code)}\n`;
}
