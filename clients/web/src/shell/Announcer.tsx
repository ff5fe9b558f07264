// Says that something was done, for a few seconds in a corner and to screen readers.
import { createContext, type ReactNode, use, useCallback, useEffect, useState } from "react";

const SHOWN_MS = 6000;
const AnnounceContext = createContext<(text: string) => void>(() => undefined);

export const useAnnounce = () => use(AnnounceContext);

export function Announcer({ children }: { children: ReactNode }) {
  const [news, setNews] = useState<{ text: string }>();
  const announce = useCallback((text: string) => setNews({ text }), []);
  useEffect(() => {
    const timer = setTimeout(() => setNews(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [news]);
  return (
    <AnnounceContext value={announce}>
      {children}
      <div className="announcement" role="status">
        {news?.text}
      </div>
    </AnnounceContext>
  );
}
