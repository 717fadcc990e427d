/** A shared reason has several boxes. The one that was clicked is preferred, so that the map does not jump. */
let lastClicked: Element | null = null;

export function noteClick(box: Element | null): void {
  lastClicked = box;
}

export function chosenBox(): Element | null {
  return lastClicked?.isConnected && lastClicked.matches('.chosen')
    ? lastClicked
    : document.querySelector('.node.chosen');
}

export function focusMap(): void {
  chosenBox()?.querySelector('a')?.focus();
}

export function focusStatement(): void {
  document.querySelector<HTMLElement>('.statement h2')?.focus();
}
