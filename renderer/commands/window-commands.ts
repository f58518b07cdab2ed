import { toLabel } from '#shared/shader/parameters';
import type { Command } from '../controls/command';
import { INSPECTOR_TABS, useSelection } from '../stores/selection';
import { DRAWER_TABS, useViews } from '../stores/views';

export function windowCommands(): Command[] {
  const [selection, views] = [useSelection(), useViews()];
  return [
    { label: 'Search Commands…', accelerator: 'CmdOrCtrl+K', run: () => (views.showsSearch = true) },
    { label: 'Shortcuts', accelerator: 'F1', run: () => (views.showsShortcuts = true) },
    {},
    {
      label: 'Editor',
      entries: INSPECTOR_TABS.map((tab) => ({ label: toLabel(tab), run: () => (selection.tab = tab) })),
    },
    {
      label: 'Drawer',
      entries: DRAWER_TABS.map((tab) => ({ label: toLabel(tab), run: () => (views.drawerTab = tab) })),
    },
    {},
    { native: 'togglefullscreen' },
    { native: 'toggleDevTools' },
  ];
}
