// The processor time of a process and all that it starts. Chromium does not wait for its children, so they are watched.
import { readdirSync, readFileSync } from 'node:fs';

/** In seconds. */
export interface Cost {
  wall: number;
  processor: number;
}

const [TICKS_A_SECOND, POLL_MS] = [100, 20];

function statOf(pid: string) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    return { parent: fields[1], ticks: Number(fields[11]) + Number(fields[12]) };
  } catch {
    return undefined;
  }
}

/** Of `root` and its descendants, while `work` lasts. Linux only. */
export async function costOf(root: number, work: () => Promise<unknown>): Promise<Cost> {
  const ticks = new Map([[String(root), 0]]);
  const strangers = new Set<string>();
  function sample() {
    for (const pid of readdirSync('/proc')) {
      const stat = /^\d/.test(pid) && !strangers.has(pid) && statOf(pid);
      if (!stat) continue;
      if (ticks.has(pid) || ticks.has(stat.parent)) ticks.set(pid, stat.ticks);
      else if (stat.parent === '0' || strangers.has(stat.parent)) strangers.add(pid);
    }
    return [...ticks.values()].reduce((sum, one) => sum + one) / TICKS_A_SECOND;
  }
  const [start, before] = [performance.now(), sample()];
  const polling = setInterval(sample, POLL_MS);
  await work().finally(() => clearInterval(polling));
  return { wall: (performance.now() - start) / 1000, processor: sample() - before };
}
