import { defineStore } from 'pinia';
import { entryFor } from '#shared/document/materials';
import { addPostEffectInOrder, type KnownEffect } from '#shared/document/post-stack';
import { allLooks, type Look, type MaterialAddress } from '#shared/document/project';
import { basename } from '#shared/paths';
import { hasErrors } from '#shared/problem';
import type { ShaderKind } from '#shared/shader/definition';
import { request } from '../host/main-process';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useLibrary } from './library';
import { useNotices } from './notices';
import { useSceneEdits } from './scene-edits';
import { useSelection } from './selection';
import { useViews } from './views';

/** Edits to looks, and putting shader and image files to use. */
export const useShaderEdits = defineStore('shaderEdits', () => {
  const [doc, notices, selection, views] = [useDocument(), useNotices(), useSelection(), useViews()];
  const [{ engine }, library] = [useEngine(), useLibrary()];

  function editLooks(targets: MaterialAddress[], change: (look: Look) => unknown): void {
    doc.edit((draft) => targets.forEach((target) => change(entryFor(draft, target))));
  }

  /** Changes every selected material. */
  function editLook(change: (look: Look) => unknown): void {
    editLooks(selection.materials, change);
  }

  /** An object that overrides its material's role takes the change itself. */
  function setRole(role: Look['role']): void {
    if (selection.objectEntry?.role) useSceneEdits().editSelectedObjects((entry) => (entry.role = role));
    else editLook((look) => (look.role = role));
  }

  function useEverywhere(shader: string): void {
    doc.edit((draft) => allLooks(draft).forEach((look) => (look.shader = shader)));
  }

  /** `unlisted` is what a post file that is not yet in use says of itself. */
  function use(kind: ShaderKind, reference: string, ...unlisted: KnownEffect[]): void {
    if (kind === 'view') {
      doc.edit(({ views }) => views.includes(reference) || views.push(reference));
      views.current = reference;
    } else {
      if (kind === 'post')
        doc.edit(({ post }) => addPostEffectInOrder(post, reference, [...library.effects, ...unlisted]));
      else editLook((look) => (look.shader = reference));
      selection.tab = kind;
    }
  }

  /** The file itself says whether it is a material, a post effect or a view. */
  async function useFile(path?: string): Promise<void> {
    const reference = path ?? (await request('files:pick', 'shader'));
    if (!reference) return;
    const { kind, lines, problems, isFinish, order } = await request('shader:read', { kind: 'material', reference });
    if (lines.length === 0) notices.fail(...problems);
    else use(kind, reference, { reference, isFinish, order });
  }

  /** Writes a starter file, or a copy of `copyOf`, where the user says. */
  async function create(
    kind: ShaderKind,
    copyOf?: string,
    put = (path: string): void => use(kind, path),
  ): Promise<void> {
    const path = await notices.attempt(() => request('shader:create', { kind, copyOf }));
    if (!path) return;
    put(path);
    notices.status = `Watching ${basename(path)}. Edit it in any program, and each save shows here`;
  }

  /** Calls `assign` only once the image has loaded, so that a broken file changes nothing. */
  async function useImage(assign: (file: string) => void, isCubeMap: boolean, path?: string): Promise<void> {
    const file = path ?? (await request('files:pick', 'image'));
    if (!file) return;
    await engine.preload.image(file, isCubeMap, (problems) =>
      hasErrors(problems) ? notices.fail(...problems) : assign(file),
    );
  }

  return { editLook, editLooks, setRole, useEverywhere, use, useFile, create, useImage };
});
