import { z } from 'zod';
import { BLENDER_REQUESTS, type BlenderEvents, type BlenderReplies } from './blender';
import { BUNDLE_REQUESTS, type BundleReplies } from './bundle/requests';
import { COMPARE_REQUESTS, type CompareEvents, type CompareReplies } from './compare-requests';
import { DERIVED_REQUESTS, occlusionSchema, type DerivedEvents, type DerivedReplies } from './derived/requests';
import { presetSchema, type PresetEntry } from './document/preset';
import { projectSchema, type Project } from './document/project';
import { GRAPH_REQUESTS, unwrittenGraphSchema, type GraphReplies, type UnwrittenGraph } from './graph/requests';
import { layoutSchema, type Layout } from './layout';
import { MENU_REQUESTS, NATIVE_ACTIONS, type MenuReplies } from './menu-requests';
import { PAINTING_REQUESTS, type PaintingReplies } from './painting-requests';
import { bytesSchema as bytes, portableImageSchema, sideSchema as side, type DecodedImage } from './portable-image';
import type { Problem } from './problem';
import type { CheckJob, CleanJob, ExportJob, RenderJob } from './render-job';
import { SHADER_KINDS, type ShaderDefinition, type ShaderKind } from './shader/definition';
import type { StyleEntry } from './styles/style';
import { SCENE_REQUESTS, type SceneReplies } from './targets/requests';
import { VIDEO_REQUESTS, type VideoReplies } from './video/requests';

export const APP_ORIGIN = 'celadon://app';

const none = z.undefined();
const path = z.string().min(1);
const shaderKind = z.enum(SHADER_KINDS);

const problemSchema = z.object({
  severity: z.enum(['error', 'warning']),
  file: z.string(),
  line: z.number().optional(),
  node: z.string().optional(),
  message: z.string(),
});

/** sRGB bytes with straight alpha, top row first. */
const pictureSchema = z
  .object({ width: side, height: side, rgba: bytes })
  .refine(({ width, height, rgba }) => rgba.length === width * height * 4);

const menuEntrySchema = z.object({
  label: z.string().optional(),
  command: z.string().optional(),
  accelerator: z.string().optional(),
  enabled: z.boolean().optional(),
  checked: z.boolean().optional(),
  /** An entry that the main process fills in. Without this, a label or entries, it is a separator. */
  native: z.enum(['recent', ...NATIVE_ACTIONS]).optional(),
  get entries() {
    return z.array(menuEntrySchema).optional();
  },
});

/** Everything that a page can ask of the main process, which checks each payload against its schema. */
export const REQUESTS = {
  ...BLENDER_REQUESTS,
  ...BUNDLE_REQUESTS,
  ...COMPARE_REQUESTS,
  ...MENU_REQUESTS,
  ...SCENE_REQUESTS,
  ...GRAPH_REQUESTS,
  ...DERIVED_REQUESTS,
  ...PAINTING_REQUESTS,
  ...VIDEO_REQUESTS,
  'shader:read': z.object({ kind: shaderKind, reference: path }),
  'shader:list': shaderKind,
  'shader:libraryFolder': none,
  'shader:create': z.object({ kind: shaderKind, copyOf: path.optional() }),
  'model:references': path,
  'image:decode': bytes,
  /** Decodes it, and converts it from its colour profile. */
  'image:to-srgb': portableImageSchema,
  /** Gives a file that a browser reads: a PNG, or an EXR for floats. */
  'image:encode': portableImageSchema,
  'job:say': z.string(),
  'ao:save': z.object({ name: z.string(), png: bytes }),
  /** A frame or a compile with users' shaders. `untried` are the hashes of those that have never been drawn. */
  'gpu:begin': z.object({ id: z.int(), untried: z.array(z.string()), allowedSeconds: z.number() }),
  'gpu:end': z.int(),
  'gpu:suspects': none,
  'files:watch': z.array(path),
  /** The files that the open project names, or the one being opened. They and what they lead to can then be read. */
  'files:hold': z.object({ holder: z.enum(['project', 'opening']), paths: z.array(path) }),
  'files:pick': z.enum(['scene', 'model', 'animation', 'image', 'shader', 'style', 'bundle']),
  /** Missing files. The user is asked for the first. */
  'files:relink': z.array(path).min(1),
  /** No request names a program: only the main process's own dialog does. */
  'files:edit': z.strictObject({ file: path, line: z.int().min(1).optional() }),
  'editor:choose': none,
  'project:read': path,
  /** `null` starts an untitled project. */
  'project:adopt': path.nullable(),
  /** `basedOn` is the revision that the edits began from. */
  'project:save': z.object({ project: projectSchema, basedOn: z.string().optional(), askWhere: z.boolean() }),
  /** Nothing means that there is no unsaved work. */
  'project:autosave': z
    .object({ project: projectSchema, revision: z.string().optional(), graph: unwrittenGraphSchema.optional() })
    .optional(),
  'project:recover': none,
  'preset:list': none,
  'preset:create': z.object({ source: z.enum(['project', 'user']), name: z.string(), preset: presetSchema }),
  'preset:update': z.object({ reference: z.string(), preset: presetSchema }),
  'preset:rename': z.object({ reference: z.string(), name: z.string() }),
  'preset:delete': z.string(),
  'style:list': none,
  /** Lists a file that the user picked or dropped. */
  'style:add': path,
  'style:copy': z.object({ reference: z.string() }),
  /** The first button is the default, and the last is what Escape chooses. */
  'dialog:ask': z.object({ message: z.string(), detail: z.string(), buttons: z.array(z.string()).min(1) }),
  'picture:save': pictureSchema,
  'picture:encode': pictureSchema,
  /** One of a video's numbered files, counted from 0. */
  'video:frame': z.object({ picture: pictureSchema, frame: z.int().nonnegative() }),
  'layout:read': none,
  'layout:change': layoutSchema,
  'window:ready': none,
  'window:state': z.object({ name: z.string(), unsaved: z.boolean(), isExporting: z.boolean() }),
  'window:menu': z.array(menuEntrySchema),
  'window:close': none,
  'job:take': none,
  'job:watched': none,
  'job:clean': z.object({ path, occlusion: occlusionSchema }),
  'job:report': z.object({
    problems: z.array(problemSchema),
    picture: pictureSchema.optional(),
    wrongUsage: z.boolean().optional(),
  }),
};

