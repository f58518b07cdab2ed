import type { CameraPose } from '#shared/document/project';
import type { ModelMapName, Vec3 } from '#shared/document/values';
import type { ModelData } from '#shared/model/mesh-data';
import { editingOf, type HeadEditing } from './assets/models/head/head-settings';
import type { LoadedModel } from './assets/models/loaded-model';
import type { Part } from './assets/models/part';
import { Image } from './assets/textures/image';
import { thumbnailOf } from './assets/textures/thumbnail';
import type { Follower } from './follower';
import { Bounds } from './scene/bounds';
import type { Frame } from './scene/camera';
import { framedCamera, type Framing } from './scene/framing';
import { obstaclesOnOrbit, type Obstacles } from './scene/orbit-obstacles';
import type { Stage } from './scene/stage';
import type { Batch } from './shading/batch';

/** A model, or only its parts with this object or material name. */
export interface Subject {
  modelId: string;
  object?: string;
  material?: string;
}

export type ImageAddress = string | (Subject & { map: ModelMapName }) | { modelId: string; image: string };

/** Answers questions about the scene that need no drawing. */
export class SceneQueries {
  constructor(private readonly follower: Follower) {}

  /** A small copy of an image in use: a file, one of a model's by name, or one embedded in a material's slot. */
  thumbnail(source: ImageAddress, side: number): Promise<ImageData> | undefined {
    const image = this.imageAt(source);
    return image instanceof Image ? thumbnailOf(image, side) : undefined;
  }

  /** A copy of a loaded model's meshes at rest, under the names of its summary. */
  modelData(modelId: string): ModelData | undefined {
    this.follower.catchUp();
    return this.loaded(modelId)?.toData();
  }

  /** What draws these materials, for `painting/`. */
  batchesOf(materials: Subject[]): Batch[] {
    return this.follower.world.stage.batches.filter(({ setup }) =>
      materials.some(({ modelId, material }) => modelId === setup.modelId && material === setup.name),
    );
  }

  /** Of the figure that an object belongs to, as posed at `time`. */
  headEditing(modelId: string, object: string | undefined, time: number): HeadEditing | undefined {
    this.follower.world.stage.pose(time);
    const loaded = this.loaded(modelId);
    return loaded && editingOf(loaded, object);
  }

  /** The box around the scene or some of it, as posed at `time`. */
  extent(time: number, subjects?: Subject[]): { center: Vec3; min: Vec3; max: Vec3; radius: number } {
    const { center, box, radius } = this.boundsOf(time, subjects);
    return { center: center.toArray(), min: box.min.toArray(), max: box.max.toArray(), radius };
  }

  framing(framing: Framing, time: number, subjects?: Subject[]): CameraPose {
    return framedCamera(this.boundsOf(time, subjects), framing);
  }

  obstaclesOnOrbit({ camera, time }: Frame): Obstacles | undefined {
    const stage = this.posedAt(time);
    return obstaclesOnOrbit(
      stage.batches.flatMap(({ setup }) => setup.parts),
      camera,
    );
  }

  private imageAt(address: ImageAddress): Image | string | undefined {
    const { stage, context } = this.follower.world;
    if (typeof address === 'string') return context.assets.loadedImage(address);
    if ('image' in address) {
      const loaded = this.loaded(address.modelId);
      return loaded && context.assets.loadedModelImage(loaded, address.image);
    }
    const batch = stage.batches.find(
      ({ setup }) => setup.modelId === address.modelId && setup.name === address.material,
    );
    return batch?.material.bound.owner?.setup.source.maps[address.map]?.image;
  }

  private boundsOf(time: number, subjects: Subject[] = []): Bounds {
    const stage = this.posedAt(time);
    const parts = stage.batches.flatMap((batch) =>
      batch.setup.parts.filter((part) => belongsTo(subjects, batch, part)),
    );
    return parts.length > 0 ? new Bounds(parts) : stage.bounds;
  }

  private loaded(modelId: string): LoadedModel | undefined {
    return this.follower.world.stage.models.find(({ model }) => model.id === modelId)?.loaded;
  }

  private posedAt(time: number): Stage {
    const { stage } = this.follower.catchUp();
    stage.pose(time);
    return stage;
  }
}

export function belongsTo(subjects: Subject[], { setup }: Batch, { objectName }: Part): boolean {
  return subjects.some(
    ({ modelId, object = objectName, material = setup.name }) =>
      modelId === setup.modelId && object === objectName && material === setup.name,
  );
}
