import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { useDocument } from './document';
import { useEngine } from './engine';

/** The one clock that clips and shaders read. It stands still unless something visible uses it. */
export const usePlayback = defineStore('playback', () => {
  const [doc, engine] = [useDocument(), useEngine()];
  const time = shallowRef(0);
  const isPlaying = shallowRef(true);

  const hasClip = computed(() =>
    doc.project.models.some(({ id, clip }) => engine.status.models.get(id)?.clips.some(({ name }) => name === clip)),
  );
  const isRunning = computed(() => isPlaying.value && (hasClip.value || engine.status.usesTime));

  let lastTick = 0;
  watch(isRunning, () => (lastTick = performance.now()), { flush: 'sync' });

  function advance(): void {
    if (!isRunning.value) return;
    const now = performance.now();
    time.value += (now - lastTick) / 1000;
    lastTick = now;
  }

  /** A project saved in a pose opens in that pose. */
  function restore(): void {
    time.value = doc.project.time;
    isPlaying.value = doc.project.models.every(({ clip }) => clip === undefined);
  }

  return { time, isPlaying, isRunning, advance, restore };
});
