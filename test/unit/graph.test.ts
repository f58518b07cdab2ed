import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { produce } from 'immer';
import { describe, expect, it } from 'vitest';
import { codeText } from '#shared/graph/source';
import { analyse } from '#shared/graph/analyse';
import { compileGraph } from '#shared/graph/compile';
import { copyNodes, extractSubgraph, pasteNodes, removeNodes, renameProperty } from '#shared/graph/edits';
import { MAX_NODES, type Graph } from '#shared/graph/graph';
import { parseGraph, serializeGraph } from '#shared/graph/graph-file';
import { nodeBox, wiredOutputs } from '#shared/graph/layout';
import { offersFor } from '#shared/graph/offers';
import { readGraph } from '#shared/graph/read-graph';
import { tidyPositions } from '#shared/graph/tidy';
import {
  call,
  examplePath,
  GRAPH_FOLDER,
  graphText,
  libraryWith,
  result,
  wellTypedGraphs,
  wire,
} from '../support/graphs';

const PATH = '/looks/a.graph.json';
const library = libraryWith();
const parse = (text: string) => parseGraph(text, PATH, GRAPH_FOLDER);
const read = (text: string, files = {}) => readGraph(PATH, libraryWith({ [PATH]: text, ...files }));
const problemsOf = (text: string, files = {}) =>
  read(text, files).problems.map(({ line, node, message }) => `${line} ${node}: ${message}`);
const codeOf = (graph: Graph, files = {}) => codeText(compileGraph(graph, PATH, libraryWith(files)).lines);

describe('nodes from GLSL', () => {
  it("makes a node of each function in a user's file, with ports from its signature", () => {
    const glsl =
      '/// Two halves.\n/// @default value=3\nvoid halves(Surface s, in float value, out float low, out vec2 high) {}\nfloat plain() { return 1.0; }';
    const offers = offersFor(
      parse(graphText([], { libraries: ['mine.glsl'] })),
      libraryWith({ '/looks/mine.glsl': glsl }),
      [],
    );
    expect(offers.filter(({ seed }) => seed.file).map(({ shape }) => shape)).toMatchObject([
      {
        title: 'Halves',
        description: 'Two halves.',
        inputs: [{ name: 'value', type: 'float', default: 3 }],
        outputs: [{ name: 'low' }, { name: 'high', type: 'vec2' }],
      },
      { title: 'Plain', description: 'A function of mine.glsl.' },
    ]);
  });

  it('finds the functions after a header that differs between branches', () => {
    const glsl = '#ifdef A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\n}\n/// Later.\nfloat later() { return 1.0; }';
    const names = libraryWith({ '/mine.glsl': glsl })
      .functionsIn('/mine.glsl')
      .map(({ name }) => name);
    expect(names).toContain('later');
  });

  it('offers each kind of graph only what can run in it', () => {
    const [material, post] = ['material', 'post'].map((kind) =>
      offersFor(parse(graphText([], { kind })), library, []).map(({ seed }) => seed.name),
    );
    expect(material).toEqual(expect.arrayContaining(['roomHit', 'backlightHalo', 'mainLight', 'fresnel']));
    expect(post).toEqual(expect.arrayContaining(['sceneDepth', 'findEdge', 'remap']));
    expect([material.includes('sceneDepth'), post.includes('mainLight')]).toEqual([false, false]);
  });
});

