import { z } from 'zod';
import { POST_PLACEMENTS, SHAPES } from '../document/project';
import { hexColorSchema, valueSchema } from '../document/values';
import { EMPTY_TEXTURES, STATE_CHOICES } from '../shader/definition';
import { fits } from '../shader/parameter-values';

export const MAX_NODES = 2000;
const GRAPH_KINDS = ['material', 'post', 'subgraph'] as const;
const PROPERTY_KINDS = [
  'float',
  'int',
  'bool',
  'vector',
  'color',
  'enum',
  'ramp',
  'colorTexture',
  'dataTexture',
  'cubeMap',
  'keyword',
] as const;
const NODE_TYPES = [
  'function',
  'custom',
  'property',
  'branch',
  'subgraph',
  'reroute',
  'input',
  'output',
  'result',
  'hull',
  'displace',
] as const;

export const IDENTIFIER = /^[a-z]\w{0,63}$/i;

const identifier = z.string().regex(IDENTIFIER, 'expected a letter, then letters, digits or _');
const id = z.string().regex(/^[\w-]{1,80}$/, 'expected letters, digits, - or _');
const path = z.string().regex(/^[^"\p{Cc}]+$/u, 'expected a path without quotation marks');
const areUnique = (names: string[]): boolean => new Set(names).size === names.length;

const linkSchema = z.strictObject({ node: id, port: identifier });
const constantSchema = z.union([z.number(), z.boolean(), hexColorSchema, z.array(z.number()).min(2).max(4)]);
const portsSchema = z.array(z.strictObject({ name: identifier, type: identifier })).max(32);

const nodeSchema = z.strictObject({
  id,
  type: z.enum(NODE_TYPES),
  /** The function, property, keyword or sub-graph port that the node stands for. */
  name: identifier.optional(),
  /** The sub-graph, or the user's GLSL file that holds the function. */
  file: path.optional(),
  /** Which of the functions of that name, by its parameters' types, such as `vec2, float`. Without it, the first. */
  overload: z.string().optional(),
  /** Titles the node, and names its variable and its published value. */
  label: z.string().optional(),
  /** Of a sub-graph's input or output. */
  valueType: identifier.optional(),
  custom: z.strictObject({ inputs: portsSchema, outputs: portsSchema, code: z.string() }).optional(),
  /** A wire or a constant for each port. One that is left out has its default. */
  inputs: z.record(identifier, z.union([linkSchema, constantSchema])).default(() => ({})),
  position: z.tuple([z.number(), z.number()]).default([0, 0]),
  group: id.optional(),
  preview: z.boolean().optional(),
  /** Hides the outputs that have no wire. */
  compact: z.boolean().optional(),
});

/** The fields mean what they do on a shader's `Parameter`. */
export const propertySchema = z
  .strictObject({
    name: identifier,
    kind: z.enum(PROPERTY_KINDS),
    label: z.string(),
    group: z.string().optional(),
    tooltip: z.string().optional(),
    components: z.int().min(2).max(4).optional(),
    options: z
      .array(z.string().regex(/^\w[\w -]*$/))
      .min(1)
      .optional(),
    range: z.tuple([z.number(), z.number()]).optional(),
    logarithmic: z.boolean().optional(),
    empty: z.enum(EMPTY_TEXTURES).optional(),
    clamp: z.boolean().optional(),
    formerNames: z.array(identifier).optional(),
    global: z.boolean().optional(),
    default: valueSchema,
    backgroundDefault: valueSchema.optional(),
  })
  .refine(
    (property) =>
      (property.kind !== 'enum' || property.options) &&
      [property.default, property.backgroundDefault ?? property.default].every((value) => fits(property, value)),
    'the default does not suit the kind',
  );

/** The words of `#pragma state`. */
const stateSchema = z
  .strictObject({
    blend: z.enum(STATE_CHOICES.blend),
    depthTest: z.enum(STATE_CHOICES.depthTest),
    depthWrite: z.enum(STATE_CHOICES.depthWrite),
    cull: z.enum(STATE_CHOICES.cull),
    castShadow: z.enum(STATE_CHOICES.castShadow),
    drawOrder: z.int(),
    depthOffset: z.number(),
  })
  .partial();
const tagValue = z
  .string()
  .regex(/^(?!.*\/[/*])[^"\\\p{Cc}\u2028\u2029]{1,200}$/u, 'expected a short text without ", \\, // or /*');
const reach = z.string().regex(/^(\d*\.?\d+|(\d*\.?\d+\*)?[a-z]\w*)%?$/i, 'expected a reach such as 8, 2*width or 10%');

/** In memory every path is absolute. */
export const graphSchema = z.strictObject({
  kind: z.enum(GRAPH_KINDS).default('material'),
  description: z.string().default(''),
  placement: z.enum(POST_PLACEMENTS).optional(),
  /** How far from a pixel it reads the scene, as a shader file writes it. */
  reach: reach.optional(),
  state: stateSchema.optional(),
  tags: z.record(identifier, tagValue).optional(),
  previewShape: z.enum(SHAPES).optional(),
  /** The user's GLSL files, whose functions are offered as nodes. */
  libraries: z.array(path).default(() => []),
  properties: z
    .array(propertySchema)
    .default(() => [])
    .refine((properties) => areUnique(properties.map(({ name }) => name)), 'two properties have the same name'),
  groups: z.array(z.strictObject({ id, title: z.string(), note: z.string().default('') })).default(() => []),
  nodes: z
    .array(nodeSchema)
    .max(MAX_NODES, `a graph holds at most ${MAX_NODES} nodes`)
    .default(() => [])
    .refine((nodes) => areUnique(nodes.map((node) => node.id)), 'two nodes have the same id'),
});

export type Graph = z.infer<typeof graphSchema>;
export type GraphKind = Graph['kind'];
export type GraphNode = z.infer<typeof nodeSchema>;
export type Property = z.infer<typeof propertySchema>;
export type Group = Graph['groups'][number];
export type Link = z.infer<typeof linkSchema>;
export type Constant = z.infer<typeof constantSchema>;
export type Point = GraphNode['position'];
/** A node before it has a place in a graph. */
export type NodeSeed = Omit<GraphNode, 'id' | 'position' | 'inputs'>;

export function isLink(input: Link | Constant | undefined): input is Link {
  return typeof input === 'object' && !Array.isArray(input);
}

export function linksOf({ inputs }: GraphNode): [port: string, link: Link][] {
  return Object.entries(inputs).filter((entry): entry is [string, Link] => isLink(entry[1]));
}

export function emptyGraph(kind: 'material' | 'post'): Graph {
  const result = { id: 'result', type: 'result', position: [600, 0] };
  if (kind === 'material') return graphSchema.parse({ kind, nodes: [result] });
  // An effect that hid the scene would leave nothing to work on.
  const inputs = { color: { node: 'scene', port: 'rgb' }, alpha: { node: 'scene', port: 'a' } };
  const scene = { id: 'scene', type: 'function', name: 'sceneColor' };
  return graphSchema.parse({ kind, nodes: [scene, { ...result, inputs }] });
}
