import { promiseTimeout } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowReactive, shallowRef, watch } from 'vue';
import type { Project } from '#shared/document/project';
import { compileGraph } from '#shared/graph/compile';
import { toShader } from '#shared/graph/read-graph';
import { hasErrors, toProblem, type Problem } from '#shared/problem';
import { createQueue } from '#shared/queue';
import type { ShaderDefinition } from '#shared/shader/definition';
import { toImageData } from '../../host/image-data';
import { assetHost, listen } from '../../host/main-process';
import { Engine } from '../../engine/engine';
import { useDocument } from '../../stores/document';
import { usePlayback } from '../../stores/playback';
import { useSelection } from '../../stores/selection';
import { useGraphEditor } from './graph-editor';
import { useGraphFile } from './graph-file';
import { useGraphTuning } from './graph-tuning';
import { PREVIEW_FRAME, previewScene, type PreviewSettings } from './preview-scene';

/** Compiling waits for a pause in the editing, so that the viewport comes first. */
const PAUSE_MS = 120;
/** Animated previews draw at most this often, and rest for twice as long as they took. */
const ANIMATION_MS = 1000 / 30;

interface Preview {
  scene: Project;
  isMoving: boolean;
}

/** The nodes' previews. One program on a second engine draws them all, and a uniform picks the node. */
export const useGraphPreviews = defineStore('graphPreviews', () => {
  const [doc, selection, playback] = [useDocument(), useSelection(), usePlayback()];
  const [file, editor, tuning] = [useGraphFile(), useGraphEditor(), useGraphTuning()];
  const pictures = shallowReactive(new Map<string, ImageData>());
  /** The nodes whose previews can be seen. */
  const inSight = shallowReactive(new Set<string>());
  /** What compiling for the previews found, which covers a graph that nothing in the scene uses. */
  const problems = shallowRef<Problem[]>([]);
  /** By node, those that the compiled program can draw. */
  const previews = shallowRef(new Map<string, Preview>());
  const [isCompiling, isPainting] = [shallowRef(false), shallowRef(false)];
  const outdated = new Set<string>();
  const inTurn = createQueue();
  let engine: Engine | undefined;
  let shader: ShaderDefinition;
  let [compiledFor, timer, latest, time] = ['', 0, 0, 0];

  /** Those of the material or effect that uses the graph, so that previews agree with the viewport. */
  const settings = computed((): PreviewSettings => {
    const look = selection.material?.look.shader === editor.root ? selection.material.look : undefined;
    return {
      values: look?.values ?? doc.project.post.find((effect) => effect.shader === editor.root)?.values,
      globals: doc.project.globals,
      look: { backgroundValues: look?.backgroundValues, role: look?.role },
      shape: file.graph?.previewShape,
    };
  });
  const animated = computed(() => [...inSight].filter((id) => previews.value.get(id)?.isMoving));

  function forget(): void {
    [problems.value, previews.value, compiledFor] = [[], new Map(), ''];
  }

  async function compile(): Promise<void> {
    const inspect = [...editor.analysis.values()].flatMap(({ node, shape: { outputs } }) =>
      node.preview && outputs.length > 0 ? [{ node: editor.prefix + node.id, port: outputs[0].name }] : [],
    );
    const { root, prefix } = editor;
    if (inspect.length === 0 && editor.isInUse) return forget();
    const library = file.currentLibrary();
    const compiled = compileGraph(library.graph(root), root, library, { inspect });
    shader = toShader(compiled, root, library);
    const key = JSON.stringify([shader, settings.value, compiled.inspected]);
    if (key === compiledFor) return;
    [problems.value, previews.value, compiledFor] = [shader.problems, new Map(), ''];
    if (hasErrors(shader.problems)) return;

    const readShader: typeof assetHost.readShader = async (kind, reference) =>
      reference === shader.path ? shader : assetHost.readShader(kind, reference);
    engine ??= new Engine(document.createElement('canvas'), { ...assetHost, readShader, watch: () => undefined });
    engine.follow({ project: previewScene(shader, settings.value, 0), tuning: tuning.current });
    await engine.fileChanged(root);
    const { problems: found, usesTime } = engine.status;
    problems.value = found;
    if (hasErrors(found)) return;

    previews.value = new Map(
      compiled.inspected.map((link, index) => [
        link.node.slice(prefix.length),
        { scene: previewScene(shader, settings.value, index), isMoving: usesTime && compiled.moving.includes(link) },
      ]),
    );
    for (const id of pictures.keys()) if (!previews.value.has(id)) pictures.delete(id);
    compiledFor = key;
    void repaint([...inSight, ...previews.value.keys()]);
  }

  async function paint(id: string): Promise<void> {
    const preview = previews.value.get(id);
    if (!preview || !editor.canvas) return;
    engine!.follow({ project: preview.scene, tuning: tuning.current });
    const picture = await engine!.capture({ ...PREVIEW_FRAME, time }, shader.kind !== 'post', true);
    if (previews.value.get(id) === preview) pictures.set(id, toImageData(picture));
  }

  function attempt(work: () => Promise<void> | undefined): Promise<void> {
    return inTurn(work).catch(
      (error) => void ([problems.value, previews.value] = [[toProblem(error, file.path)], new Map()]),
    );
  }

  /** One at a time, with room for the pointer between them. */
  async function repaint(ids: Iterable<string>): Promise<void> {
    for (const id of ids) outdated.add(id);
    if (isPainting.value) return;
    isPainting.value = true;
    for (const id of outdated) {
      outdated.delete(id);
      await attempt(() => paint(id));
      await promiseTimeout(0);
    }
    isPainting.value = false;
  }

  function schedule(): void {
    const turn = ++latest;
    clearTimeout(timer);
    isCompiling.value = Boolean(file.graph && editor.canvas);
    // Some may have been left undrawn.
    if (!isCompiling.value) return void (compiledFor = '');
    timer = window.setTimeout(async () => {
      await attempt(() => (turn === latest ? compile() : undefined));
      isCompiling.value &&= turn !== latest;
    }, PAUSE_MS);
  }

  /** They keep the viewport's time while that runs, and otherwise their own. */
  async function animate(signal: AbortSignal): Promise<void> {
    for (let last = performance.now(); !signal.aborted; await new Promise(requestAnimationFrame)) {
      const start = performance.now();
      time = playback.isRunning ? playback.time : time + (start - last) / 1000;
      last = start;
      for (const id of animated.value) await attempt(() => paint(id));
      const spent = performance.now() - start;
      // Half a frame passes on average before the next one begins.
      await promiseTimeout(Math.max(ANIMATION_MS - spent - 8, 2 * spent));
    }
  }

  watch(
    [() => editor.analysis, () => editor.canvas, () => editor.isInUse, () => JSON.stringify(settings.value)],
    schedule,
    { immediate: true },
  );
  watch(
    () => tuning.current,
    () => repaint(inSight),
  );
  watch(
    () => playback.isPlaying && animated.value.length > 0,
    (isAnimated, _, onCleanup) => {
      const stopping = new AbortController();
      onCleanup(() => stopping.abort());
      if (isAnimated) void animate(stopping.signal);
    },
  );
  watch(
    () => (playback.isPlaying ? undefined : ([playback.time, animated.value] as const)),
    (paused) => {
      if (!paused) return;
      time = paused[0];
      void repaint(paused[1]);
    },
  );
  watch(
    () => file.path,
    () => {
      forget();
      pictures.clear();
    },
  );
  listen('file:changed', async ({ path }) => {
    if (path === shader?.path || !(await engine?.fileChanged(path))) return;
    compiledFor = '';
    schedule();
  });

  return { pictures, inSight, problems, isBusy: computed(() => isCompiling.value || isPainting.value) };
});
