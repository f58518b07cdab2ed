import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { analyse, keywordsOf, type Analysis } from '#shared/graph/analyse';
import { nodeIn } from '#shared/graph/edits';
import type { GraphNode, Link, Point } from '#shared/graph/graph';
import { NODE_VIEW } from '#shared/graph/requests';
import { storedValue } from '#shared/shader/parameter-values';
import { useDocument } from '../../stores/document';
import { useEngine } from '../../stores/engine';
import { useGraphFile } from './graph-file';
import { useViews } from '../../stores/views';

/** The port that a wire was dragged from. */
export interface LooseWire extends Link {
  isOutput: boolean;
  type: string;
}

export interface Search {
  /** In the graph, and in the window. */
  at: Point;
  screen: Point;
  wire?: LooseWire;
}

/** What the canvas does for commands, while it is showing. */
export interface GraphCanvas {
  select(nodes: string[]): void;
  /** Fits these nodes, or all. */
  frame(nodes?: string[]): void;
  /** The pointer if it is over the canvas, and otherwise the middle. */
  focusPoint(): Omit<Search, 'wire'>;
}

/** What the graph editor shows and has selected. */
export const useGraphEditor = defineStore('graphEditor', () => {
  const [doc, file, engine, views] = [useDocument(), useGraphFile(), useEngine(), useViews()];
  const selected = shallowRef<string[]>([]);
  const selectedWires = shallowRef<Link[]>([]);
  const selectedGroup = shallowRef<string>();
  const search = shallowRef<Search>();
  const showsCode = shallowRef(false);
  const fillsWindow = shallowRef(false);
  /** Where the viewport goes while the editor fills the window. */
  const modelDock = shallowRef<HTMLElement>();
  const canvas = shallowRef<GraphCanvas>();
  /** Counts requests to bring the editor to the front. */
  const reveals = shallowRef(0);

  const analysis = computed((): Analysis => (file.graph ? analyse(file.graph, file.library) : new Map()));
  /** A sub-graph is drawn as a part of the graph it was entered from, where its node ids have this in front. */
  const root = computed(() => file.parents[0]?.path ?? file.path);
  const prefix = computed(() => file.parents.map(({ node }) => `${node}/`).join(''));
  const keywords = computed(() => keywordsOf(file.parents.length > 0 ? file.library.graph(root.value) : file.graph!));
  const isInUse = computed(() =>
    [...engine.status.shaders.values()].some(({ path, kind }) => path === root.value && kind !== 'view'),
  );

  const viewOf = ({ node, port }: Link): string => `${NODE_VIEW}${prefix.value}${node} ${port} ${root.value}`;
  /** The output that the viewport shows. */
  const inspected = computed((): Link | undefined => {
    const [path, port] = views.current?.startsWith(NODE_VIEW) ? views.current.split(' ') : [];
    const link = path && { node: path.slice(NODE_VIEW.length + prefix.value.length), port };
    return link && viewOf(link) === views.current && analysis.value.has(link.node) ? link : undefined;
  });
  watch([inspected, root], () => {
    if (!inspected.value && views.current?.startsWith(NODE_VIEW)) views.current = undefined;
  });

  // A view takes a material's values by itself, but not a post effect's.
  watch(
    [
      () => inspected.value && views.current,
      () => doc.project.post.find(({ shader }) => shader === root.value)?.values,
      () => doc.project.globals,
    ],
    ([view, values, globals]) => {
      if (view && values)
        views.editValues((own) => {
          for (const name of Object.keys(own)) delete own[name];
          for (const parameter of engine.shader('post', root.value)?.parameters ?? []) {
            const value = storedValue(parameter, parameter.global ? globals : values);
            if (value !== undefined) own[parameter.name] = value;
          }
        });
    },
  );

  function inspect(link: Link): void {
    views.current = views.current === viewOf(link) ? undefined : viewOf(link);
  }

  function editNode(id: string, change: (node: GraphNode) => unknown): void {
    file.edit((graph) => change(nodeIn(graph, id)));
  }

  return {
    selected,
    selectedWires,
    selectedGroup,
    search,
    showsCode,
    fillsWindow,
    modelDock,
    canvas,
    reveals,
    analysis,
    root,
    prefix,
    keywords,
    isInUse,
    inspected,
    inspect,
    editNode,
  };
});
