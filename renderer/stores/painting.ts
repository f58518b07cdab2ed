import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { copyOf, type TextureValue } from '#shared/document/values';
import { frontSwitchOf } from '#shared/face-shadow/front-switch';
import type { NewFiles } from '#shared/painting-requests';
import { basename } from '#shared/paths';
import { isTextureKind, type Parameter } from '#shared/shader/definition';
import { isPerRole, valueForRole } from '#shared/shader/parameter-values';
import { STANDARD_INPUTS, type MapName } from '#shared/shader/standard-inputs';
import { blankFor, faceFor, isUnlit, type PaintedSlot } from '../engine/painting/new-painting';
import { request } from '../host/main-process';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { useSelection } from './selection';
import { useShaderEdits } from './shader-edits';

/** A neutral image, a copy of the one in the slot, or the masks of a face shadow map. */
export type PaintingKind = 'blank' | 'copy' | 'masks';

export interface PaintingTarget extends PaintedSlot {
  /** The selected materials wear it. Otherwise it is an effect's, a view's or a graph's. */
  isOnModel: boolean;
  assign(value: TextureValue): void;
}

const LOPSIDED =
  "the face's UVs are not mirrored about u = 0.5, so this map will be wrong for light from the figure's right. Give " +
  'the face a UV set that is, such as a projection from the front, and choose it in the slot before making masks';

/** New images to paint in another program. */
export const usePainting = defineStore('painting', () => {
  const [doc, store, notices, selection, edits] = [
    useDocument(),
    useEngine(),
    useNotices(),
    useSelection(),
    useShaderEdits(),
  ];

  const isMakingMasks = shallowRef(false);

  async function cancelMasks(): Promise<void> {
    isMakingMasks.value = false;
    await request('painting:cancel');
  }

  /** Writes the files where the user says, and assigns them as one edit. */
  async function start(kind: PaintingKind, target: PaintingTarget): Promise<void> {
    const { parameter, input, isOnModel } = target;
    // A copy keeps the layout of the model's map that it was made from.
    const { uvSet, channel, tiling, rotation, offset, modelMap } = target.value;
    const kept = { uvSet, channel, tiling, rotation, offset, ...(kind === 'copy' && { modelMap }) };
    const slot: PaintedSlot = { parameter, input, value: { file: null, ...copyOf(kept) } };
    const name = `${isOnModel ? `${selection.material?.label} ` : ''}${kind === 'masks' ? 'light' : nameOf(parameter)}`;
    const batches = isOnModel ? store.engine.scene.batchesOf(selection.materials) : [];

    async function newMap(): Promise<void> {
      const made = await request('painting:newMap', { name, ...(await blankFor(slot, batches, kind === 'copy')) });
      if (made) await use(made, (file) => target.assign({ ...slot.value, file }));
    }

    async function newMasks(): Promise<void> {
      const { layout, ...face } = await faceFor(slot, batches);
      const made = isMakingMasks.value && (await request('painting:newMasks', { name, ...face }));
      isMakingMasks.value = false;
      if (!made) return;
      const assign = (file: string): void =>
        edits.editLook(({ values }) => {
          values[parameter.name] = { ...(layout !== 'front' && slot.value), file, derived: { recipe: 'faceShadow' } };
          if (layout === 'front') values[frontSwitchOf(parameter.name)] = true;
          else delete values[frontSwitchOf(parameter.name)];
        });
      await use(made, assign, ' and the masks beside it');
      if (layout === 'lopsided') notices.fail({ severity: 'warning', file: made.file, message: LOPSIDED });
    }

    async function use({ file, guide }: NewFiles, assign: (file: string) => void, others = ''): Promise<void> {
      await edits.useImage(assign, parameter.kind === 'cubeMap', file);
      const layout = guide ? `. ${basename(guide)} shows the layout` : '';
      notices.status = `Watching ${basename(file)}${others}. Paint in any program, and each save shows here${layout}`;
    }

    notices.activity = kind === 'masks' ? 'Making masks from the model' : 'Making a map to paint';
    isMakingMasks.value = kind === 'masks';
    await notices.attempt(kind === 'masks' ? newMasks : newMap, isOnModel ? selection.model?.file : undefined);
    isMakingMasks.value = false;
    notices.activity = undefined;
  }

  /** The selected material's slots that are switched on, for the menu. */
  const slots = computed((): PaintingTarget[] => {
    const { material } = selection;
    const shader = material && store.shader('material', material.look.shader);
    if (!material || !shader) return [];
    const { look, role } = material;
    const batch = store.status && store.engine.scene.batchesOf([material]).at(0);
    const isPaintable = ({ kind, isLut }: Parameter): boolean => isTextureKind(kind) && !isLut;
    const own = shader.parameters.filter((one) => isPaintable(one) && batch?.material.variant.parameters.has(one.name));
    return [
      ...(STANDARD_INPUTS as Parameter[]).filter(isPaintable).map((parameter) => ({
        parameter,
        input: parameter.name as MapName,
        value: (look.inputs[parameter.name] as TextureValue | undefined) ?? { file: null },
        assign: (value: TextureValue) =>
          edits.editLook(({ inputs }) => {
            inputs[parameter.name] = value;
            if (parameter.name === 'emissionMap' && batch && isUnlit(batch)) inputs.emissionColor = '#ffffff';
          }),
      })),
      ...own.map((parameter) => ({
        parameter,
        value: valueForRole(parameter, look, role, doc.project.globals) as TextureValue,
        assign(value: TextureValue) {
          const field = role === 'background' && isPerRole(parameter, look) ? 'backgroundValues' : 'values';
          if (parameter.global) doc.edit(({ globals }) => (globals[parameter.name] = value));
          else edits.editLook((draft) => (draft[field][parameter.name] = value));
        },
      })),
    ].map((slot) => ({ ...slot, isOnModel: true }));
  });

  return { start, slots, isMakingMasks, cancelMasks };
});

/** Several slots of a shader may be labelled "Map", each in its own group. */
export function nameOf({ label, group }: Parameter): string {
  return (group && /^(map|mask)$/i.test(label) ? `${group} ${label}` : label).replace('/', ' ').toLowerCase();
}
