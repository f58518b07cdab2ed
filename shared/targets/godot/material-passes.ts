import { variantOf } from '../../shader/variant';
import { present } from '../present';
import type { ExportedEffect, ExportedMaterial } from '../scene';

/** One of the chain of Godot materials that draws a look. */
export interface MaterialPass {
  name: 'surface' | 'hull' | 'wires' | 'caster';
  /** The function that gives its colour. Without one, it is only as opaque as the surface. */
  entry?: string;
  modes: string[];
  /** Those of stages.gdshaderinc that are on, without `CELADON_`. */
  switches: string[];
  priority: number;
}

const BLEND_MODES = { off: 'blend_mix', alpha: 'blend_mix', additive: 'blend_add', multiply: 'blend_mul' };
const CULL_MODES = { back: 'cull_back', front: 'cull_front', none: 'cull_disabled' };
/** Godot draws whatever reads the scene's depth with the transparent surfaces. A solid one comes before those. */
const SOLID_READER_PRIORITY = -64;

/** Each makes a material slower to compile and to draw, so only a scene that has it gets its code. */
export interface SceneFeatures {
  hasLampShadows: boolean;
  hasEarlyEffects: boolean;
}

export function hasEarlyEffect(effects: ExportedEffect[]): boolean {
  return effects.some(({ placement }) => placement === 'beforeTransparent');
}

export function passesOf(
  material: ExportedMaterial,
  { hasLampShadows, hasEarlyEffects }: SceneFeatures,
): MaterialPass[] {
  const { state, isLate, usesAlpha, hasHull, shader, switches } = material;
  const variant = variantOf(shader, switches);
  const isSolidReader = !isLate && variant.needs('shade').sceneGeometry;
  const casts = state.castShadow === 'on';
  const priority = (offset = 0): number => Math.max(-128, Math.min(127, state.drawOrder + offset));
  const colored = (name: MaterialPass['name'], entry: string, modes: string[], more: string[]): MaterialPass => {
    const { hostNames, discards, lights } = variant.needs(entry);
    const receives = state.blend !== 'multiply' && !material.receivesNoShadow;
    const fromLamps = receives && hasLampShadows && lights;
    const isLit = fromLamps || (receives && hostNames.has('mainLight'));
    return {
      name,
      entry,
      modes: [...modes, isLit ? 'ambient_light_disabled' : 'unshaded'],
      switches: [...more, ...present({ RECEIVES_SHADOW: isLit, LAMP_SHADOWS: fromLamps, DISCARDS: discards })],
      priority: priority(isSolidReader ? SOLID_READER_PRIORITY : 0),
    };
  };
  const modesFor = (cull: keyof typeof CULL_MODES): string[] => [
    BLEND_MODES[state.blend],
    CULL_MODES[cull],
    state.depthWrite === 'off'
      ? 'depth_draw_never'
      : isLate || isSolidReader
        ? 'depth_draw_always'
        : 'depth_draw_opaque',
    ...present({ depth_test_disabled: state.depthTest === 'off' }),
  ];
  const modes = modesFor(state.cull);
  const blending = present({
    BLENDS: state.blend === 'alpha' || state.blend === 'additive',
    ADDS: state.blend === 'additive',
    MULTIPLIES: state.blend === 'multiply',
  });

  const ofSurface = present({ CASTS_NO_SHADOW: !casts, AFTER_EFFECTS: isSolidReader && hasEarlyEffects });
  const passes = [colored('surface', 'shade', modes, [...blending, ...ofSurface])];
  if (hasHull && shader.hasPlainHull)
    passes.push(
      colored('hull', 'shadeHull', modesFor('front'), [...blending, 'HULL', 'PLAIN_HULL', 'CASTS_NO_SHADOW']),
    );
  else if (hasHull) passes.push(colored('hull', 'shadeHull', ['cull_front'], ['HULL', 'CASTS_NO_SHADOW']));
  else if (variant.functions.has('shadeWire'))
    passes.push(colored('wires', 'shadeWire', [...modes, 'wireframe'], [...blending, 'WIRES', 'CASTS_NO_SHADOW']));

  // What Godot draws with the transparent surfaces casts no shadow and is not in the scene's depth. This stands in.
  // A solid one has the look's colours, which show through glass, and which the early effects work on.
  if (isSolidReader) {
    const switches = ['STANDS_IN', ...present({ CASTS_NO_SHADOW: !casts })];
    passes.push({ ...colored('caster', 'shade', [CULL_MODES[state.cull]], switches), priority: priority() });
  } else if (isLate && casts) {
    const { discards, sceneColor, sceneGeometry } = variant.needs('shade');
    passes.push({
      name: 'caster',
      entry: discards && !sceneColor && !sceneGeometry ? 'shade' : undefined,
      modes: [CULL_MODES[state.cull], 'unshaded'],
      switches: ['ONLY_CASTS_SHADOW', ...present({ SKIPS_FAINT: usesAlpha })],
      priority: priority(),
    });
  }
  if (hasLampShadows && casts)
    for (const pass of passes)
      pass.switches.push('UNDER_LAMPS', ...present({ PASSES_LAMPS: Boolean(material.passesLamps) }));
  return passes;
}
