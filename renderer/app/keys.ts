export function isTyping(): boolean {
  return document.activeElement?.matches('input[type=text], input[type=search], textarea') ?? false;
}

/** A key press in the notation of Electron's accelerators. */
export function acceleratorOf({ code, key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Digits go by position, since some layouts put them behind Shift.
  const name =
    /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? (key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key);
  return [(ctrlKey || metaKey) && 'CmdOrCtrl', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+');
}

/** Whether the focused control has its own use for the key. */
export function belongsToControl(accelerator: string): boolean {
  if (accelerator.startsWith('CmdOrCtrl')) return isTyping() && accelerator.endsWith('Z');
  if (isTyping() || document.querySelector('[role=menu], [role=dialog]')) return true;
  return (
    accelerator === 'Space' &&
    document.activeElement?.matches(':focus-visible:is(button, input, select, summary)') === true
  );
}
