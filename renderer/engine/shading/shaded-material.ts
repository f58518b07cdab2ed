import type { Values } from '#shared/document/values';
import type { RenderState, Switches } from '#shared/shader/definition';
import { MOVE_UV } from '#shared/shader/host-api';
import { mappingUniform } from '#shared/shader/slots';
import type { MapName } from '#shared/shader/standard-inputs';
import { filled } from '#shared/shader/switches';
import type { Variant } from '#shared/shader/variant';
import type { MeshFeatures } from '../assets/models/mesh-features';
import { userCode, variantFor, type Defines, type MeshRecipe, type UserCode, type VeilCode } from './assemble';
import type { Inputs } from './inputs';
import { isSeeThrough, stateOf, type FullState } from './render-state';
import { reachOf, type SceneReads } from './scene-reads';
import type { Mapping, SlotOwner } from './slots';
import type { BoundShader } from './uniforms';

export interface Lighting {
  /** Whether the main light's shadow falls on it. */
  shadows: boolean;
  additionalLights: number;
  /** The indices of the lamps whose shadows do, as in `0,2`, and whether one of those is directional. */
  lampShadows?: string;
  parallelLampShadows?: boolean;
  /** One bit for each lamp that keeps to the other role. */
  unlitBy?: number;
  castsNoShadow?: boolean;
  /** What the early effects, such as fog, lay over it where it is drawn after them. */
  veils?: VeilCode[];
}

/** A shader with its values, as uniforms and as the document has them. */
export interface ValuedShader extends BoundShader {
  values: Values;
  /** Of a material's own shader. */
  owner?: SlotOwner;
}

export interface RecipeOptions {
  /** With the function to call for each pixel. Without them, only the standard inputs decide. */
  fragment?: { code: UserCode; entry: string };
  defines: Defines;
  /** Default: the material's. */
  cull?: FullState['cull'];
  /** Default: as the scene is lit. */
  shadows?: boolean;
  /** The standard maps to sample. Default: all that are filled. */
  maps?: MapName[];
}

/** One material on one kind of mesh: all that techniques plan their draws from. It never changes. */
export class ShadedMaterial {
  readonly code: UserCode;
  readonly variant: Variant;
  readonly state: FullState;
  /** It must neither shadow nor hide the body inside it, whatever its shader says. Double-sided overrules that. */
  readonly isModelledHull: boolean;
  readonly usesAlpha: boolean;
  /** Drawn after the solid surfaces and the backdrop, and left out of the scene's depth and normals. */
  readonly isLate: boolean;
  readonly drawOrder: number;
  readonly depthOffset: number;
  private readonly isCutout: boolean;

  constructor(
    readonly bound: ValuedShader,
    readonly inputs: Inputs,
    private readonly mesh: MeshFeatures,
    private readonly lighting: Lighting,
    /** Those given in the editor, which win over `tags`. */
    readonly ownTags: Record<string, string> = {},
  ) {
    const { alphaMode, doubleSided, drawOrder, depthOffset } = inputs.values;
    this.code = this.codeOf(bound);
    this.variant = variantFor(this.code);
    const declared: RenderState = { ...this.variant.state, ...(lighting.castsNoShadow && { castShadow: 'off' }) };
    this.isModelledHull = mesh.modelledHull && !doubleSided;
    this.state = stateOf(this.isModelledHull ? { ...declared, cull: 'back', castShadow: 'off' } : declared, {
      blend: alphaMode === 'blend' ? 'alpha' : 'off',
      cull: doubleSided ? 'none' : 'back',
    });
    this.isCutout = alphaMode === 'cutout';
    this.usesAlpha = alphaMode !== 'opaque' || this.state.blend !== 'off';
    this.isLate = isSeeThrough(this.state) || this.variant.needs('shade').sceneColor;
    this.drawOrder = (declared.drawOrder ?? 0) + (drawOrder as number);
    this.depthOffset = (declared.depthOffset ?? 0) + (depthOffset as number);
  }

  get veils(): VeilCode[] {
    return this.lighting.veils ?? [];
  }

  get displaces(): boolean {
    return this.variant.functions.has('displace');
  }

  /** Whether the shader itself can open holes or move them, and so has to run in every technique. */
  get shapesCoverage(): boolean {
    const { state, discards, functions } = this.variant;
    return state.blend === 'alpha' || discards || (this.usesAlpha && functions.has(MOVE_UV));
  }

