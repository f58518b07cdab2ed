import { produce } from 'immer';
import { basename, extname } from 'pathe';
import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { lightFromBehind } from '#shared/document/first-view';
import { createProject, type Project } from '#shared/document/project';
import { fileTypeOf } from '#shared/file-types';
import { request } from '../app/main-process';
import type { Preloaded } from '../engine/engine';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { usePlayback } from './playback';
import { useSelection } from './selection';
import { useViewport } from './viewport';
import { useViews } from './views';

/** Opening and saving the project. */
export const useFiles = defineStore('files', () => {
  const [doc, notices, viewport, playback] = [useDocument(), useNotices(), useViewport(), usePlayback()];
  const { engine } = useEngine();
  const demoPath = shallowRef('');
  const name = computed(() =>
    doc.path === demoPath.value ? 'Demo' : basename(doc.path, extname(doc.path)) || 'Untitled',
  );
  /** A project that did not open because none of its models loads. Relinking can mend it. */
  const blocked = shallowRef<{ path: string; project: Project }>();
  let opening: Promise<unknown> = Promise.resolve();

  /** The open scene stays as it was unless at least one of the new one's models loads. Opens run in turn. */
  function open(path: string): Promise<boolean> {
    const opened = opening.then(async () => {
      notices.activity = `Opening ${basename(path)}…`;
      const succeeded = await notices.attempt(async () => {
        const project = await request('project:read', path);
        return engine.preloadModels(project.models, (outcomes) => adopt(project, path, outcomes));
      }, path);
      notices.activity = undefined;
      return succeeded ?? false;
    });
    opening = opened;
    return opened;
  }

  async function adopt(read: Project, path: string, outcomes: Preloaded[]): Promise<boolean> {
    if (outcomes.length > 0 && outcomes.every(({ summary }) => !summary)) {
      blocked.value = fileTypeOf(path) === 'project' ? { path, project: read } : undefined;
      notices.fail(...outcomes.flatMap(({ problems }) => problems));
      return false;
    }
    if (!(await mayDiscard())) return false;
    const project = produce(read, (draft) => {
      if (fileTypeOf(path) !== 'model') return;
      draft.environment.floorShadow = true;
      if (outcomes[0].summary!.facesBackwards) lightFromBehind(draft);
    });
    await request('project:adopt', path);
    show(project, path);
    await engine.settled(true);
    notices.status = `Opened ${basename(path)}`;
    return true;
  }

  async function openRepaired(project: Project): Promise<void> {
    const { path, project: onDisk } = blocked.value!;
    if (await engine.preloadModels(project.models, (outcomes) => adopt(project, path, outcomes)))
      doc.markSaved(onDisk, path);
  }

  /** Offers the unsaved work that a crash left behind. */
  async function recover(): Promise<boolean> {
    const recovered = await notices.attempt(() => request('project:recover'));
    if (!recovered) return false;
    await engine.preloadModels(recovered.project.models, () => {
      show(recovered.project, recovered.path);
      // Nothing on disk equals it.
      doc.markSaved(createProject(), recovered.path);
    });
    notices.status = 'Recovered your unsaved work';
    return true;
  }

  /** The camera and the clock are saved with a project, though moving them is no edit. */
  function withPose(project: Project): Project {
    return { ...project, camera: viewport.camera, time: playback.time };
  }

  function show(project: Project, path: string): void {
    notices.failures = [];
    blocked.value = undefined;
    Object.assign(useViews(), { current: undefined, roles: undefined });
    doc.open(project, path);
    useSelection().clear();
    playback.restore();
    viewport.showFirstView(project.camera);
  }

  async function startNew(): Promise<void> {
    if (!(await mayDiscard())) return;
    await request('project:adopt', null);
    const project = createProject({ models: [{ id: 'sphere', shape: 'sphere' }], environment: { floorShadow: true } });
    await engine.preloadModels(project.models, () => show(project, ''));
  }

  async function browse(): Promise<void> {
    const path = await request('files:pick', 'scene');
    if (path) await open(path);
  }

  async function save(askWhere = false): Promise<boolean> {
    const version = doc.project;
    const result = await notices.attempt(() => request('project:save', { project: withPose(version), askWhere }));
    if (!result) return false;
    // Saving the demo copies its files, and the document moves over to the copies.
    const hasMoved = result.hasMovedFiles && doc.project === version;
    if (hasMoved) doc.open(result.project, result.path);
    else doc.markSaved(version, result.path);
    notices.status = `Saved ${basename(result.path)}`;
    return true;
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
    return answer === "Don't Save" || (answer === 'Save' && (await save()));
  }

  return { demoPath, name, blocked, openRepaired, recover, withPose, open, browse, startNew, save, mayDiscard };
});
