import { basename, dirname, relative } from '../paths';
import { typeOfLink, type Analysis } from './analyse';
import type { BodyContext } from './body';
import type { Constants } from './constants';
import { declareProperties } from './declare-properties';
import { declareSettings } from './declare-settings';
import { entryFunctions, inspectingFunction } from './entries';
import type { NodeFunction } from './functions';
import type { Graph, GraphNode, Link } from './graph';
import { inFile, type NodeLibrary } from './library';
import { Names, plainText, toIdentifier } from './names';
import { RESULT } from './shapes';
import { codeText, Source, type CodeLine } from './source';
import { widthOf } from './types';

/** The editor does not offer this name, but graphs of format version 1 could use it. */
export const SAMPLE_SLOT = 'sampleSlot';
const VIEW_DESCRIPTION = 'One output of the graph. Numbers use the signed gradient, and vectors show as colour.';
const GRADIENT_LEGEND = ['"−1" color=#ff0000', '"0" color=#000000', '"+1" color=#0000ff'];

/** The shader file of a flat graph that has no errors. `head` ends with its last declaration. */
export function writeShader(
  graph: Graph,
  analysis: Analysis,
  library: NodeLibrary,
  constants: Constants,
  inspected: Link[] | undefined,
  { folder = '', view }: { folder?: string; view?: boolean },
): { head: CodeLine[]; code: CodeLine[] } {
  const userFiles = new Map(graph.nodes.flatMap(({ id, file }) => (file ? [[file, id] as const] : [])));
  const customNodes = graph.nodes.filter(({ type }) => type === 'custom');
  const customWords = new Set(customNodes.flatMap(({ custom }) => custom?.code.match(/\w+/g) ?? []));
  const userFunctions = [...new Set([...userFiles.keys(), ...graph.libraries])].flatMap((file) =>
    inFile(file, () => library.functionsIn(file)),
  );
  const called = [...library.builtIn.values(), ...userFunctions].filter(({ expression }) => !expression);
  const taken = [...called, ...graph.properties].map(({ name }) => name);
  const [names, hidesSampleSlot] = [new Names(taken), taken.includes(SAMPLE_SLOT)];

  const customSource = new Source();
  const customs = new Map(customNodes.map((node) => [node.id, defineCustom(node, names, customSource)]));
  const context: BodyContext = { graph, analysis, names, constants, customs, uses: new Map(), hidesSampleSlot };
  const code = [
    ...customSource.lines,
    ...(inspected ? inspectingFunction(context, inspected) : entryFunctions(context)),
  ];

  const output = graph.nodes.find(({ type }) => type === 'result');
  const header = new Source();
  const description = view ? VIEW_DESCRIPTION : plainText(graph.description);
  if (description) header.add(`// ${description}`);
  if (view) header.add(viewPragmas(inspected?.[0], analysis));
  else for (const pragma of declareSettings(graph, Boolean(inspected))) header.add(pragma, {}, output?.id);
  const calls = new Set(
    codeText(code)
      .replace(/\/\/.*|"[^"]*"/g, '')
      .match(/\w+(?=\s*\()/g),
  );
  const overridden = new Set(
    userFunctions.filter(({ name, isIncluded }) => !isIncluded || customWords.has(name)).map(({ name }) => name),
  );
  const needed = called.filter(
    (found) =>
      calls.has(found.name) &&
      (userFunctions.includes(found)
        ? userFiles.has(found.file) || customWords.has(found.name)
        : !overridden.has(found.name)),
  );
  for (const file of new Set([...needed.map((found) => found.file), ...userFiles.keys()])) {
    refuseSharedNames(graph, file, library);
    const isBuiltIn = dirname(file) === library.options.libraryFolder;
    header.add(
      `#include ${isBuiltIn ? `<celadon/${basename(file)}>` : `"${relative(folder, file)}"`}`,
      {},
      userFiles.get(file),
    );
  }
  // Custom code may read a property by name, under any keyword.
  for (const word of customWords) context.uses.delete(word);
  // A view has globals of its own, and takes the rest from each material.
  const properties = view ? graph.properties.map((one) => ({ ...one, global: false })) : graph.properties;
  const declared = declareProperties(properties, context.uses, folder);
  return { head: [...header.lines, ...(declared[0]?.text ? [{ text: '' }] : []), ...declared], code };
}

function defineCustom({ id, label = '', custom }: GraphNode, names: Names, source: Source): NodeFunction {
  const { inputs = [], outputs = [], code = '' } = custom ?? {};
  const name = names.claim(toIdentifier(`compute ${label || 'custom'}`));
  const bare = code.replace(/\/\/.*/g, '');
  const hasOwnS =
    /\b(float|int|bool|i?vec\d)\s+s\b/.test(bare) || [...inputs, ...outputs].some((port) => port.name === 's');
  const readsSurface = !hasOwnS && /(?<![\w.])s\b/.test(bare);
  const parameters = [
    ...(readsSurface ? [{ name: 's', type: 'Surface', isOutput: false }] : []),
    ...inputs.map((port) => ({ ...port, isOutput: false })),
    ...outputs.map((port) => ({ ...port, isOutput: true })),
  ];
  const list = parameters.map((port) => `${port.isOutput ? 'out ' : ''}${port.type} ${port.name}`).join(', ');
  source.add('').add(`void ${name}(${list}) {\n${code.trimEnd().replace(/^(?=[^#\n])/gm, '  ')}\n}`, {}, id);
  return { name, description: '', file: '', returns: 'void', parameters };
}

function viewPragmas(link: Link | undefined, analysis: Analysis): string {
  if (!link) throw new Error('this node cannot be shown until its inputs are wired');
  const { node, shape } = analysis.get(link.node)!;
  const label = plainText(`${node.label || shape.title}${link.port === RESULT ? '' : `: ${link.port}`}`);
  const head = `#pragma view label="${label}" source=scene background=#1c1c1c`;
  if (widthOf(typeOfLink(link, analysis)!) !== 1) return head;
  return [`${head} legend=gradient`, ...GRADIENT_LEGEND.map((entry) => `#pragma legend ${entry}`)].join('\n');
}

/** Only a file that is included counts, so the library can gain names without breaking a graph. */
function refuseSharedNames({ properties }: Graph, file: string, library: NodeLibrary): void {
  const declared = library.namesIn(file);
  const shared = properties.find(({ name }) => declared.has(name));
  if (shared) throw new Error(`${basename(file)} already uses the name "${shared.name}". Rename the property`);
}
