// The entry point: start-up, the header and keyboard shortcuts.

import { fetchBlob, storeUrlToken } from "./api.js";
import { $, createElement, showStatus } from "./dom.js";
import * as identities from "./identities.js";
import * as review from "./review.js";
import { createHandler, enqueueTask, refreshGallery, undoLastAction } from "./state.js";

const DOWNLOAD_URL_LIFETIME_MS = 60_000;
const views = { review, identities };

const refreshPage = () => ($("identities").hidden ? refreshGallery() : identities.renderView());

for (const [selectedName, view] of Object.entries(views)) {
  $(`show-${selectedName}`).onclick = createHandler(async () => {
    for (const name in views) {
      $(name).hidden = name !== selectedName;
      $(`show-${name}`).ariaPressed = name === selectedName;
    }
    await view.renderView();
  });
}

$("undo").onclick = createHandler(async () => {
  await undoLastAction();
  await refreshPage();
});

$("download").onclick = createHandler(async () => {
  const href = URL.createObjectURL(await fetchBlob("table.csv"));
  createElement("a", { href, download: "gallery.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFETIME_MS);
});

const reviewShortcuts = {
  x: () => review.rejectCandidate(0),
  n: () => $("name").focus(),
  arrowleft: () => review.moveBy(-1),
  arrowright: () => review.moveBy(1),
  escape: review.clearBox,
  ...Object.fromEntries([0, 1, 2, 3, 4].map((index) => [index + 1, () => review.confirmCandidate(index)])),
};

document.onkeydown = (event) => {
  if (event.target.matches("input")) return event.key === "Escape" ? event.target.blur() : undefined;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const shortcuts = { u: () => $("undo").click(), ...($("review").hidden ? {} : reviewShortcuts) };
  const runShortcut = shortcuts[event.key.toLowerCase()];
  if (!runShortcut) return;
  event.preventDefault();
  runShortcut();
};

function connectToServer() {
  enqueueTask(async () => {
    storeUrlToken();
    await refreshPage();
    showStatus("");
  });
}

// Opening a restarted server's URL in the same tab changes only the fragment, with no reload.
window.onhashchange = connectToServer;
connectToServer();
