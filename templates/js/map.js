// Finding a passage on the map, and lighting the way to it.
var storyBibleMap = storyBibleMap || (() => {
  const anchorOf = (option) => option.dataset.href.split("#")[1];
  const optionsOf = (map) => [...map.querySelector("datalist").options];

  // Returns the numbers of the passages on the way, from the start.
  function wayTo(map, option) {
    const steps = map.querySelector("datalist").dataset.steps.split(" ").map((step) => step.split(",").map(Number));
    const way = [];
    for (let at = Number(option.dataset.step); at >= 0; at = steps[at][1]) way.unshift(steps[at][0]);
    return way.filter((number) => number >= 0);
  }

  function light(map, option) {
    const options = optionsOf(map);
    const way = wayTo(map, option);
    const joins = new Set(way.slice(1).map((number, at) => `${way[at]} ${number}`));
    const anchors = new Set([option, ...way.map((number) => options[number])].map(anchorOf));
    for (const arrow of map.querySelectorAll("[data-joins]")) arrow.classList.toggle("sb-lit", joins.has(arrow.dataset.joins));
    for (const box of map.querySelectorAll(".sb-map-view a")) box.classList.toggle("sb-lit", anchors.has(box.id));
    map.classList.add("sb-lighting");
    const box = document.getElementById(anchorOf(option));
    const address = box.getAttribute("xlink:href") ?? box.querySelector("a").href;
    const link = Object.assign(document.createElement("a"), { href: address, textContent: `Read “${option.value}”` });
    const told = way.length ? `A way there: ${way.map((number) => options[number].value).join(" → ")}.` : "No route leads there.";
    map.querySelector("[role=status]").replaceChildren(link, `. ${told}`);
  }

  function putOut(map, remark = "") {
    map.classList.remove("sb-lighting");
    map.querySelector("[role=status]").textContent = remark;
  }

  function find(map, typed) {
    const wanted = typed.trim().toLowerCase();
    const options = optionsOf(map);
    const named = (test) => options.find((option) => test(option.value.toLowerCase()));
    const option = wanted && (named((name) => name === wanted) ?? named((name) => name.includes(wanted)));
    if (!option) return putOut(map, wanted && `No passage has “${typed.trim()}” in its name.`);
    const box = document.getElementById(anchorOf(option));
    if (!box) return location.assign(option.dataset.href);
    light(map, option);
    box.scrollIntoView({ block: "center", inline: "center" });
  }

  function lightBox(box) {
    const map = box?.closest(".sb-map:has(datalist)");
    const option = map && optionsOf(map).find((each) => anchorOf(each) === box.id);
    if (option) light(map, option);
    return Boolean(option);
  }

  const boxAt = (target) => target.closest?.(".sb-map-view a[id]");
  document.documentElement.classList.add("sb-scripted");
  document.addEventListener("submit", (event) => {
    if (!event.target.matches(".sb-finder")) return;
    event.preventDefault();
    find(event.target.closest(".sb-map"), event.target.querySelector("input[list]").value);
  });
  document.addEventListener("reset", ({ target }) => target.matches(".sb-finder") && putOut(target.closest(".sb-map")));
  document.addEventListener("focusin", ({ target }) => boxAt(target)?.matches(":focus-visible") && lightBox(target));
  document.addEventListener("click", (event) => {
    if (document.querySelector(".sb-tap-lights:checked") && lightBox(boxAt(event.target))) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);
  const lightTarget = () => lightBox(boxAt(document.getElementById(location.hash.slice(1)) ?? document));
  if (window.document$) window.document$.subscribe(lightTarget);
  else window.addEventListener("load", lightTarget);
  return true;
})();
