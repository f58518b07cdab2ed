import { readFile } from 'node:fs/promises';
import { protocol, type Session } from 'electron';
import { extensionOf } from '#shared/file-types';
import { APP_ORIGIN } from '#shared/ipc';
import { isUnder, resolve } from '#shared/paths';
import type { FileAccess } from '../files/access';
import { readBytes, toFileError } from '../files/disk';
import { BUILD_FOLDER, locate } from '../locations';

/** `npm run dev` serves the pages itself. */
export const PAGE_ORIGIN = process.env.ELECTRON_RENDERER_URL ?? APP_ORIGIN;

const SCHEME = new URL(APP_ORIGIN).protocol.slice(0, -1);
const PAGE_FOLDER = resolve(BUILD_FOLDER, 'renderer');

const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self' blob: data:",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The Basis transcoder evaluates strings. It alone may, in a worker that can reach nothing. */
const TRANSCODER_POLICY = "default-src 'none'; script-src blob: 'unsafe-eval'";

const MEDIA_TYPES: Record<string, string> = {
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  wasm: 'application/wasm',
};

export function registerAppScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, corsEnabled: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

/** Serves the built pages, and under `/file` the files that `access` allows. */
export function serveApp(session: Session, access: FileAccess): void {
  session.protocol.handle(SCHEME, (request) => {
    const { pathname, searchParams } = new URL(request.url);
    return pathname === '/file' ? serveUserFile(searchParams.get('path') ?? '', access) : servePage(pathname);
  });
}

async function servePage(pathname: string): Promise<Response> {
  const path = resolve(PAGE_FOLDER, `.${pathname}`);
  const body = isUnder(PAGE_FOLDER, path) && (await readFile(path).catch(() => undefined));
  if (!body) return new Response('not found', { status: 404 });
  return new Response(body, {
    headers: {
      'Content-Type': MEDIA_TYPES[extensionOf(path)] ?? 'application/octet-stream',
      'Content-Security-Policy': pathname === '/transcoder-worker.js' ? TRANSCODER_POLICY : PAGE_POLICY,
    },
  });
}

async function serveUserFile(reference: string, access: FileAccess): Promise<Response> {
  const headers = {
    'Access-Control-Allow-Origin': PAGE_ORIGIN,
    'Cache-Control': 'no-store',
    'Content-Type': 'application/octet-stream',
    'X-Content-Type-Options': 'nosniff',
  };
  try {
    const bytes = await readBytes(access.require(locate(reference)));
    // A response would copy bytes that it is given directly.
    return new Response(ReadableStream.from([bytes]), { headers });
  } catch (error) {
    const { file, message } = toFileError(error, reference);
    return new Response(message, { status: access.allows(file) ? 404 : 403, headers });
  }
}
