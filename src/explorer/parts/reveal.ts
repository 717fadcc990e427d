const MARGIN = 6;

/** How far to scroll for a span to be within the frame's. Its start wins if it is too long. */
function shift(start: number, end: number): number {
  return Math.min(start - MARGIN, Math.max(0, end + MARGIN));
}

/** Scrolls the element's own frame alone. `scrollIntoView` would move the page too. */
export function reveal(box: Element | null | undefined): void {
  const frame = box?.closest('.scroll');
  if (!box || !frame) return;
  const [inner, outer] = [box.getBoundingClientRect(), frame.getBoundingClientRect()];
  const [left, top] = [inner.left - outer.left, inner.top - outer.top];
  const isAway = top + inner.height < 0 || top > frame.clientHeight;
  frame.scrollBy(
    shift(left, left + inner.width - frame.clientWidth),
    isAway ? top - frame.clientHeight / 3 : shift(top, top + inner.height - frame.clientHeight),
  );
}
