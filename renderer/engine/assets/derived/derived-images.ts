import type { RecipeName, RecipeSettings } from '#shared/derived/recipes';
import type { DerivedJob } from '#shared/derived/requests';
import { basename } from '#shared/paths';
import { toProblem, type Problem } from '#shared/problem';
import type { AssetHost } from '../asset-host';
import type { Claims } from '../claims';
import type { Image } from '../textures/image';
import type { ImageDecoder } from '../textures/image-decoder';
import { CLEAN_OCCLUSION } from './clean-occlusion';
import { FACE_SHADOW } from './face-shadow';
import type { ImageUser, Recipe } from './recipe';

export const RECIPES: Record<RecipeName, Recipe> = { cleanOcclusion: CLEAN_OCCLUSION, faceShadow: FACE_SHADOW };

/** While a setting is dragged, work starts only once it rests this long. */
const RESTART_DELAY_MS = 200;
/** Each report redraws the picture. */
const PROGRESS_STEP = 0.1;

export interface DerivedUse {
  recipe: RecipeName;
  source: Image;
  /** Without them, the image is listed but not made. */
  settings?: RecipeSettings;
  user: ImageUser;
}

export interface DerivedSummary {
  name: string;
  file?: string;
  channel?: ImageUser['channel'];
  users: Pick<ImageUser, 'modelId' | 'material' | 'slot' | 'isStandardInput'>[];
  source: Image;
  job: DerivedJob;
  /** Absent until it has been made from `source`. */
  result?: Image;
  /** From 0 to 1 while it is being made. */
  progress?: number;
}

interface Derivation extends DerivedSummary {
  /** All that the result depends on, apart from the source. */
  basis: string;
  /** The image that `result` was made from, which after a save is no longer `source`. */
  madeFrom?: Image;
  cancel: AbortController;
  /** Its file is empty unless the job blames one of several. */
  failure?: Problem;
}

/** Images made from others by a recipe, in the main process. There is one for each source, channel and recipe. */
export class DerivedImages {
  private derivations = new Map<string, Derivation>();
  private uses = new Map<string, DerivedUse[]>();
  /** Those of this update, by recipe and channel, and then by source. */
  private keys = new Map<string, Map<Image, string>>();

  constructor(
    private readonly host: Pick<AssetHost, 'derive'>,
    private readonly decoder: Pick<ImageDecoder, 'decode'>,
    private readonly claims: Claims,
    private readonly onChange: () => void,
  ) {}

  get isBusy(): boolean {
    return [...this.derivations.values()].some(({ progress }) => progress !== undefined);
  }

  get summaries(): DerivedSummary[] {
    return [...this.derivations.values()].map(
      ({ name, file, channel, users, source, job, result, madeFrom, progress }) => {
        return { name, file, channel, users, source, job, progress, result: madeFrom === source ? result : undefined };
      },
    );
  }

  get problems(): Problem[] {
    return [...this.derivations.values()].flatMap(({ file, name, job, failure }) => {
      if (!failure) return [];
      const message = `cannot be ${RECIPES[job.recipe].participle}: ${failure.message}`;
      return [{ severity: 'error', file: failure.file || (file ?? name), message }];
    });
  }

  /** The image to draw with now: the source until its result is ready, and the last result after a failure. */
  use(use: DerivedUse): Image {
    this.claims.make(() => this.uses.get(this.keyOf(use))!.push(use));
    const { result, madeFrom, failure } = this.derivations.get(this.keyOf(use)) ?? {};
    return result && use.settings && (madeFrom === use.source || failure || RECIPES[use.recipe].isUnlikeSource)
      ? result
      : use.source;
  }

  /** Stops a recipe's jobs. Each starts again with the next change to what it is made from. */
  cancel(recipe: RecipeName): void {
    for (const derivation of this.derivations.values()) {
      if (derivation.job.recipe !== recipe || derivation.progress === undefined) continue;
      derivation.cancel.abort();
      const failure = toProblem(new Error('it was cancelled. Save a change to the image to start again'), '');
      Object.assign(derivation, { failure, progress: undefined });
    }
    this.onChange();
  }

  /** Starts and cancels jobs to match the uses since the last sweep. Nothing starts while more users may be loading. */
  sweep(isComplete: boolean): void {
    const earlier = this.derivations;
    // A use whose claim was withheld has a key and nothing under it.
    const uses = new Map([...this.uses].filter(([, group]) => group.length > 0));
    [this.uses, this.keys] = [new Map(), new Map()];
    if (!isComplete) return;

    this.derivations = new Map([...uses].map(([key, group]) => [key, this.follow(earlier.get(key), group)]));
    for (const [key, { cancel, result }] of earlier) {
      if (uses.has(key)) continue;
      cancel.abort();
      result?.dispose();
    }
  }

  /** Stays the same when the file or its model is saved again. */
  private keyOf({ recipe, source, user }: DerivedUse): string {
    const kind = `${recipe} ${user.channel}`;
    const keys = this.keys.get(kind) ?? this.keys.set(kind, new Map()).get(kind)!;
    if (!keys.has(source)) {
      let key = `${kind} ${nameOf(user)}`;
      // One material can hold several embedded images.
      while (this.uses.has(key)) key += '+';
      keys.set(source, key);
      this.uses.set(key, []);
    }
    return keys.get(source)!;
  }

  private follow(earlier: Derivation | undefined, uses: DerivedUse[]): Derivation {
    const [{ source, user, recipe }] = uses;
    // The first user that wants the image decides its settings.
    const settings = uses.find((use) => use.settings)?.settings;
    const slots = uses.map((use) => use.user);
    const users = slots.map(({ modelId, material, slot, isStandardInput }) => ({
      modelId,
      material,
      slot,
      isStandardInput,
    }));
    const basis = JSON.stringify([settings, RECIPES[recipe].basisOf(slots)]);
    const hasSameSource = earlier?.source === source;
    if (hasSameSource && earlier.basis === basis) return Object.assign(earlier, { users });

    earlier?.cancel.abort();
    const derivation: Derivation = {
      name: basename(nameOf(user)),
      file: user.file,
      channel: user.channel,
      users,
      source,
      basis,
      job: RECIPES[recipe].jobFor(source, settings ?? {}, slots),
      result: earlier?.result,
      madeFrom: earlier?.madeFrom,
      progress: settings && 0,
      cancel: new AbortController(),
    };
    if (earlier?.failure) this.onChange();
    if (settings)
      setTimeout(() => this.make(derivation), hasSameSource && !RECIPES[recipe].isUnlikeSource ? RESTART_DELAY_MS : 0);
    return derivation;
  }

  private async make(derivation: Derivation): Promise<void> {
    const { signal } = derivation.cancel;
    if (signal.aborted) return;
    const update = (change: Partial<Derivation>): void => {
      if (signal.aborted) return;
      Object.assign(derivation, change);
      this.onChange();
    };
    const onProgress = (progress: number): void => {
      if (progress - (derivation.progress ?? 1) >= PROGRESS_STEP) update({ progress });
    };
    try {
      const png = await this.host.derive(derivation.job, signal, onProgress);
      const result = await this.decoder.decode(png, 'derived.png');
      (signal.aborted ? result : derivation.result)?.dispose();
      update({ result, madeFrom: derivation.source, progress: undefined });
    } catch (error) {
      update({ failure: toProblem(error, ''), progress: undefined });
    }
  }
}

function nameOf({ file, modelId, material }: ImageUser): string {
  return file ?? `${modelId}/${material.replaceAll('/', ' ')} (embedded)`;
}
