// Material's instant navigation can look for an address's anchor before the new page is there, and then nothing is highlighted.
var storyBibleTarget = storyBibleTarget || window.document$?.subscribe(() => {
  const target = document.getElementById(location.hash.slice(1));
  if (target && !target.matches(":target") && document.querySelector(".sb-page")) location.replace(location.href);
});
