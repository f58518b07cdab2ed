const { app, BrowserWindow } = require('electron');

app.commandLine.appendSwitch('enable-unsafe-swiftshader');
app.whenReady().then(() => new BrowserWindow({ width: 1600, height: 960 }).loadFile(process.argv.at(-1)));
