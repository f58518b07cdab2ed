import { MathUtils, MeshBasicMaterial, Scene, type Material } from 'three';
import { lookOf, type Model, type Project } from '#shared/document/project';
import { Bounds, lowestPointOf } from './bounds';
import { shownLights } from './lights';
import type { LoadedModel, Part } from './models/loaded-model';
import { Batch, type BatchSetup, type ShadingContext } from './shading/batch';
import { featuresOf } from './shading/mesh-features';
import type { PassName } from './shading/pass-plans';

const NOT_DRAWN = new MeshBasicMaterial({ visible: false });

export interface PlacedModel {
  model: Model;
  loaded: LoadedModel;
}

/** The document's models, posed and sorted into batches. */
export class Stage {
  readonly scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  models: PlacedModel[] = [];
  batches: Batch[] = [];
  bounds = new Bounds([]);
  /** Changes whenever anything visible has moved, appeared or gone. */
  arrangement = '';
  private byKey = new Map<string, Batch>();
  private layout = '';
  private floor?: { layout: string; height: number };

  constructor(private readonly context: ShadingContext) {}

  get isAnimated(): boolean {
    return this.models.some(({ model, loaded }) => loaded.clips.some(({ name }) => name === model.clip));
  }

  update(project: Project): void {
    for (const { loaded } of this.models) loaded.root.removeFromParent();
    this.models = project.models.flatMap((model) => {
      const loaded = this.context.assets.model(model).value;
      return loaded ? [{ model, loaded }] : [];
    });
    for (const { model, loaded } of this.models) {
      const [x, y, z] = model.rotation.map(MathUtils.degToRad);
      loaded.root.position.set(...model.position);
      loaded.root.rotation.set(x, y, z);
      loaded.root.scale.setScalar(model.scale);
      this.scene.add(loaded.root);
    }
    this.layout = JSON.stringify(
      this.models.map(({ model, loaded }) => [loaded.root.id, { ...model, materials: undefined }]),
    );

    const earlier = this.byKey;
    const lighting = { shadows: project.sun.shadows, additionalLights: shownLights(project).length };
    this.byKey = new Map();
    for (const [key, setup] of this.sortIntoBatches(project)) {
      const batch = earlier.get(key) ?? new Batch(this.context);
      earlier.delete(key);
      this.byKey.set(key, batch);
      batch.update(setup, lighting);
    }
    for (const batch of earlier.values()) batch.dispose();
    this.batches = [...this.byKey.values()];
  }

  pose(time: number): void {
    const arrangement = this.layout + (this.isAnimated ? time : '');
    if (arrangement === this.arrangement) return;
    this.arrangement = arrangement;
    for (const { model, loaded } of this.models) loaded.pose(model.clip, time);
    this.bounds = new Bounds(this.batches.flatMap(({ setup }) => setup.parts));
  }

  /** Under the models as their clips start, so that the floor stays put while they move. */
  floorHeight(time: number): number {
    if (this.floor?.layout !== this.layout) {
      this.pose(0);
      this.floor = { layout: this.layout, height: lowestPointOf(this.batches.flatMap(({ setup }) => setup.parts)) };
      this.pose(time);
    }
    return this.floor.height;
  }

  /** Dresses the scene for a pass. Parts without that pass, or that `accept` refuses, are not drawn. */
  dress(surface: PassName, shell?: PassName, accept?: (batch: Batch, part: Part, material: Material) => boolean): void {
    for (const { mesh, slot } of this.models.flatMap(({ loaded }) => loaded.parts)) {
      mesh.material[slot] = mesh.material[slot + 1] = NOT_DRAWN;
    }
    for (const batch of this.batches) {
      const material = batch.material(surface);
      if (!material) continue;
      for (const part of batch.setup.parts) {
        if (accept && !accept(batch, part, material)) continue;
        part.mesh.material[part.slot] = material;
        part.mesh.material[part.slot + 1] = (shell && batch.material(shell)) ?? NOT_DRAWN;
      }
    }
  }

  private sortIntoBatches(project: Project): Map<string, BatchSetup> {
    const setups = new Map<string, BatchSetup>();
    for (const { model, loaded } of this.models) {
      const objects = new Map(model.objects.map((object) => [object.name, object]));
      for (const part of loaded.parts) {
        const source = part.material;
        const look = lookOf(project, model, source.name);
        const object = objects.get(part.objectName);
        const role = object?.role ?? look.role;
        const mesh = featuresOf(part.mesh);
        const key = JSON.stringify([model.id, source.name, role, mesh]);
        const modelRadius = loaded.radius * model.scale;
        if (!setups.has(key))
          setups.set(key, { modelId: model.id, modelRadius, source, look, role, mesh, parts: [], allParts: [] });
        setups.get(key)!.allParts.push(part);
        if (!model.hidden && !object?.hidden) setups.get(key)!.parts.push(part);
      }
    }
    return setups;
  }
}
