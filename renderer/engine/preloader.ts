import type { Model } from '#shared/document/project';
import type { ModelSummary } from '#shared/model/summary';
import type { Problem } from '#shared/problem';
import type { Assets } from './assets/assets';
import { summarize } from './model-summary';

export interface Preloaded {
  summary?: ModelSummary;
  problems: Problem[];
}

/** Loads files without showing them. What `adopt` puts in the document is not loaded again. */
export class Preloader {
  constructor(private readonly assets: Assets) {}

  models<Result>(models: Model[], adopt: (outcomes: Preloaded[]) => Promise<Result> | Result): Promise<Result> {
    const { assets } = this;
    const resources = models.map((model) => assets.model(model));
    return assets.cache.hold(resources, () =>
      adopt(resources.map(({ value, problems }, at) => ({ summary: value && summarize(value, models[at]), problems }))),
    );
  }

  image<Result>(
    path: string,
    isCubeMap: boolean,
    adopt: (problems: Problem[]) => Promise<Result> | Result,
  ): Promise<Result> {
    const { assets } = this;
    const resource = isCubeMap ? assets.cubeMap(path) : assets.image(path);
    return assets.cache.hold<unknown, Result>([resource], () => adopt(resource.problems));
  }

  animation<Result>(path: string, adopt: (problems: Problem[]) => Result): Promise<Result> {
    const { assets } = this;
    const resource = assets.animation(path);
    return assets.cache.hold([resource], () => adopt(resource.problems));
  }
}
