/** A way from one node back to itself, such as `[a, b, a]`, if there is one. No recursion: chains can be long. */
export function findCycle<T>(starts: Iterable<T>, next: (node: T) => readonly T[]): T[] | undefined {
  const sound = new Set<T>();
  for (const start of starts) {
    const path = [{ node: start, left: [...next(start)] }];
    const onPath = new Set([start]);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const node = step.left.shift();
      if (node === undefined) {
        sound.add(step.node);
        onPath.delete(step.node);
        path.pop();
      } else if (onPath.has(node)) {
        const nodes = path.map((taken) => taken.node);
        return [...nodes.slice(nodes.indexOf(node)), node];
      } else if (!sound.has(node)) {
        onPath.add(node);
        path.push({ node, left: [...next(node)] });
      }
    }
  }
  return undefined;
}

export const describeCycle = (names: string[]) => `These tasks wait for each other: ${names.join(' → ')}`;
