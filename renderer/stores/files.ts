import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { createProject, type Project } from '#shared/document/project';
import { referencedPaths } from '#shared/document/project-paths';
import { fileTypeOf } from '#shared/file-types';
import type { Scene } from '#shared/ipc';
import { basename, extname } from '#shared/paths';
import { createQueue } from '#shared/queue';
import { stageFirstPicture } from '#shared/styles/arrivals';
import { holdFiles, request } from '../host/main-process';
import type { Preloaded } from '../engine/preloader';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { usePlayback } from './playback';
import { useSaving } from './saving';
import { useSelection } from './selection';
import { useStyles } from './styles';
import { useViewport } from './viewport';
import { useViews } from './views';

/** Opening a project, a bare model or recovered work in place of what is open. */
export const useFiles = defineStore('files', () => {
  const [doc, notices, viewport, playback] = [useDocument(), useNotices(), useViewport(), usePlayback()];
  const [{ engine }, saving] = [useEngine(), useSaving()];
  const demoPath = shallowRef('');
  const name = computed(() =>
    doc.path === demoPath.value ? 'Demo' : basename(doc.path, extname(doc.path)) || 'Untitled',
  );
  /** A project that did not open because none of its models loads. Relinking can mend it. */
  const blocked = shallowRef<Scene>();
  const inTurn = createQueue();

  /** The open scene stays as it was unless at least one of the new one's models loads. */
  function open(path: string): Promise<boolean> {
    return inTurn(async () => {
      notices.activity = `Opening ${basename(path)}…`;
      const succeeded = await notices.attempt(async () => adopt(await request('project:read', path)), path);
      notices.activity = undefined;
      return succeeded ?? false;
    });
  }

  /** `project` is what to show in place of the file's own. */
  function adopt(scene: Scene, project = scene.project): Promise<boolean> {
    return withModels(project, async (outcomes) => {
      const { path } = scene;
      if (outcomes.length > 0 && outcomes.every(({ summary }) => !summary)) {
        blocked.value = fileTypeOf(path) === 'project' ? scene : undefined;
        notices.fail(...outcomes.flatMap(({ problems }) => problems));
        return false;
      }
      if (!(await mayDiscard())) return false;
      await saving.inTurn(async () => {
        // The answer to that question may have saved this very file.
        const latest = await request('project:read', path);
        await request('project:adopt', path);
        if (fileTypeOf(path) === 'model') show({ path, project: await stagedForModel(project, outcomes[0]) });
        else show(latest);
        if (project !== scene.project && latest.revision === scene.revision) doc.replace(project);
      });
      await engine.settled(true);
      notices.status = `Opened ${basename(path)}`;
      return true;
    });
  }

  async function withModels<Result>(
    project: Project,
    use: (outcomes: Preloaded[]) => Promise<Result> | Result,
  ): Promise<Result> {
    holdFiles('opening', referencedPaths(project));
    return engine.preload.models(project.models, use).finally(() => holdFiles('opening', []));
  }

  /** Offers the unsaved work that a crash left behind. It arrives as an edit to the saved project, which Undo takes back. */
  function recover(): Promise<boolean> {
    return inTurn(async () => {
      const work = await notices.attempt(() => request('project:recover'));
      if (!work) return false;
      const onDisk = work.path ? await request('project:read', work.path).catch(() => undefined) : undefined;
      await withModels(work.project, () => {
        show(work);
        saving.restore(work, onDisk);
      });
      notices.status = 'Recovered your unsaved work';
      return true;
    });
  }

  function show(scene: Scene): void {
    notices.failures = [];
    blocked.value = undefined;
    Object.assign(useViews(), { current: undefined, roles: undefined });
    saving.begin(scene);
    useSelection().clear();
    playback.restore();
    viewport.showFirstView(scene.project.camera);
  }

  function startNew(): Promise<void> {
    const project = createProject({ models: [{ id: 'sphere', shape: 'sphere' }], environment: { floorShadow: true } });
    return inTurn(() =>
      withModels(project, async () => {
        if (!(await mayDiscard())) return;
        await request('project:adopt', null);
        show({ path: '', project });
      }),
    );
  }

  async function browse(): Promise<void> {
    const path = await request('files:pick', 'scene');
    if (path) await open(path);
  }

  /** Asks about unsaved edits. False means that the user wants to stay. */
  async function mayDiscard(): Promise<boolean> {
    if (!doc.isUnsaved) return true;
    const question = {
      message: `Save your changes to ${name.value}?`,
      detail: 'They will be lost if you do not.',
      buttons: ['Save', "Don't Save", 'Cancel'],
    };
    const answer = await request('dialog:ask', question);
    return answer === "Don't Save" || (answer === 'Save' && (await saving.save()));
  }

  return {
    demoPath,
    name,
    blocked,
    openRepaired: (project: Project): Promise<boolean> => inTurn(() => adopt(blocked.value!, project)),
    recover,
    open,
    browse,
    startNew,
    save: saving.save,
    mayDiscard,
  };
});

async function stagedForModel(project: Project, { summary }: Preloaded): Promise<Project> {
  const styles = useStyles();
  await styles.refresh();
  const staged = structuredClone(project);
  stageFirstPicture(staged, summary!, styles.entries);
  return staged;
}
