// A button beside the lines that an author may want in their canon file.
var storyBibleCopying = storyBibleCopying || (() => {
  document.documentElement.classList.toggle("sb-can-copy", Boolean(navigator.clipboard));
  document.addEventListener("click", async ({ target }) => {
    if (!target.matches?.(".sb-copy")) return;
    await navigator.clipboard.writeText(`${target.previousElementSibling.textContent}\n`);
    target.textContent = "Copied";
  });
  return true;
})();
