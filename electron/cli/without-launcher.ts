import { spawnSync } from 'node:child_process';
import { app } from 'electron';

/** A packaged app has no launcher script to quieten Chromium, or to choose its platform where there is no display. */
export function standInForLauncher(): void {
  app.commandLine.appendSwitch('log-level', '3');
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (hasDisplay || app.commandLine.getSwitchValue('ozone-platform') === 'headless') return;

  // The platform is chosen before any script runs, so it takes a second start.
  const switches = ['--ozone-platform=headless', '--use-angle=swiftshader', '--log-level=3'];
  const { status } = spawnSync(process.execPath, [...switches, ...process.argv.slice(1)], {
    stdio: 'inherit',
    env: { ...process.env, CELADON_LAUNCHER: String(process.pid) },
  });
  app.exit(status ?? 1);
}
