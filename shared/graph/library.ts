import { basename, dirname } from '../paths';
import { messageOf, toError, type Problem } from '../problem';
import { expandIncludes, type IncludeOptions, type SourceLine } from '../shader/includes';
import { outlineOf } from '../shader/syntax/outline';
import { preprocess } from '../shader/syntax/preprocess';
import { toLogicalLines } from '../shader/syntax/tokens';
import { overloadOf, readFunctions, readUserFunctions, type NodeFunction } from './functions';
import type { Graph, NodeSeed } from './graph';
import { parseGraph } from './graph-file';
import { hostNodes } from './host-nodes';

/** Where Celadon's own files are. */
export interface GraphLocations {
  libraryFolder: string;
  /** Holds the graphs that ship. */
  builtInFolder: string;
  /** The GLSL files whose functions every graph can use. */
  nodeFiles: string[];
}

interface FunctionFile {
  functions: NodeFunction[];
  /** Of its includes. */
  problems: Problem[];
}

const HOST_NODES = hostNodes();
/** Every save of a graph opens a new library, and Celadon's own files have not changed since the last. */
const builtInFiles = new Map<string, { text: string; functions: NodeFunction[] }>();
const declaredNames = new Map<string, Set<string>>();

/** The functions and sub-graphs that nodes name, each file read once. */
export class NodeLibrary {
  /** Every file that a node asked for, read or not, so that a missing one can be watched. */
  readonly files = new Set<string>();
  readonly builtIn: Map<string, NodeFunction>;
  private readonly functionFiles = new Map<string, FunctionFile>();
  private readonly graphs = new Map<string, Graph>();

  constructor(readonly options: GraphLocations & IncludeOptions) {
    const functions = options.nodeFiles.flatMap((file) => {
      const text = options.readText(file);
      if (builtInFiles.get(file)?.text !== text) builtInFiles.set(file, { text, functions: readFunctions(text, file) });
      return builtInFiles.get(file)!.functions;
    });
    this.builtIn = new Map([...HOST_NODES, ...functions].map((found) => [found.name, found]));
  }

  /** Those of a user's file and of the files that it includes. Throws where it cannot be read. */
  functionsIn(file: string): NodeFunction[] {
    return this.functionFile(file).functions;
  }

  /** What a node calls. Throws where that is not to be found. */
  functionOf({ name = '', file, overload }: NodeSeed): NodeFunction {
    if (!file) return this.builtIn.get(name) ?? refuse(`the library has no function "${name}"`);
    const read = inFile(file, () => this.functionFile(file));
    // A missing include may hold the macros that give the ports their types.
    for (const { file: at, line, message } of read.problems)
      refuse(`${basename(at)}${line ? `:${line}` : ''}: ${message}`);
    const named = read.functions.filter((found) => found.name === name);
    const isChosen = overload !== undefined && named.length > 1;
    return (
      (isChosen ? named.find((found) => overloadOf(found) === overload) : named[0]) ??
      refuse(`${basename(file)} has no function "${name}${isChosen ? `(${overload})` : ''}"`)
    );
  }

  /** Throws, with the cause, unless the file gives the search a node. */
  requireNodes(file: string): void {
    const { functions, problems } = this.functionFile(file);
    if (problems.length > 0) throw toError(problems[0]);
    const message =
      'no function here can be a node. Macros cannot, nor functions with arrays, under an #if that is off, or named as an entry function';
    if (!functions.some(({ isOffered }) => isOffered)) throw toError({ severity: 'error', file, message });
  }

  /** The functions, structs and variables that including a file declares. */
  namesIn(file: string): Set<string> {
    const isBuiltIn = dirname(file) === this.options.libraryFolder;
    const names = (isBuiltIn && declaredNames.get(file)) || namesOf(expandIncludes(file, this.options).lines);
    if (isBuiltIn) declaredNames.set(file, names);
    return names;
  }

  /** Throws where the file is not a graph. */
  graph(file: string): Graph {
    this.files.add(file);
    const { readText, builtInFolder } = this.options;
    if (!this.graphs.has(file)) this.graphs.set(file, parseGraph(readText(file), file, builtInFolder));
    return this.graphs.get(file)!;
  }

  private functionFile(file: string): FunctionFile {
    this.files.add(file);
    if (!this.functionFiles.has(file)) {
      const { libraryFolder, readText } = this.options;
      const text = readText(file);
      const { lines, files, problems } = expandIncludes(file, {
        libraryFolder,
        readText: (path) => (path === file ? text : readText(path)),
      });
      for (const included of files) this.files.add(included);
      // The library's functions are nodes already.
      const users = lines.filter((line) => line.file === file || dirname(line.file) !== libraryFolder);
      this.functionFiles.set(file, { functions: readUserFunctions(users, file), problems });
    }
    return this.functionFiles.get(file)!;
  }
}

/** Puts the name of `file` before whatever `read` fails with. */
export function inFile<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new Error(`${basename(file)}: ${messageOf(error)}`, { cause: error });
  }
}

function namesOf(lines: SourceLine[]): Set<string> {
  const { tokens } = preprocess(toLogicalLines(lines.map(({ code }) => code)), {});
  return new Set(outlineOf(tokens).flatMap(({ names }) => names));
}

function refuse(message: string): never {
  throw new Error(message);
}
