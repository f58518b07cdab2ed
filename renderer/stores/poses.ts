import { defineStore } from 'pinia';
import { computed } from 'vue';
import { NO_HUMANOID, playAnimation, removeAnimation, setExpression } from '#shared/document/pose';
import type { Model } from '#shared/document/project';
import type { ModelSummary } from '#shared/model/summary';
import { basename } from '#shared/paths';
import { FileError, hasErrors } from '#shared/problem';
import { request } from '../host/main-process';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { usePlayback } from './playback';
import { useSceneEdits } from './scene-edits';
import { useSelection } from './selection';

export interface Posable {
  model: Model;
  summary: ModelSummary;
}

/** Edits to a model's stance, VRM animations and expressions. */
export const usePoses = defineStore('poses', () => {
  const [doc, store, notices, playback] = [useDocument(), useEngine(), useNotices(), usePlayback()];
  const [scene, selection] = [useSceneEdits(), useSelection()];

  /** The selected model first. */
  const candidates = computed(() =>
    [selection.model, ...doc.project.models].flatMap((model): Posable[] => {
      const summary = model && store.status.models.get(model.id);
      return summary ? [{ model, summary }] : [];
    }),
  );
  const figure = computed(() => candidates.value.find(({ summary }) => summary.isFigure));
  /** The one that the editor shows. */
  const shown = computed(() =>
    candidates.value.find(({ summary }) => summary.isFigure || summary.expressions.length > 0),
  );

  /** It stops any clip, which would hide the stance. */
  function stand({ id }: Model, stance: Model['stance']): void {
    scene.editModel(id, (model) => {
      delete model.clip;
      if (stance) model.stance = stance;
      else delete model.stance;
    });
  }

  function play({ id }: Model, clip: string): void {
    scene.editModel(id, (model) => (model.clip = clip));
    Object.assign(playback, { time: 0, isPlaying: true });
  }

  /** A file that does not load is reported and not added. */
  async function addAnimation(path?: string): Promise<void> {
    const file = path ?? (await request('files:pick', 'animation'));
    if (!file) return;
    const model = figure.value?.model;
    if (!model) throw new FileError(file, `the scene ${NO_HUMANOID} to play it on`);
    await store.engine.preload.animation(file, (problems) => {
      if (hasErrors(problems)) return notices.fail(...problems);
      notices.dismissFor(file);
      scene.editModel(model.id, (draft) => playAnimation(draft, file));
      Object.assign(playback, { time: 0, isPlaying: true });
      notices.status = `Playing ${basename(file)}`;
    });
  }

  return {
    figure,
    shown,
    stand,
    play,
    addAnimation,
    removeAnimation: ({ id }: Model, file: string): void =>
      scene.editModel(id, (model) => removeAnimation(model, file)),
    setWeight: ({ id }: Model, name: string, weight?: number): void =>
      scene.editModel(id, (model) => setExpression(model, name, weight)),
    resetWeights: ({ id }: Model): void => scene.editModel(id, (model) => delete model.expressions),
  };
});
