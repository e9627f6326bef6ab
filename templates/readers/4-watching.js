// A theme may swap a page's content, and adds search results as they are typed for. Each is checked before it is drawn.
var storyBibleWatching = storyBibleWatching || (() => {
  const [place, holding, asking] = [storyBiblePlace, storyBibleHolding, storyBibleAsking];
  const RESULTS = ":is(.md-search-result__item, #mkdocs-search-results > article):not(.sb-known, .sb-unknown)";
  const seen = new WeakSet();
  const showLimit = () => document.documentElement.classList.toggle("sb-limited", place.isLimited());

  function check() {
    const mark = document.querySelector(".sb-page");
    if (mark && !seen.has(mark)) {
      seen.add(mark);
      const content = mark.parentElement;
      const form = content.querySelector(".sb-progress");
      content.classList.add("sb-checked");
      if (form) asking.form(form, showLimit);
      else content.querySelector("h1").before(asking.reminder(!place.isLimited() || holding.page(content)));
    }
    if (!place.isLimited()) return;
    if (!mark && document.readyState !== "loading") {
      for (const card of document.querySelectorAll(":is(.sb-card, .sb-ties, section[data-told]):not(.sb-checked)")) holding.embed(card);
    }
    const query = document.querySelector(".md-search__input, #mkdocs-search-query")?.value ?? "";
    for (const item of document.querySelectorAll(RESULTS)) holding.result(item, query);
  }

  showLimit();
  new MutationObserver(check).observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", check);
  check();
  return true;
})();
