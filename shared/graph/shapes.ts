import { graphName } from '../file-types';
import { basename } from '../paths';
import { toLabel } from '../shader/parameters';
import type { InputPort, NodeFunction, Port } from './functions';
import { isLink, type Graph, type GraphNode, type NodeSeed } from './graph';
import { inFile, type NodeLibrary } from './library';
import { ANY, GENERIC, STRUCT_MEMBERS, typeOfProperty, widthOf } from './types';

/** A function's return value, and the one output of simple nodes. */
export const RESULT = 'out';

export interface OutputPort extends Port {
  /** The port is this part of the result. */
  member?: string;
}

/** What a node looks like from outside. */
export interface NodeShape {
  title: string;
  category: string;
  description: string;
  inputs: InputPort[];
  outputs: OutputPort[];
  function?: NodeFunction;
}

const single = (type: string): OutputPort[] => [{ name: RESULT, type }];

/** Throws where what the node names cannot be found. */
export function shapeOf(node: NodeSeed, graph: Graph, library: NodeLibrary): NodeShape {
  const { name = '', valueType = 'float' } = node;
  const shape = (
    title: string,
    category: string,
    description: string,
    inputs: InputPort[],
    outputs: OutputPort[],
  ): NodeShape => ({ title, category, description, inputs, outputs });

  switch (node.type) {
    case 'function':
      return functionShape(library.functionOf(node), node.file ? 'Custom' : undefined);
    case 'custom':
      return shape(
        'Custom function',
        'Custom',
        'Your own GLSL.',
        node.custom?.inputs ?? [],
        node.custom?.outputs ?? [],
      );
    case 'property': {
      const property = graph.properties.find((candidate) => candidate.name === name && candidate.kind !== 'keyword');
      if (!property) throw new Error(`the blackboard has no property "${name}"`);
      return shape(toLabel(name), 'Property', property.tooltip ?? '', [], single(typeOfProperty(property)));
    }
    case 'branch': {
      const sides = ['on', 'off'].map((side) => ({ name: side, type: GENERIC }));
      return shape(`If ${name}`, 'Keyword', 'Only the chosen side is compiled.', sides, single(GENERIC));
    }
    case 'subgraph':
      return subgraphShape(node.file ?? '', library);
    case 'reroute':
      return shape(
        'Reroute',
        'Layout',
        'A bend in a wire.',
        [{ name: 'in', type: node.valueType ?? ANY }],
        single(node.valueType ?? ANY),
      );
    case 'input': {
      const inputs = widthOf(valueType) > 0 ? [{ name: 'default', type: valueType }] : [];
      return shape(`Input: ${name}`, 'Output', 'A value that the sub-graph takes.', inputs, single(valueType));
    }
    case 'output':
      return shape(
        `Output: ${name}`,
        'Output',
        'A value that the sub-graph gives.',
        [{ name: 'in', type: valueType }],
        [],
      );
    case 'result': {
      const inputs = [
        { name: 'color', type: 'vec3', default: '#808080' },
        { name: 'alpha', type: 'float', default: 1 },
      ];
      return shape(
        graph.kind === 'post' ? 'Post output' : 'Material output',
        'Output',
        'Linear colour and alpha.',
        inputs,
        [],
      );
    }
    case 'hull': {
      const inputs = [
        { name: 'width', type: 'float', default: 2 },
        { name: 'inPixels', type: 'bool', default: true },
        { name: 'color', type: 'vec3', default: '#241c2b' },
      ];
      return shape(
        name ? `Hull if ${name}` : 'Hull output',
        'Output',
        'An outline: an inverted hull around the mesh.',
        inputs,
        [],
      );
    }
    case 'displace': {
      const inputs = [{ name: 'offset', type: 'vec3', default: 0 }];
      return shape(
        'Vertex output',
        'Output',
        'Displacement: moves each vertex by an offset in world space.',
        inputs,
        [],
      );
    }
  }
}

/** `type` stands for `genType`, once the wires have decided it. */
export function functionOutputs({ returns, parameters, components }: NodeFunction, type = returns): OutputPort[] {
  const width = type === GENERIC ? 4 : widthOf(type);
  const letters = components && width > 1 ? components.slice(0, width) : '';
  const swizzles =
    components === 'rgba'
      ? ['rgb', ...letters]
      : [...letters, ...['xy', 'xyz'].slice(0, Math.max(letters.length - 2, 0))];
  return [
    ...(['void', 'Surface'].includes(type) || (components === 'xyzw' && width > 1) ? [] : single(type)),
    ...(STRUCT_MEMBERS.get(type) ?? []),
    ...swizzles.map((member) => ({ name: member, member, type: member.length > 1 ? `vec${member.length}` : 'float' })),
    ...parameters.filter(({ isOutput }) => isOutput),
  ];
}

export function portNodes({ nodes }: Graph, type: 'input' | 'output'): GraphNode[] {
  return nodes.filter((node) => node.type === type && node.name);
}

function functionShape(found: NodeFunction, category = toLabel(basename(found.file, '.glsl'))): NodeShape {
  return {
    title: (found.title ?? toLabel(found.name)) + (found.overload === undefined ? '' : ` (${found.overload})`),
    category,
    description: found.description || `A function of ${basename(found.file)}.`,
    // There is only one surface, so it needs no wire.
    inputs: found.parameters.filter(({ isOutput, isInOut, type }) => (!isOutput || isInOut) && type !== 'Surface'),
    outputs: functionOutputs(found),
    function: found,
  };
}

function subgraphShape(file: string, library: NodeLibrary): NodeShape {
  const inner = inFile(file, () => library.graph(file));
  if (inner.kind !== 'subgraph') throw new Error(`${basename(file)} is not a sub-graph`);
  const portOf = ({ name, valueType = 'float', inputs }: GraphNode): InputPort => ({
    name: name!,
    type: valueType,
    default: isLink(inputs.default) ? undefined : inputs.default,
  });
  return {
    title: toLabel(graphName(file)),
    category: 'Sub-graph',
    description: inner.description,
    inputs: portNodes(inner, 'input').map(portOf),
    outputs: portNodes(inner, 'output').map(portOf),
  };
}
