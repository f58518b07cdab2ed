import { computed, type ComputedRef } from 'vue';
import { RIG_NAMES } from '#shared/document/lighting-rigs';
import { LIGHT_TYPES, MAX_LIGHTS, SHAPES } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import { basename } from '#shared/paths';
import { toLabel } from '#shared/shader/parameters';
import type { Command } from '../controls/command';
import { graphMenu } from '../graph/graph-commands';
import { useBlender } from '../stores/blender';
import { useExports } from '../stores/exports';
import { useImports } from '../stores/imports';
import { useDocument } from '../stores/document';
import { useEngine } from '../stores/engine';
import { useFiles } from '../stores/files';
import { useLibrary } from '../stores/library';
import { useLiveLink } from '../stores/live-link';
import { usePictures } from '../stores/pictures';
import { usePlayback } from '../stores/playback';
import { useSceneEdits } from '../stores/scene-edits';
import { useSelection } from '../stores/selection';
import { useShaderEdits } from '../stores/shader-edits';
import { chooseTextEditor } from '../stores/text-editor';
import { useVideo } from '../stores/video';
import { useViewport } from '../stores/viewport';
import { useViews } from '../stores/views';
import { compareCommands } from './compare-commands';
import { materialCommands, roleChoices, variantChoices } from './editor-commands';
import { frameGuideChoices } from './frame-commands';
import { poseCommands } from './pose-commands';
import { styleCommands } from './style-commands';
import { paintingCommands } from './painting-commands';
import { paletteCommands } from './palette-commands';
import { windowCommands } from './window-commands';
import { isTyping } from '../host/keys';

const SEPARATOR: Command = {};
const SIDES: [string, Vec3][] = [
  ['Front', [0, 0, 1]],
  ['Right', [1, 0, 0]],
  ['Top', [0, 1, 1e-4]],
];

export function useMenus(): ComputedRef<Command[]> {
  return computed(() => [
    { label: 'File', entries: fileCommands() },
    { label: 'Edit', entries: editCommands() },
    { label: 'Add', entries: addCommands() },
    { label: 'Look', entries: lookCommands() },
    { label: 'Pose', entries: poseCommands() },
    { label: 'Graph', entries: graphMenu() },
    { label: 'View', entries: viewCommands() },
    { label: 'Camera', entries: cameraCommands() },
    { label: 'Compare', entries: compareCommands() },
    { label: 'Window', entries: windowCommands() },
  ]);
}

function fileCommands(): Command[] {
  const [exports, imports, files, pictures] = [useExports(), useImports(), useFiles(), usePictures()];
  const hasAvatar = [...useEngine().status.models.values()].some(({ isVrm }) => isVrm);
  return [
    { label: 'New', accelerator: 'CmdOrCtrl+N', run: files.startNew },
    { label: 'Open…', accelerator: 'CmdOrCtrl+O', run: files.browse },
    { native: 'recent' },
    { label: 'Open the Demo', run: () => files.open(files.demoPath) },
    { label: 'Choose Blender…', run: useBlender().choose },
    { label: 'Choose Text Editor…', run: chooseTextEditor },
    SEPARATOR,
    { label: 'Save', accelerator: 'CmdOrCtrl+S', run: () => files.save() },
    { label: 'Save As…', accelerator: 'CmdOrCtrl+Shift+S', run: () => files.save(true) },
    SEPARATOR,
    { label: 'Import Bundle…', run: () => imports.preview() },
    { label: 'Export Look as Bundle…', accelerator: 'CmdOrCtrl+Shift+E', run: () => exports.prepareBundle() },
    { label: 'Export GLB with MToon…', run: () => exports.prepareScene('glb') },
    { label: 'Export VRM…', enabled: hasAvatar, run: () => exports.prepareScene('vrm') },
    SEPARATOR,
    { label: 'Export to Godot…', run: () => exports.prepareScene('godot') },
    { label: 'Export to Unity…', run: () => exports.prepareScene('unity') },
    { label: 'Export Unity Package…', run: () => exports.prepareScene('unitypackage') },
    { label: 'Stop Keeping in Step', enabled: Boolean(useLiveLink().link), run: useLiveLink().stop },
    SEPARATOR,
    { label: 'Save Picture…', accelerator: 'CmdOrCtrl+E', run: () => (pictures.isDialogOpen = true) },
    { label: 'Copy Picture', accelerator: 'CmdOrCtrl+Shift+C', run: () => pictures.copy() },
    { label: 'Export Video…', run: () => (useVideo().isDialogOpen = true) },
    SEPARATOR,
    { native: 'quit' },
  ];
}

function editCommands(): Command[] {
  const [doc, selection, scene] = [useDocument(), useSelection(), useSceneEdits()];
  const inTextOr = (action: 'undo' | 'redo') => () => (isTyping() ? document.execCommand(action) : doc[action]());
  return [
    { label: 'Undo', accelerator: 'CmdOrCtrl+Z', enabled: doc.past.length > 0, run: inTextOr('undo') },
    { label: 'Redo', accelerator: 'CmdOrCtrl+Shift+Z', enabled: doc.future.length > 0, run: inTextOr('redo') },
    SEPARATOR,
    { native: 'cut' },
    { native: 'copy' },
    { native: 'paste' },
    { native: 'selectAll' },
    SEPARATOR,
    { label: 'Hide or Show Selection', accelerator: 'H', run: scene.toggleSelectionHidden },
    { label: 'Remove Selection', accelerator: 'Delete', run: scene.removeSelection },
    { label: 'Deselect', accelerator: 'Escape', run: () => selection.select(undefined) },
  ];
}

