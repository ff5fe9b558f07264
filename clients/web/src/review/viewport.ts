// Scrolling through more rows than a browser can lay out. The table stays put in its scroller, and the scroll
// position chooses the rows that it shows.
import { useLayoutEffect, useRef, useState } from "react";

/** As in review.css. */
const ROW_PX = 30;
/** Browsers cap the height of an element, Firefox at 17 million pixels. */
const MAX_SCROLL_PX = 8_000_000;

export function useViewport() {
  const scroller = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(0);
  const [first, setFirst] = useState(0);
  const size = Math.max(1, Math.floor(height / ROW_PX) - 1);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function over(count: number) {
    const hidden = Math.max(0, count - size);
    const step = Math.min(ROW_PX, MAX_SCROLL_PX / Math.max(1, hidden));
    return {
      height: height + hidden * step,
      onScroll: () => setFirst(Math.min(hidden, Math.round((scroller.current?.scrollTop ?? 0) / step))),
      reveal(row: number) {
        const top = Math.min(row, Math.max(first, row - size + 1));
        setFirst(top);
        scroller.current?.scrollTo({ top: top * step });
      },
    };
  }

  return { scroller, first, size, over };
}
