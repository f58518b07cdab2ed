import { toLabel } from '#shared/shader/parameters';
import type { StyleEntry } from '#shared/styles/style';
import type { Command } from '../controls/command';
import { useStyles } from '../stores/styles';
import { useViews } from '../stores/views';

/** The user's own go by their files' names. */
export function styleLabel({ source, style }: StyleEntry): string {
  return source === 'built-in' ? toLabel(style.name) : style.name;
}

export function styleCommands(): Command[] {
  const styles = useStyles();
  const choice = (entry: StyleEntry): Command => ({
    label: styleLabel(entry),
    checked: entry === styles.worn,
    run: () => styles.apply(entry),
  });
  const groups = Map.groupBy(styles.entries, ({ source }) => source === 'built-in');
  return [
    ...[groups.get(true), groups.get(false)].flatMap((group) => (group ? [...group.map(choice), {}] : [])),
    { label: 'Browse Styles', run: () => (useViews().drawerTab = 'styles') },
    { label: 'Use a Style File…', run: () => styles.useFile() },
  ];
}
