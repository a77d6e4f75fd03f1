import { useEffect, useState } from 'react';

/** The result of `load`, which must keep its identity for as long as its inputs do. Empty while it loads. */
export function useLoaded<T>(load: () => Promise<T>): { value?: T; error?: unknown } {
  const [result, setResult] = useState<{ from: unknown; value?: T; error?: unknown }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ from: load, value }),
      (error) => wanted && setResult({ from: load, error }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);
  return result?.from === load ? result : {};
}
