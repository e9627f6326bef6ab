// Hiding what the reader cannot know yet, on a page and among the results of a search.
var storyBibleHolding = storyBibleHolding || (() => {
  const place = storyBiblePlace;
  const BLOCKS = ".sb-item, .sb-quote, li, tr, .sb-card, .sb-box > div, p";
  const ENTRIES = ".sb-item, .sb-quote, li, tbody > tr, .sb-card";
  const TITLES = "title, .md-header__topic + .md-header__topic";
  const UNPLACED = Number.MAX_SAFE_INTEGER;
  const FURTHER_ON = "Further on";

  const hide = (element) => element?.setAttribute("hidden", "");
  const isHidden = (element) => element.closest("[hidden]") !== null;
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

  // Puts a form of each name that the reader has met in place of one that comes later.
  function renamed(text) {
    for (const { name, forms } of storyBibleProgress.lateNames) {
      const known = text.includes(name) && forms.find(([, told]) => place.knows(told));
      if (known) text = text.replaceAll(name, () => known[0]);
    }
    return text;
  }

  function rename(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const text = node.parentElement.closest(".sb-passage, .sb-quote > span") ? node.data : renamed(node.data);
      if (text !== node.data) node.data = text;
    }
  }

  function hideUnknown(content) {
    for (const element of content.querySelectorAll("[data-told]")) {
      if (!place.knows(element.dataset.told)) hide(element.parentElement.closest(".sb-item") ?? element);
    }
    // Whatever links to a page that is held back goes too, whether or not its template marked it.
    for (const link of content.querySelectorAll("a[href]")) {
      const path = place.pathOf(link.href);
      if (place.isListed(path) && !place.knowsPage(path)) hide(link.matches(".sb-go") ? link : link.closest(BLOCKS) ?? link);
    }
  }

  // Who matters most in the whole story is a spoiler, so each list is put in the order of what has been read.
  function rerank(content) {
    const bits = place.chosenBits();
    const ranked = [...content.querySelectorAll("[data-places]")].map((item) => {
      const places = item.dataset.places.split(" ").map(Number);
      return { item, best: Math.min(...bits.map((bit) => places[bit] || UNPLACED)) };
    });
    for (const { item, best } of ranked.sort((a, b) => a.best - b.best)) {
      if (best === UNPLACED) hide(item);
      item.parentElement.append(item);
    }
  }

  function hideEmptied(content) {
    for (const holder of [...content.querySelectorAll("details, table, p, .sb-box > div")].reverse()) {
      const entries = [...holder.querySelectorAll(ENTRIES)];
      if (entries.length && entries.every(isHidden)) hide(holder);
    }
    // From the bottom up: whether a heading of each level, if it stood here, would have anything under it.
    let hasText = Array(7).fill(false);
    for (const child of [...content.children].reverse()) {
      const level = Number(/^H([2-6])$/.exec(child.tagName)?.[1] ?? 0);
      if (level && !hasText[level]) hide(child);
      const isShown = !level && child.checkVisibility() && child.innerText.trim() !== "";
      hasText = hasText.map((had, at) => (level && at >= level ? false : had || isShown));
    }
  }

  return {
    // Returns whether any of the page is left to read.
    page(content) {
      if (!place.knowsPage(place.pathOf(location.href))) {
        for (const child of content.children) if (child.tagName !== "H1") hide(child);
        for (const title of [content.querySelector("h1"), ...document.querySelectorAll(TITLES)]) title.textContent = FURTHER_ON;
        return false;
      }
      hideUnknown(content);
      rerank(content);
      hideEmptied(content);
      [content, ...document.querySelectorAll(TITLES)].forEach(rename);
      return true;
    },

    embed(card) {
      card.classList.add("sb-checked");
      if (card.dataset.told && !place.knows(card.dataset.told)) hide(card);
      hideUnknown(card);
      rename(card);
    },

    // A passage is known whole. Any other page of ours is found by its title alone.
    result(item, query) {
      const link = item.querySelector("a[href]");
      const path = place.pathOf(link.href);
      const title = item.querySelector("h1, h3");
      if (path === null || (place.knowsPage(path) && path.startsWith("passages/"))) return item.classList.add("sb-known");
      const name = renamed(title?.textContent ?? "");
      const isAsked = wordsOf(query).every((word) => wordsOf(name).some((own) => own.startsWith(word)));
      if (!place.knowsPage(path) || !isAsked) return item.classList.add("sb-unknown");
      title.textContent = name;
      const kept = title.contains(link) ? title : link;
      if (kept === link) title.parentElement.replaceChildren(title);
      item.replaceChildren(kept);
      item.classList.add("sb-known");
    },
  };
})();
