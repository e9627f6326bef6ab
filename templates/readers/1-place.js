// Where the reader has got to. It is kept by the addresses of those passages, which outlast a new build.
var storyBiblePlace = storyBiblePlace || (() => {
  const { stops, isLinear, pages } = storyBibleProgress;
  const root = new URL(".", document.currentScript.src);
  const key = `story-bible${storyBibleProgress.titles ? "-as-of" : ""}:${root.pathname}`;
  let chosen = [];
  try {
    chosen = JSON.parse(localStorage.getItem(key) ?? "[]").map(String);
  } catch {
    // Storage is refused, or holds something else. The answer then lasts until the page is closed.
  }

  // An ending has a second bit, which takes in the ways to it that the reader may not have taken.
  const isEveryWay = () => chosen.includes("every way");
  const chosenBits = () => stops.flatMap((stop, at) => (chosen.includes(stop) ? [at + (isEveryWay() ? stops.length : 0)] : []));
  const bits = () => chosenBits().reduce((sum, bit) => sum | (1n << BigInt(bit)), 0n) || 1n;
  const hasFinished = () => (isLinear ? chosen.includes(stops.at(-1)) : isEveryWay() && stops.every((stop) => chosen.includes(stop)));
  const knows = (told) => (BigInt(`0x${told ?? 0}`) & bits()) !== 0n;

  return {
    root,
    knows,
    chosen: () => chosen,
    chosenBits: () => (chosenBits().length ? chosenBits() : [0]),
    isLimited: () => chosen.length > 0 && !hasFinished(),
    knowsPage: (path) => knows(pages[path]),
    isListed: (path) => Object.hasOwn(pages, path),

    // Returns one of our pages as `characters/odo`, and null for any other.
    pathOf(address) {
      const { origin, pathname } = new URL(address, location.href);
      const isOurs = origin === root.origin && `${pathname}/`.startsWith(root.pathname);
      return isOurs ? pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "") : null;
    },

    choose(paths) {
      chosen = paths;
      try {
        localStorage.setItem(key, JSON.stringify(paths));
      } catch {
        // As above.
      }
    },
  };
})();
