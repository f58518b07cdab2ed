import { LOOK_FILE, mapLookPaths, type LoadedLook } from '#shared/bundle/scene-look';
import { resolvedFrom } from '#shared/document/project-paths';
import { parseVersioned } from '#shared/document/versioned-file';
import type { FileAccess } from '../files/access';
import { readText } from '../files/disk';
import { readPreset } from '../files/presets';

/** Reads an imported `*.look.json` with its presets, and grants the files that they refer to. */
export function readLook(path: string, access: FileAccess): LoadedLook {
  const look = mapLookPaths(parseVersioned(readText(path), path, LOOK_FILE), (file) =>
    access.grant(resolvedFrom(path)(file)),
  );
  const presets = look.materials.map(({ preset }) => [preset, readPreset(preset, 'project', access).entry.preset]);
  return { look, presets: Object.fromEntries(presets) };
}
