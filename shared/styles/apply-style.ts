import { listMaterials, type MaterialEntry } from '../document/materials';
import {
  createProject,
  lookSchema,
  postEffectSchema,
  unusedId,
  type Look,
  type Model,
  type Project,
} from '../document/project';
import { copyOf, isFilled, isTextureValue, withSortedKeys, type Values } from '../document/values';
import { withFrontSwitches } from '../face-shadow/front-switch';
import type { ModelSummary } from '../model/summary';
import { basename, extname } from '../paths';
import { markOf, withoutStyle } from './brought';
import { judgeKinds } from './judge-kinds';
import { UNSTYLED, type Kind } from './kinds';
import type { Outfit, Style, StyleEntry } from './style';

/** No parameter can have this name. */
const SHADER_MARK = '@shader';

/** By id, for the models that have loaded. */
export type Summaries = Map<string, ModelSummary>;

/** Dresses every material and replaces the post stack. `lightScene` completes it, once the camera is known. */
export function applyStyle(project: Project, { style, reference }: StyleEntry, summaries: Summaries): void {
  const size = sizeOfScene(project, summaries);
  if (!isKept(project.defaultLook, style)) dress(project.defaultLook, style.outfits.other, size);
  for (const model of project.models) {
    const summary = summaries.get(model.id);
    if (summary) dressModel(project, model, summary, style);
  }

  const own = withoutStyle(project.globals, project.style?.globals);
  const globals = Object.assign({}, ...Object.values(style.outfits).map((outfit) => outfit.globals), style.globals);
  project.globals = copyOf({ ...globals, ...own });
  project.style = { reference, globals: marksOf(globals, own), lighting: project.style?.lighting ?? [] };
  project.post = [];
  for (const { scaled, values, ...effect } of style.post) {
    const id = unusedId(basename(effect.shader, extname(effect.shader)), project.post);
    project.post.push(postEffectSchema.parse({ ...effect, id, values: { ...values, ...lengthsOf(scaled, size) } }));
  }
}

/** A scene that uses every shader of a style, for checks. */
export function styleOnSpheres(entry: StyleEntry): Project {
  const outfits = [...new Map(Object.values(entry.style.outfits).map((one) => [JSON.stringify(one), one])).values()];
  const project = createProject({
    models: outfits.map((_, at) => ({ id: `sphere-${at}`, shape: 'sphere', materials: [{ name: 'Sphere' }] })),
  });
  applyStyle(project, entry, new Map());
  for (const [at, outfit] of outfits.entries()) dress(project.models[at].materials[0], outfit, 1);
  return project;
}

/** Dresses one model's materials, or only those in `names`. One that the default look suits needs no entry. */
export function dressModel(
  project: Project,
  model: Model,
  summary: ModelSummary,
  style: Style,
  names?: string[],
): void {
  const judged = judgeKinds(summary, model.file);
  const entries = new Map(copyOf(model.materials).map((entry) => [entry.name, entry]));
  const defaultLook = copyOf(project.defaultLook);
  const sources = summary.materials.map(({ name }) => name);
  for (const { name, sourceName } of listMaterials(project, model, sources).values()) {
    const entry: MaterialEntry = entries.get(name) ?? { name, ...copyOf(defaultLook) };
    if ((names && !names.includes(name)) || isKept(entry, style)) continue;
    dress(
      entry,
      style.outfits[(entry.kind as Kind | undefined) ?? judged.get(sourceName)!.kind],
      sizeOf(model, summary),
    );
    if (isEqual(entry, { name, ...defaultLook }) && !Object.hasOwn(model.askedShaders ?? {}, name))
      entries.delete(name);
    else entries.set(name, entry);
  }
  // In the model's order, whichever styles came before.
  const places = new Map(sources.map((name, at) => [name, at]));
  const placeOf = ({ name }: MaterialEntry): number => places.get(name) ?? places.size;
  model.materials = [...entries.values()].sort((a, b) => placeOf(a) - placeOf(b));
}

/** Whether an entry holds nothing but what the style gives to some kind. */
export function isAsStyled(entry: MaterialEntry, model: Model, summary: ModelSummary, { outfits }: Style): boolean {
  return Object.values(outfits).some((outfit) => {
    const fresh = { name: entry.name, ...lookSchema.parse({}) };
    dress(fresh, outfit, sizeOf(model, summary));
    return isEqual(fresh, entry);
  });
}

/** Whatever the order of their fields, which a save changes. */
function isEqual(a: object, b: object): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object ? withSortedKeys(value) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** A shader that a style put on is never kept, and a kind that the artist chose overrules `keeps`. */
function isKept({ kind, shader, fromStyle }: Look & Pick<MaterialEntry, 'kind'>, { keeps }: Style): boolean {
  return kind ? kind === UNSTYLED : keeps.includes(shader) && fromStyle?.[SHADER_MARK] !== basename(shader);
}

/** The artist's inputs and painted maps stay, and win over the style's. */
function dress(look: Look, outfit: Outfit, size: number): void {
  const { values, backgroundValues, inputs, tags } = copyOf(outfit);
  const images = (all: Values): Values =>
    Object.fromEntries(Object.entries(all).filter(([, value]) => isTextureValue(value) && isFilled(value)));
  const before = copyOf(look);
  const ownInputs = withoutStyle(before.inputs, before.fromStyle);
  const ownImages = withoutStyle(images(before.values), before.fromStyle);
  const lengths = lengthsOf(outfit.scaled, size);
  Object.assign(look, {
    shader: outfit.shader,
    preset: outfit.preset,
    values: { ...values, ...lengths, ...withFrontSwitches(ownImages, before.values) },
    backgroundValues,
    inputs: { ...inputs, ...ownInputs },
    tags,
    fromStyle: {
      [SHADER_MARK]: basename(outfit.shader),
      ...marksOf(images(values), ownImages),
      ...marksOf(inputs, ownInputs),
    },
  });
}

function marksOf(brought: Values, own: Values): Record<string, string> {
  const used = Object.entries(brought).filter(([name]) => !Object.hasOwn(own, name));
  return Object.fromEntries(used.map(([name, value]) => [name, markOf(value)]));
}

function lengthsOf(scaled: Record<string, number>, size: number): Values {
  return Object.fromEntries(
    Object.entries(scaled).map(([name, share]) => [name, Number((share * size).toPrecision(4))]),
  );
}

function sizeOf(model: Model, { radius }: ModelSummary): number {
  return 2 * radius * model.scale;
}

/** That of its largest model. */
function sizeOfScene({ models }: Project, summaries: Summaries): number {
  const shown = models.filter(({ id, hidden }) => summaries.has(id) && !hidden);
  return Math.max(0, ...shown.map((model) => sizeOf(model, summaries.get(model.id)!))) || 1;
}
