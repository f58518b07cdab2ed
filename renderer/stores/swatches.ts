import { useDebounceFn } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive, shallowRef, watch } from 'vue';
import { toHex, toLinearRgba } from '#shared/color';
import type { MaterialAddress } from '#shared/document/project';
import { materialKey } from '../engine/status';
import { toImageData } from '../host/image-data';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { useSelection, type SceneMaterial } from './selection';
import { useGesture } from './undo';
import { useViews } from './views';

const QUIET_MS = 250;
/** A turning light never goes quiet. */
const LONGEST_WAIT_MS = 2000;
/** The editor's, at twice its size. */
const SIDE = 96;

/** Rendered pictures of materials, by `materialKey`. Only those in view are drawn, one at a time, when the window is idle. */
export const useSwatches = defineStore('swatches', () => {
  const [doc, store, gesture, notices, views] = [useDocument(), useEngine(), useGesture(), useNotices(), useViews()];
  const pictures = shallowReactive(new Map<string, ImageData>());
  const inView = shallowReactive(new Set<MaterialAddress>());
  /** Whether all of those are up to date. */
  const isSettled = shallowRef(true);
  const drawnFrom = new Map<string, WeakRef<object>>();
  let [changes, isDrawing] = [0, false];

  const keyOf = ({ modelId, material }: MaterialAddress): string => materialKey(modelId, material);
  const isBusy = (): boolean =>
    Boolean(gesture.isUnderWay || notices.activity || views.filmed) || !store.engine.isDrawable;
  const isStale = (address: MaterialAddress): boolean => {
    const [basis, key] = [store.engine.swatches.basisOf(address), keyOf(address)];
    return basis ? basis !== drawnFrom.get(key)?.deref() : pictures.has(key);
  };

  async function redraw(address: MaterialAddress): Promise<void> {
    const [{ swatches }, { openings }, key] = [store.engine, doc, keyOf(address)];
    const basis = swatches.basisOf(address);
    if (basis) drawnFrom.set(key, new WeakRef(basis));
    else drawnFrom.delete(key);
    // Only a reset of the driver fails it, and that gives every material a new basis.
    const picture = basis && (await swatches.draw(address, SIDE).catch(() => undefined));
    if (picture && openings === doc.openings) pictures.set(key, toImageData(picture));
    else pictures.delete(key);
  }

  /** The editor's, and then down the list. */
  function inDrawingOrder(addresses: MaterialAddress[]): MaterialAddress[] {
    const { material, sceneMaterials } = useSelection();
    const keys = [material ?? [], sceneMaterials].flat().map(({ modelId, name }) => materialKey(modelId, name));
    return addresses.sort((a, b) => keys.indexOf(keyOf(a)) - keys.indexOf(keyOf(b)));
  }

  /** Gives way to any change, and starts again once that is over. */
  async function catchUp(): Promise<void> {
    if (isDrawing) return;
    isDrawing = true;
    const seen = changes;
    for (const address of inDrawingOrder([...inView].filter(isStale))) {
      await new Promise((idle) => requestIdleCallback(idle, { timeout: QUIET_MS }));
      if (isBusy()) break;
      if (isStale(address)) await redraw(address);
      if (changes !== seen) break;
    }
    isDrawing = false;
    if (changes !== seen) void later();
    else isSettled.value = !isBusy();
  }

  const later = useDebounceFn(catchUp, QUIET_MS, { maxWait: LONGEST_WAIT_MS });
  watch(
    () => [store.status, gesture.isUnderWay, notices.activity, views.filmed, [...inView]],
    () => {
      changes++;
      isSettled.value = false;
      void later();
    },
  );
  watch(
    () => doc.openings,
    () => [pictures, drawnFrom].forEach((known) => known.clear()),
  );

  /** What stands in for a picture. */
  const baseColorOf = ({ look, source }: SceneMaterial): string =>
    toHex(toLinearRgba((look.inputs.baseColor ?? source.inputs.baseColor) as string));

  return { pictures, inView, isSettled, baseColorOf };
});
