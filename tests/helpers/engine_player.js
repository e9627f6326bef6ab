// Runs in a story's page, before its engine. Timers take no time, so that a transition is not waited for.
(() => {
  const timers = new Map();
  let clock = 0;
  let count = 0;
  const add = (action, delay, every) => {
    timers.set(++count, { action, at: clock + (Number(delay) || 0), every });
    return count;
  };
  const started = Date.now();
  Date.now = () => started + clock;
  performance.now = () => clock;
  window.setTimeout = (action, delay, ...given) => add(() => action(...given), delay);
  window.setInterval = (action, delay) => add(action, delay, Math.max(delay || 0, 100));
  window.requestAnimationFrame = (action) => add(() => action(clock), 100);
  window.clearTimeout = window.clearInterval = window.cancelAnimationFrame = (id) => timers.delete(id);
  window.alert = () => {};
  window.confirm = () => true;
  window.prompt = (_, answer) => answer ?? "";
  // A story's own Restart button would reload the page under us.
  navigation.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());
  delete Document.prototype.startViewTransition;

  const pause = () =>
    new Promise((resolve) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(0);
    });

  async function settle(span = 3000) {
    const end = clock + span;
    for (let fired = 0; fired < 300; fired++) {
      await pause();
      const [id, timer] = [...timers].reduce((a, b) => (b[1].at < a[1].at ? b : a), [0, { at: end }]);
      if (!id) break;
      clock = Math.max(clock, timer.at);
      timer.every ? (timer.at = clock + timer.every) : timers.delete(id);
      try {
        timer.action();
      } catch (error) {
        console.error(error);
      }
    }
    clock = end;
  }

  const words = (text) => text.replace(/\s+/g, " ").trim();
  const CONTROLS = "a, button, tw-link, .enchantment-link, .enchantment-clickblock, cycling-link, [role=link], input, option";
  const ENGINES_OWN = "#ui-bar-tray, #menu-core, #debug-bar, #backstage, tw-sidebar, tw-debugger, [href^=http], :disabled";
  const LEAVING = ".passage-out, .transition-out, .fade-out";
  const isShown = (element) => !element.closest(LEAVING) && (element.closest("select") ?? element).checkVisibility();

  function controls() {
    const scope = document.querySelector("#ui-dialog.open") ?? document;
    const isEmptyHook = (each) => each.matches(".enchantment-link") && !each.offsetWidth;
    const all = [...scope.querySelectorAll(CONTROLS)];
    return all.filter((each) => !each.closest(ENGINES_OWN) && isShown(each) && !isEmptyHook(each));
  }

  function use(control) {
    if (control.tagName === "OPTION") {
      control.selected = true;
      control.closest("select").dispatchEvent(new Event("change", { bubbles: true }));
    } else if (control.type === "text") {
      control.dispatchEvent(Object.assign(new Event("keypress", { bubbles: true }), { which: 13, key: "Enter" }));
    } else {
      control.click();
    }
    return settle();
  }

  const met = new Set();
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      for (const mark of node.querySelectorAll ? [node, ...node.querySelectorAll("[data-met]")] : []) {
        if (mark.dataset?.met) met.add(Number(mark.dataset.met));
      }
    }
  }).observe(document, { childList: true, subtree: true });

  window.player = {
    settle,
    shown: () => [...document.querySelectorAll("[data-met]")].filter(isShown).map((mark) => Number(mark.dataset.met)),
    labels: () => controls().map((each) => words(each.textContent)),
    async choose(label) {
      if (label.startsWith("type: ")) {
        const boxes = controls().filter((each) => each.type === "text");
        for (const box of boxes) Object.assign(box, { value: label.slice(6) }).dispatchEvent(new Event("change"));
        return boxes.length > 0;
      }
      const find = () => controls().find((each) => (each.type === "text" ? "Enter" : words(each.textContent)) === words(label));
      if (!find()) document.querySelector("#ui-dialog.open #ui-dialog-close")?.click();
      for (let waits = 0; waits < 20 && !find(); waits++) await settle();
      return Boolean(find()) && (await use(find()), true);
    },
    async wander(turns, seed, sought) {
      const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
      const found = new Set();
      for (let turn = 0; turn < turns; turn++) {
        const text = sought.length ? words(document.body.innerText) : "";
        sought.filter((each) => text.includes(each)).forEach((each) => found.add(each));
        for (let waits = 0; waits < 5 && !controls().length; waits++) await settle();
        const offered = controls();
        if (!offered.length) break;
        await use(offered[Math.floor(random() * offered.length)]);
      }
      return { met: [...met], found: [...found] };
    },
  };
})();
