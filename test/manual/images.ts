import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import Vips from 'wasm-vips';

const vips = await Vips({ dynamicLibraries: [] });

/** Writes PNG pictures to `docs/images/`, side by side in rows of `across`. */
export function saveImage(name: string, pngs: Uint8Array[], across = pngs.length) {
  const joined = vips.Image.arrayjoin(
    pngs.map((png) => vips.Image.newFromBuffer(png)),
    { across },
  );
  writeFileSync(
    resolve(import.meta.dirname, `../../docs/images/${name}.webp`),
    joined.webpsaveBuffer({ Q: 88, smart_subsample: true }),
  );
}