describe('the compiler', () => {
  it('widens scalars, names variables after labels, and puts a branch behind its keyword', () => {
    const nodes = [
      call('s', 'surface'),
      call('dim', 'maximum', { a: wire('s', 'albedo'), b: wire('s', 'depth') }, { label: 'Far colour' }),
      { id: 'role', type: 'branch', name: 'FOREGROUND', label: 'Chosen', inputs: { on: wire('dim'), off: 0.5 } },
      result(wire('role')),
    ];
    expect(codeOf(parse(graphText(nodes)))).toContain(
      [
        '#ifdef FOREGROUND',
        '  vec3 farColour = max(s.albedo, vec3(s.depth));',
        '  publish("Far colour", farColour);',
        '  vec3 chosen = farColour;',
        '#else',
        '  vec3 chosen = vec3(0.5);',
        '#endif',
      ].join('\n'),
    );
  });

  it('puts each fault on its node and line', () => {
    expect(
      problemsOf(
        graphText([call('a', 'add', { a: wire('b') }), call('b', 'add', { a: wire('a') }), result(wire('a'))]),
      ).sort(),
    ).toEqual([expect.stringMatching(/^2 a: .*cycle/), expect.stringMatching(/^3 b: .*cycle/)]);
    expect(problemsOf(graphText([call('s', 'surface'), result(wire('s', 'uv'))]))).toEqual([
      '3 result: type mismatch: "Color" takes vec3, not vec2',
    ]);
    expect(problemsOf(graphText([call('x', 'nothing'), result(wire('x'))]))).toEqual([
      '2 x: the library has no function "nothing"',
    ]);
    expect(problemsOf(graphText([call('x', 'sampleTexture'), result(wire('x', 'rgb'))]))).toEqual([
      '2 x: "Image" needs a sampler2D wired to it',
    ]);
    expect(problemsOf(graphText([call('x', 'sampleTexture'), result(1)]))).toEqual([]);
    expect(problemsOf(graphText([call('t', 'time'), call('x', 'add', { c: wire('t') }), result(1)]))[0]).toMatch(
      /^3 x: .*no longer has/,
    );
    const user = { id: 'part', type: 'subgraph', file: 'b.graph.json' };
    expect(
      problemsOf(graphText([user, result(1)]), { '/looks/b.graph.json': graphText([user], { kind: 'subgraph' }) }),
    ).toEqual(['2 part/part: sub-graph cycle: a.graph.json → b.graph.json → b.graph.json']);
  });

  it('gives a vertex function what a vertex has, and refuses the rest', () => {
    const displacing = (port: string) =>
      graphText([call('s', 'surface'), { id: 'd', type: 'displace', inputs: { offset: wire('s', port) } }, result(1)]);
    expect(codeOf(parse(displacing('geometricNormal')))).toContain('vec3 displace(Vertex v) {\n  return v.normal;');
    expect(problemsOf(displacing('albedo'))).toEqual([
      expect.stringMatching(/^3 d: the offset is set before there is a surface/),
    ]);
  });

  it("reserves the host's names, but not one that only shares a rare built-in's", () => {
    const problemsWith = (name: string) =>
      problemsOf(graphText([result(1)], { properties: [{ name, label: name, kind: 'float', default: 0 }] })).length;
    expect(['modelRadius', 'Surface', 'time', 'textureOffset', 'passColor'].map(problemsWith)).toEqual([1, 1, 1, 0, 0]);
  });

  it('keeps any text in a label, note or tooltip out of the code', () => {
    const text = fc
      .array(
        fc.oneof(
          fc.string({ unit: 'binary' }),
          fc.constantFrom('\n', '"', '/*', '\\', '@param ', '#include "x"', '\u2028'),
        ),
      )
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (words) => {
        const properties = [
          { name: 'amount', kind: 'float', default: 2, label: words, tooltip: words, group: words },
          { name: 'SWITCH', kind: 'keyword', default: true, label: words },
        ];
        const nodes = [call('n', 'negate', { value: 1 }, { label: words, group: 'g' }), result(wire('n'))];
        const shader = read(graphText(nodes, { description: words, properties, groups: [{ id: 'g', title: words }] }));
        expect(shader.problems).toEqual([]);
        expect(shader.parameters.map((parameter) => parameter.default)).toEqual([2, true]);
        expect(shader.lines.join('')).toMatch(
          /^uniform float amount;vec4 shade\(Surface s\) \{ +float (\w+) = -1\.0;( +celadon_publish\(0, \1\);)? +return vec4\(vec3\(\1\), 1\.0\);\}$/,
        );
      }),
      { seed: 8, numRuns: 60 },
    );
  });

  it('compiles the longest chain that a file can hold, and refuses a longer one', () => {
    const chain = (length: number) =>
      Array.from({ length }, (_, index) =>
        call(`n${index}`, 'negate', { value: index + 1 < length ? wire(`n${index + 1}`) : 1 }),
      );
    expect(problemsOf(graphText([result(wire('n0')), ...chain(MAX_NODES - 1)]))).toEqual([]);
    expect(problemsOf(graphText(chain(MAX_NODES + 1)))[0]).toMatch(/at most 2000 nodes/);
  });
});

