// Loaded into the main process before the app, for prompts that appear as it starts.
const { dialog } = require('electron');

dialog.showMessageBox = async (_, { buttons }) => ({ response: buttons.indexOf(process.env.PROMPT_ANSWER) });
