// What hides the app while it loads, and says why if it cannot run.
const cover = document.getElementById("cover");
const [bar, words, button, detail] = ["progress", "p", "button", "small"].map((tag) => cover.querySelector(tag));
const stuck = document.getElementById("stuck");
export let stopped = false;

export function progress(share, doing, hint = "") {
  if (stopped) return;
  for (const wait of stuck.getAnimations()) wait.currentTime = 0;
  bar.value = Math.max(bar.value, share);
  if (words.textContent !== doing) words.textContent = doing;
  if (hint) detail.textContent = hint;
}

export function lift() {
  stuck.remove();
  cover.hidden = !stopped;
}

// The first reason stands: whatever fails after it is a consequence.
export function stop(message, more, label, action) {
  if (stopped) return;
  stopped = true;
  stuck.remove();
  words.role = "alert";
  [words.textContent, detail.textContent, button.textContent, button.onclick] = [message, more, label, action];
  [cover.hidden, bar.hidden, button.hidden] = [false, true, false];
  document.querySelector("flutter-view")?.setAttribute("inert", "");
}