  /** `RenderType` follows from the render state, unless the file says otherwise. */
  get tags(): Record<string, string> {
    const RenderType = this.state.blend !== 'off' ? 'Transparent' : this.isCutout ? 'Cutout' : 'Opaque';
    return { RenderType, ...this.variant.tags };
  }

  /** For the techniques that need its outline but not its colour. */
  get coverageFragment(): RecipeOptions['fragment'] {
    return this.shapesCoverage ? { code: this.code, entry: 'shade' } : undefined;
  }

  /** A shader as it is compiled on this material: its own, or a view. */
  codeOf(bound: BoundShader, subShader?: number): UserCode {
    const switches: Switches = { ...bound.switches, ADDITIONAL_LIGHTS: this.lighting.additionalLights };
    for (const name of Object.keys(this.inputs.maps)) switches[filled(name)] = true;
    return userCode({ ...bound, switches }, subShader);
  }

  /** Every recipe has the material's own vertex stage, so that all agree on skinning and displacement. */
  recipe({
    fragment,
    defines,
    cull = this.state.cull,
    shadows = this.lighting.shadows,
    maps,
  }: RecipeOptions): MeshRecipe {
    const sampled = Object.entries(this.inputs.maps).filter(([name]) => maps?.includes(name as MapName) ?? true);
    return {
      mesh: this.mesh,
      maps: Object.fromEntries(sampled.map(([name, { mapping }]) => [name, mapping.uvSet])),
      vertex: this.displaces ? this.code : undefined,
      fragment: fragment?.code,
      albedoSlots: fragment?.code === this.code && !maps ? this.albedoSlots() : [],
      defines: {
        ...defines,
        CELADON_ENTRY: fragment?.entry ?? false,
        CELADON_SHADOWS: shadows,
        ...(fragment && variantFor(fragment.code).needs(fragment.entry).lights && this.lampDefines(defines)),
        CELADON_CUTOUT: this.isCutout,
        CELADON_USES_ALPHA: String(this.usesAlpha),
        // three.js culls front faces by reversing the winding, which also reverses `gl_FrontFacing`.
        CELADON_FACING: defines.CELADON_FACING ?? (cull === 'front' ? '-1.0' : '(gl_FrontFacing ? 1.0 : -1.0)'),
      },
    };
  }

  /** Writes `celadon_id` wherever it is at least `celadon_faintest` opaque. Shadows and picking share the program. */
  coverageRecipe(): MeshRecipe {
    const fragment = this.coverageFragment;
    const maps: MapName[] | undefined = fragment ? undefined : this.usesAlpha ? ['albedoMap', 'opacityMap'] : [];
    return this.recipe({ fragment, defines: { CELADON_COVERAGE: true }, cull: 'back', shadows: false, maps });
  }

  /** Most VRM files have one image as both their colour map and their shade map. */
  private albedoSlots(): string[] {
    const { albedoMap } = this.inputs.maps;
    if (albedoMap?.mapping.uvSet !== 0) return [];
    const { uniforms } = this.bound;
    return [...this.variant.needsToCompile.slots.keys()].filter(
      (name) =>
        uniforms[name] === albedoMap.texture &&
        isSameMapping(uniforms[mappingUniform(name)] as Mapping, albedoMap.mapping),
    );
  }

  private lampDefines({ CELADON_COVERAGE, CELADON_GEOMETRY }: Defines): Defines {
    const { lampShadows, parallelLampShadows = false, unlitBy } = this.lighting;
    const isColored = !CELADON_COVERAGE && !CELADON_GEOMETRY;
    return {
      CELADON_UNLIT_BY: unlitBy || false,
      CELADON_LAMP_SHADOWS: (isColored && lampShadows) || false,
      CELADON_PARALLEL_LAMPS: isColored && parallelLampShadows,
    };
  }
}

function isSameMapping(a: Mapping, b: Mapping): boolean {
  return a.uvSet === b.uvSet && a.transform.equals(b.transform) && a.channel.join() === b.channel.join();
}

/** What an entry function reads of the scene, if anything. */
export function readsOf(fragment: RecipeOptions['fragment'], values: Values): SceneReads | undefined {
  if (!fragment) return undefined;
  const { shader } = fragment.code;
  const { sceneColor: color, sceneGeometry: geometry } = variantFor(fragment.code).needs(fragment.entry);
  return color || geometry ? { color, geometry, reach: reachOf(shader.reach, shader, values) } : undefined;
}
