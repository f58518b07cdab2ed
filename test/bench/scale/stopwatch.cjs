// Loaded into either app's main process. Runs a script in its page, and prints the result, the time and the memory.
const { app } = require('electron');
const { readFileSync, writeSync } = require('node:fs');

/** Megabytes, with pages that processes share counted once. */
function memory() {
  const proportional = ({ pid }) => Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
  const sizeOf = process.platform === 'linux' ? proportional : (metrics) => metrics.memory.workingSetSize;
  return app.getAppMetrics().reduce((sum, metrics) => sum + sizeOf(metrics), 0) / 1024;
}

app.once('browser-window-created', (_, { webContents }) =>
  webContents.once('did-finish-load', async () => {
    if (process.env.LATER_FILE)
      setTimeout(() => app.emit('open-file', { preventDefault() {} }, process.env.LATER_FILE), 2500);
    const result = await webContents.executeJavaScript(process.env.PAGE_SCRIPT);
    writeSync(1, JSON.stringify({ ...result, memory: memory() }));
    app.exit();
  }),
);