export function addCommands(): Command[] {
  const [doc, scene] = [useDocument(), useSceneEdits()];
  const enabled = doc.project.lights.length < MAX_LIGHTS;
  return [
    { label: 'Model…', accelerator: 'CmdOrCtrl+I', run: () => scene.addModel() },
    SEPARATOR,
    ...SHAPES.map((shape) => ({ label: toLabel(shape), run: () => scene.addShape(shape) })),
    SEPARATOR,
    ...LIGHT_TYPES.map((type) => ({ label: `${toLabel(type)} Light`, enabled, run: () => scene.addLight(type) })),
    ...scene.litModels.map((model) => ({
      label: `Lights of ${basename(model.file!)}`,
      run: () => scene.useLightsOf(model),
    })),
    SEPARATOR,
    { label: 'Camera Bookmark', run: scene.addBookmark },
  ];
}

export function shaderCommands(): Command[] {
  const [edits, { material }] = [useShaderEdits(), useSelection()];
  const enabled = Boolean(material);
  return [
    { label: 'New Shader…', enabled, run: () => edits.create('material') },
    { label: 'Copy This Shader to My Project…', enabled, run: () => edits.create('material', material!.look.shader) },
    { label: 'Use a Shader File…', enabled, run: () => edits.useFile() },
    { label: 'Use This Shader on All Materials', enabled, run: () => edits.useEverywhere(material!.look.shader) },
  ];
}

export function postCommands(): Command[] {
  const edits = useShaderEdits();
  return [
    ...useLibrary().effects.map(({ label, reference }) => ({ label, run: () => edits.use('post', reference) })),
    SEPARATOR,
    { label: 'New Post Effect…', run: () => edits.create('post') },
    { label: 'Use a Post File…', run: () => edits.useFile() },
  ];
}

function lookCommands(): Command[] {
  const [edits, scene, selection] = [useShaderEdits(), useSceneEdits(), useSelection()];
  const variants = variantChoices();
  const switchRole = (): void => edits.setRole(selection.material?.role === 'foreground' ? 'background' : 'foreground');
  return [
    { label: 'Style', entries: styleCommands() },
    { label: 'Palette', entries: paletteCommands() },
    SEPARATOR,
    ...materialCommands(),
    SEPARATOR,
    ...shaderCommands(),
    SEPARATOR,
    ...paintingCommands(),
    SEPARATOR,
    {
      label: 'Switch Foreground and Background',
      accelerator: 'B',
      enabled: Boolean(selection.material),
      run: switchRole,
    },
    { label: 'Material Variant', enabled: variants.length > 0, entries: variants },
    {
      label: 'Lighting Rig',
      entries: RIG_NAMES.map((name) => ({ label: toLabel(name), run: () => scene.useRig(name) })),
    },
    { label: 'Add Post Effect', entries: postCommands() },
  ];
}

export function viewChoices(): Command[] {
  const [doc, views, library, edits] = [useDocument(), useViews(), useLibrary(), useShaderEdits()];
  const choice = (label: string, reference?: string, accelerator?: string): Command => ({
    label,
    accelerator,
    checked: views.current === reference,
    run: () => (views.current = views.current === reference ? undefined : reference),
  });
  function forget(): void {
    doc.edit((draft) => (draft.views = draft.views.filter((reference) => reference !== views.current)));
    views.current = undefined;
  }
  const values = library.valueViews.map(({ label, reference }) => choice(label, reference));
  return [
    choice('Shaded', undefined, '0'),
    SEPARATOR,
    ...library.views.map(({ label, reference, shortcut }) => choice(label, reference, shortcut)),
    { label: 'Published Values', enabled: values.length > 0, entries: values },
    SEPARATOR,
    { label: 'New View…', run: () => edits.create('view') },
    { label: 'Use a View File…', run: () => edits.useFile() },
    { label: 'Remove This View', enabled: doc.project.views.includes(views.current ?? ''), run: forget },
  ];
}

function viewCommands(): Command[] {
  const [views, playback] = [useViews(), usePlayback()];
  return [
    { label: 'Wipe', accelerator: 'W', checked: views.wipe !== undefined, run: views.toggleWipe },
    {
      label: 'Pixel Probe',
      accelerator: 'P',
      checked: views.isProbing,
      run: () => (views.isProbing = !views.isProbing),
    },
    {
      label: 'Statistics',
      accelerator: 'T',
      checked: views.showsStatistics,
      run: () => (views.showsStatistics = !views.showsStatistics),
    },
    {
      label: 'Play',
      accelerator: 'Space',
      checked: playback.isPlaying,
      run: () => (playback.isPlaying = !playback.isPlaying),
    },
    SEPARATOR,
    { label: 'Roles', entries: roleChoices() },
    SEPARATOR,
    ...viewChoices(),
  ];
}

function cameraCommands(): Command[] {
  const [scene, viewport, selection] = [useSceneEdits(), useViewport(), useSelection()];
  return [
    { label: 'Frame Selection', accelerator: 'F', run: () => viewport.frameSubject(selection.subjects) },
    { label: 'Focus on Selection', run: () => viewport.focusOn(selection.subjects) },
    { label: 'Frame All', accelerator: 'A', run: () => viewport.frameSubject() },
    { label: 'Orthographic', accelerator: 'O', checked: viewport.isOrthographic, run: viewport.toggleOrthographic },
    { label: 'Frame Guide', entries: frameGuideChoices() },
    SEPARATOR,
    ...SIDES.map(([label, from]) => ({ label, run: () => viewport.frameSubject(undefined, from) })),
    SEPARATOR,
    ...scene.bookmarks.map(({ name, camera }, index) => ({
      label: name,
      accelerator: index < 9 ? `CmdOrCtrl+${index + 1}` : undefined,
      run: () => (viewport.camera = camera),
    })),
  ];
}