type PartReplies = BlenderReplies &
  BundleReplies &
  CompareReplies &
  DerivedReplies &
  GraphReplies &
  MenuReplies &
  PaintingReplies &
  SceneReplies &
  VideoReplies;

interface Replies extends Record<Exclude<Channel, keyof PartReplies>, unknown>, PartReplies {
  'shader:read': ShaderDefinition;
  'shader:list': ShaderSummary[];
  'shader:libraryFolder': string;
  /** The new file, unless the user cancelled. */
  'shader:create': string | undefined;
  'model:references': ModelReferences;
  'image:decode': DecodedImage;
  'image:to-srgb': DecodedImage;
  'image:encode': { bytes: Uint8Array; extension: string };
  'job:say': void;
  'ao:save': string | undefined;
  'gpu:begin': void;
  'gpu:end': void;
  /** The hashes of the shaders that were hanging when Celadon was last ended. */
  'gpu:suspects': string[];
  'files:watch': void;
  'files:hold': void;
  'files:pick': string | undefined;
  'files:relink': [missing: string, found: string][];
  /** The text editor's name, if one was started or chosen. */
  'files:edit': string | undefined;
  'editor:choose': string | undefined;
  'project:read': Scene;
  'project:adopt': void;
  /** `moves` are files that the saved project names at a new place. */
  'project:save': { path: string; revision: string; moves: [from: string, to: string][] } | undefined;
  'project:autosave': void;
  'project:recover': UnsavedWork | undefined;
  'preset:list': { entries: PresetEntry[]; problems: Problem[] };
  'preset:create': void;
  'preset:update': void;
  'preset:rename': void;
  'preset:delete': void;
  'style:list': { entries: StyleEntry[]; problems: Problem[] };
  'style:add': void;
  /** The new file, among the user's styles. */
  'style:copy': string;
  'dialog:ask': string;
  'picture:save': string | undefined;
  'picture:encode': Uint8Array<ArrayBuffer>;
  'layout:read': Layout;
  'layout:change': void;
  'window:ready': { open: string; demo: string };
  'window:state': void;
  'window:menu': void;
  'window:close': void;
  'job:take': { render: RenderJob } | { check: CheckJob } | { clean: CleanJob } | { export: ExportJob };
  'job:clean': void;
  /** Under `--watch`, the files that the job itself was read from. */
  'job:watched': string[] | undefined;
  'job:report': void;
}

/** What the main process tells a page. */
export interface Events extends BlenderEvents, CompareEvents, DerivedEvents {
  /** `at` is when the save was noticed, in milliseconds since 1970. */
  'file:changed': { path: string; at: number };
  'file:open': string;
  'project:changed': undefined;
  'presets:changed': undefined;
  'styles:changed': undefined;
  'menu:command': string;
  'window:closing': undefined;
}

export type Channel = keyof typeof REQUESTS;
export type Request<Name extends Channel> = z.output<(typeof REQUESTS)[Name]>;
export type Reply<Name extends Channel> = Replies[Name];
/** Errors travel as values, because Electron rewrites the message of a thrown one. */
export type Outcome<Result> = { value: Result } | { problem: Problem };

export type Picture = z.infer<typeof pictureSchema>;
export type { DecodedImage, PortableImage } from './portable-image';
export type MenuEntry = z.infer<typeof menuEntrySchema>;

/** A project with the file that it came from, which may be a bare model. The path is empty while it is untitled. */
export interface Scene {
  path: string;
  project: Project;
  /** A hash of the project file's text. */
  revision?: string;
}

export interface UnsavedWork extends Scene {
  graph?: UnwrittenGraph;
}

export interface ShaderSummary {
  reference: string;
  kind: ShaderKind;
  label: string;
  description: string;
  shortcut?: string;
  isFinish: boolean;
  order?: number;
}

/** For each file name written in a model, the local file it means. Network addresses are left out. */
export type ModelReferences = Record<string, string>;

/** `window.celadon`, as the preload script exposes it. */
export interface Bridge {
  request<Name extends Channel>(channel: Name, payload: Request<Name>): Promise<Outcome<Reply<Name>>>;
  listen<Name extends keyof Events>(event: Name, listener: (payload: Events[Name]) => void): void;
  /** Takes a dropped `File`, which a page cannot forge, and returns its path, now readable. */
  admitDropped(file: unknown): Promise<string | undefined>;
}
