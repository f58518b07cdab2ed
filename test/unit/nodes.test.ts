import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codeText } from '#shared/graph/source';
import { compileGraph } from '#shared/graph/compile';
import { parseGraph } from '#shared/graph/graph-file';
import { offersFor, searchOffers } from '#shared/graph/offers';
import { readGraph } from '#shared/graph/read-graph';
import { call, GRAPH_FOLDER, graphText, libraryWith, result, wire } from '../support/graphs';

const PATH = '/looks/a.graph.json';
const parse = (text: string) => parseGraph(text, PATH, GRAPH_FOLDER);
const read = (text: string, files = {}) => readGraph(PATH, libraryWith({ [PATH]: text, ...files }));
const messagesOf = (text: string, files = {}) => read(text, files).problems.map(({ message }) => message);
const property = (name: string) => ({ name, label: name, kind: 'float', default: 0 });

describe('the search', () => {
  const offers = offersFor(parse(graphText([result(1)])), libraryWith(), []);
  const titlesFor = (query: string) => searchOffers(offers, query).map(({ shape }) => shape.title);

  const FIRST = {
    Noise: 'noise, Noise Texture, Perlin, gradient noise, fbm, musgrave',
    'Value noise': 'simple noise',
    'White noise': 'random, randomize, random range',
    Voronoi: 'voronoi, Voronoi Texture, worley, vor',
    'Hue shift': 'hue',
    'Hue, saturation, value': 'hsv, Hue/Saturation/Value, hue saturation',
    Triplanar: 'triplanar, tri-planar, WorldAlignedTexture, box projection',
    'Vertex color': 'vertex colour, vertex color, VertexColor, vertex colou, Color Attribute',
    Transform: 'transform, mapping, Vector Transform',
    Checker: 'checker, chequer, checkerboard',
    Posterize: 'posterise, posterize, quantize',
    Normalize: 'normalise, normalize',
    'Luminance of': 'grayscale, greyscale, RGB to BW',
    Saturation: 'desaturation',
    'Sample gradient': 'ColorRamp, colour ramp',
    'Sample texture': 'Image Texture, TextureSample, Sample Texture 2D',
    Lerp: 'mix, LinearInterpolate',
    Remap: 'Map Range',
    Split: 'Separate XYZ, ComponentMask, swizzle',
    'One minus': 'invert, 1-x',
    Scroll: 'panner',
    UV: 'uv, TexCoord',
    Position: 'position, World Position',
    Bump: 'Normal From Height',
    Parallax: 'BumpOffset',
    Fresnel: 'Layer Weight',
    'Depth behind': 'scene depth, DepthFade',
    'Color behind': 'scene colour',
    'Main light': 'sun, LightVector',
    'Vertex output': 'World Position Offset, displacement',
    Add: '+',
    Divide: '/',
  };
  it.each(Object.entries(FIRST))('puts %s first for: %s', (title, queries) => {
    expect(queries.split(', ').map((query) => titlesFor(query)[0])).toEqual(queries.split(', ').map(() => title));
  });

  it('finds something for the other words of Blender, Shader Graph and Unreal', () => {
    const words = `math, maths, vector math, geometry, camera data, screen position, view direction, normal vector, time,
      wave texture, brick texture, gradient texture, blackbody, gamma, bright contrast, RGB curves, mix color, clamp,
      combine xyz, append, normal map, normal blend, normal strength, tiling and offset, rotator, twirl, polar coordinates,
      flipbook, dither, ellipse, rounded rectangle, polygon, sphere mask, replace color, channel mask, branch, comparison,
      static switch, custom, ddx, frac, abs, min, max, pow, sqrt, sin, atan2, dot product, cross product, reflection,
      refract, matcap, outline, smoothstep, ambient occlusion, shadow, center, centre, emission, metalness, overlay`;
    expect(words.split(/,\s+/).filter((word) => titlesFor(word).length === 0)).toEqual([]);
    expect(titlesFor('zeppelin')).toEqual([]);
    expect(titlesFor('')).toHaveLength(offers.length);
  });
});

