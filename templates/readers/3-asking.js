// The form on which the reader says how far they are, and the line that reminds them on every other page.
var storyBibleAsking = storyBibleAsking || (() => {
  const place = storyBiblePlace;
  // Only the author is given the titles.
  const { stops, isLinear, titles } = storyBibleProgress;
  const FEWEST_LETTERS = 6;
  const LETTERS_OF_A_SENTENCE = 40;
  const plain = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");

  function standing() {
    const chosen = place.chosen().filter((stop) => stops.includes(stop));
    if (!place.isLimited()) return "You are shown everything.";
    if (titles) return `You are shown what is known by the end of “${titles[stops.indexOf(chosen[0])] ?? titles[0]}”.`;
    if (isLinear) return `You are shown what is known by the end of part ${stops.indexOf(chosen[0]) + 1 || 1} of ${stops.length}.`;
    const reached = chosen.filter((stop) => stop !== stops[0]).length;
    return reached ? `You are shown what leads to your ${reached === 1 ? "ending" : `${reached} endings`}.` : "You are shown only the opening.";
  }

  function askForChapter(form, changed) {
    const select = form.querySelector("select");
    select.value = place.chosen()[0] ?? "";
    const title = () => (select.value && !titles ? ` That part is “${select.selectedOptions[0].dataset.title}”.` : "");
    select.addEventListener("change", () => {
      place.choose(select.value ? [select.value] : []);
      changed(title());
    });
    changed(title());
  }

  function askForEndings(form, changed) {
    const [limit, recall, everyWay, listAll] = [".sb-limit", ".sb-recall", ".sb-every-way", ".sb-list-all"].map((name) => form.querySelector(name));
    const boxes = [...form.querySelectorAll(".sb-reached input")];
    for (const box of [limit, everyWay, ...boxes]) box.checked = place.chosen().includes(box.value);
    function list() {
      const typed = plain(recall.value);
      const items = boxes.map((box) => box.closest("li"));
      const matches = typed.length < FEWEST_LETTERS ? [] : items.filter((item) => plain(item.textContent).includes(typed));
      // A few words that several endings share would show the reader those that they have not reached.
      const isVague = matches.length > 1 && typed.length < LETTERS_OF_A_SENTENCE;
      for (const [at, item] of items.entries()) item.hidden = !(boxes[at].checked || listAll.checked || (!isVague && matches.includes(item)));
      changed(isVague ? " Several endings have those words: type some more." : "");
    }
    form.addEventListener("input", ({ target }) => {
      if (boxes.includes(target) && target.checked) limit.checked = true;
      if (target.type === "checkbox") place.choose(limit.checked ? [limit, everyWay, ...boxes].filter((box) => box.checked).map((box) => box.value) : []);
      list();
    });
    list();
  }

  return {
    form(form, limitChanged) {
      form.hidden = false;
      document.querySelector(".sb-without-script").remove();
      (isLinear ? askForChapter : askForEndings)(form, (more) => {
        form.querySelector("[role=status]").textContent = standing() + more;
        limitChanged();
      });
    },

    reminder(isReadable) {
      if (titles && !place.isLimited()) return "";
      const path = place.pathOf(location.href);
      const line = Object.assign(document.createElement("p"), { className: "sb-reminder sb-screen-only" });
      const link = Object.assign(document.createElement("a"), { href: new URL("read-up-to/index.html", place.root) });
      link.textContent = place.isLimited() ? "Change that" : "Say how far you have read";
      const opening = !place.isLimited() ? "Not finished the story?" : isReadable ? standing() : `This page goes past what you have ${titles ? "chosen" : "read"}.`;
      line.append(`${opening} `, link, ".");
      if (!titles && stops.indexOf(path) >= (isLinear ? 0 : 1) && !place.chosen().includes(path)) {
        const button = Object.assign(document.createElement("button"), { className: "sb-button" });
        button.textContent = isLinear ? "I have read this far" : "I have reached this ending";
        button.addEventListener("click", () => {
          place.choose(isLinear ? [path] : [...new Set([stops[0], ...place.chosen(), path])]);
          location.reload();
        });
        line.append(" ", button);
      }
      return line;
    },
  };
})();