describe('files', () => {
  it('gives the same text after reading, and the same code wherever the nodes stand', () => {
    fc.assert(
      fc.property(wellTypedGraphs('material', 12), (graph) => {
        const text = serializeGraph(graph, PATH, GRAPH_FOLDER);
        expect(serializeGraph(parse(text), PATH, GRAPH_FOLDER)).toBe(text);
        const positions = tidyPositions(graph, analyse(graph, library));
        const moved = produce(parse(text), ({ nodes }) =>
          nodes.forEach((node) => (node.position = positions.get(node.id)!)),
        );
        expect(codeOf(moved)).toBe(codeOf(graph));
        expect(codeOf(graph)).toContain('vec4 shade');
      }),
      { seed: 8, numRuns: 15 },
    );
  });

  it('writes relative paths, names built-in sub-graphs, and refuses a newer version', () => {
    const text = serializeGraph(
      { ...library.graph(examplePath('outline')), libraries: ['/lib/mine.glsl'] },
      PATH,
      GRAPH_FOLDER,
    );
    expect(text).toContain('"../lib/mine.glsl"');
    expect(text).toContain('"file":"celadon:edge-sample.graph.json"');
    expect(() => parse(graphText([], { version: 99 }))).toThrow(/newer Celadon \(celadon-graph version 99/);
  });
});

describe('edits', () => {
  const cel = library.graph(examplePath('cel'));
  const specular = cel.nodes.filter(({ group }) => group === cel.groups[4].id).map(({ id }) => id);

  it('makes a sub-graph that computes what the selection did', () => {
    const { subgraph, replace } = extractSubgraph(cel, analyse(cel, library), specular);
    const outer = produce(cel, (draft) => void replace(draft, '/looks/b.graph.json'));
    const code = codeOf(outer, {
      '/looks/b.graph.json': serializeGraph(subgraph, '/looks/b.graph.json', GRAPH_FOLDER),
    });
    const statements = (text: string) =>
      text
        .split('\n')
        .filter((line) => /^ +\w+ \w+ = /.test(line))
        .map((line) => line.replace(/(?<=[a-z])\d+\b/g, ''))
        .sort();
    expect(outer.nodes.length).toBeLessThan(cel.nodes.length);
    expect(statements(code)).toEqual(statements(codeOf(cel)));
  });

  it('pastes with the wires, properties and group of the copied nodes, and removes without a trace', () => {
    const empty = parse(graphText([result(1)]));
    let ids: string[] = [];
    const pasted = produce(empty, (draft) => void (ids = pasteNodes(draft, copyNodes(cel, specular), [0, 0])));
    expect([ids.length, pasted.groups[0].title]).toEqual([specular.length, cel.groups[4].title]);
    expect(compileGraph(pasted, PATH, library).errors).toEqual([]);
    expect({ ...produce(pasted, (draft) => removeNodes(draft, ids)), properties: [] }).toEqual(empty);
  });

  it('carries nodes and stored values over a rename', () => {
    expect(codeOf(produce(cel, (draft) => renameProperty(draft, 'smoothness', 'polish')))).toMatch(
      /uniform float polish;.* was=smoothness/,
    );
  });
});

describe.each(['toon', 'cel', 'interior', 'outline'])('the %s example', (name) => {
  it('is stored as the editor writes it, with every node in a group and none overlapping', () => {
    const graph = library.graph(examplePath(name));
    expect(serializeGraph(graph, examplePath(name), GRAPH_FOLDER)).toBe(readFileSync(examplePath(name), 'utf8'));
    expect(graph.nodes.filter(({ group }) => !group)).toEqual([]);
    const wired = wiredOutputs(graph);
    const boxes = [...analyse(graph, library).values()].map((typed) => nodeBox(typed, wired));
    const overlaps = boxes.filter((a) =>
      boxes.some(
        (b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
      ),
    );
    expect(overlaps).toEqual([]);
  });
});