describe("the library's names", () => {
  const library = libraryWith();

  it('leaves a property any name that the graph does not include', () => {
    const names = ['noise', 'voronoi', 'transform', 'saturation', 'position', 'pointSize', 'catchlight', 'depthRim'];
    const nodes = [call('n', 'noise'), call('v', 'voronoi', { scale: wire('n') }), result(wire('v'))];
    expect(messagesOf(graphText(nodes, { properties: names.map(property) }))).toEqual([]);
    expect(messagesOf(graphText(nodes, { properties: [property('cellHash')] }))).toEqual([
      'noise.glsl already uses the name "cellHash". Rename the property',
    ]);
  });

  it.each(['noise', 'patterns', 'hsv', 'mapping', 'bump'])('are all reserved ones in %s.glsl', (name) => {
    const names = [...library.namesIn(`${library.options.libraryFolder}/${name}.glsl`)];
    expect(names.length).toBeGreaterThan(1);
    expect(names.filter((one) => !/^celadon_|^cellHash$/.test(one))).toEqual([]);
  });

  it("lets a custom node call the user's function of a built-in node's name", () => {
    const custom = { inputs: [], outputs: [{ name: 'v', type: 'float' }], code: 'v = noise(1.0) + pointSize(1.0);' };
    const text = graphText([{ id: 'c', type: 'custom', custom }, result(wire('c', 'v'))], { libraries: ['mine.glsl'] });
    const { generated } = read(text, {
      '/looks/mine.glsl': '#include "size.glsl"\nfloat noise(float x) { return x; }',
      '/looks/size.glsl': 'float pointSize(float x) { return x; }',
    });
    expect(generated!.match(/#include.*/g)).toEqual(['#include "mine.glsl"']);
  });
});

describe('plain GLSL functions', () => {
  const FILES = {
    '/lib/sampler.glsl': '#ifndef SAMPLER_TYPE\n#define SAMPLER_TYPE sampler2D\n#endif',
    '/lib/math/halve.glsl':
      '/*\ndescription: |\n    Halves\n    a number\nuse: halve(x)\n*/\nfloat halve(float x) { return x / 2.; }',
    '/lib/all.glsl': '#include "math/halve.glsl"\n#include "draw/spot.glsl"',
    '/lib/draw/spot.glsl': `#include "../sampler.glsl"
#include "../math/halve.glsl"

/*
contributors: [One, Two]
description: "A spot: round, \\nand\\
    \\ soft\\n"
options:
    - SPOT_TYPE: float
*/

#ifndef SPOT_TYPE
#define SPOT_TYPE float
#endif

#ifndef FNC_SPOT
#define FNC_SPOT
SPOT_TYPE spot(in vec2 st, const in float radius) { return halve(radius) - length(st); }
SPOT_TYPE spot(
    highp vec3 _at, // the place
    out vec3 away
) { away = _at; return 1.; }
// Reads an image.
vec4 spotIn(SAMPLER_TYPE tex, inout vec2 st) { return texture(tex, st); }
float sum(float values[4]) { return values[0]; }
#if defined(FNC_QUAT)
float spot(QUAT q) { return q.x; }
#endif
#endif`,
  };
  const offered = (file: string, files: Record<string, string> = FILES) =>
    offersFor(parse(graphText([], { libraries: [file] })), libraryWith(files), []).filter(({ seed }) => seed.file);
  const ports = (list: { name: string; type: string }[]) => list.map(({ type, name }) => `${type} ${name}`).join(', ');
  const summary = (file: string, files?: Record<string, string>) =>
    offered(file, files).map(
      ({ shape }) => `${shape.title}: ${ports(shape.inputs)} → ${ports(shape.outputs)}. ${shape.description}`,
    );
  const codeOf = (nodes: object[], files = FILES) => {
    const { lines, errors } = compileGraph(parse(graphText(nodes)), PATH, libraryWith(files));
    return errors[0]?.message ?? codeText(lines);
  };
  const spot = (more = {}) => [
    call('spot', 'spot', {}, { file: '/lib/draw/spot.glsl', ...more }),
    result(wire('spot')),
  ];

  it.each([
    ['clean', (text: string) => text],
    ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ])('become a node for each overload, with macros expanded and the YAML description (%s)', (_, spoil) => {
    const files = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, spoil(text)]));
    expect(summary('/lib/draw/spot.glsl', files)).toEqual([
      'Spot (vec2, float): vec2 st, float radius → float out. A spot: round, and soft',
      'Spot (vec3, vec3): vec3 at → float out, vec3 away. A spot: round, and soft',
      'Spot in: sampler2D tex, vec2 st → vec4 out, vec2 st. Reads an image.',
    ]);
  });

  it('are offered by a file that only includes others', () => {
    expect(summary('/lib/all.glsl')).toContain('Halve: float x → float out. Halves a number');
  });

  it('call the overload that the node names, or else the first, and read UV for `st`', () => {
    expect(codeOf(spot())).toContain('spot(s.uv, 0.0)');
    expect(codeOf(spot({ overload: 'vec3, vec3' }))).toContain('spot(vec3(0.0), away)');
    expect(codeOf(spot({ overload: 'vec4' }))).toBe('spot.glsl has no function "spot(vec4)"');
  });

  it('keep the constant that a documented `st` has', () => {
    const files = { ...FILES, '/lib/draw/spot.glsl': '/// A spot.\nfloat spot(vec2 st) { return st.x; }' };
    expect(codeOf(spot(), files)).toContain('spot(vec2(0.0))');
  });

  it('name a missing include, which is then watched, and a file with nothing to offer', () => {
    const { '/lib/sampler.glsl': macros, ...rest } = FILES;
    const shader = read(graphText(spot()), rest);
    expect(shader.problems[0].message).toMatch(/^spot.glsl:1: cannot include "..\/sampler.glsl"/);
    expect(shader.files).toContain('/lib/sampler.glsl');
    expect(() => libraryWith(rest).requireNodes('/lib/draw/spot.glsl')).toThrow(/cannot include/);
    expect(() => libraryWith({ '/m.glsl': macros }).requireNodes('/m.glsl')).toThrow(/no function here can be a node/);
  });

  it('are read from any cut of a file, always with ports that a graph can store', () => {
    const text = FILES['/lib/draw/spot.glsl'];
    const place = fc.nat(text.length);
    fc.assert(
      fc.property(place, place, (from, to) => {
        const files = { ...FILES, '/lib/draw/spot.glsl': text.slice(0, from) + text.slice(to) };
        for (const { parameters } of libraryWith(files).functionsIn('/lib/draw/spot.glsl'))
          for (const { name } of parameters) expect(name).toMatch(/^[a-z]\w*$/i);
      }),
      { seed: 19, numRuns: 150 },
    );
  });
});
