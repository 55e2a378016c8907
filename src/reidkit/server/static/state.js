// State that both views share: the task queue, the gallery summary and the undo stack.

import { fetchJson } from "./api.js";
import { $, createElement, showStatus } from "./dom.js";

const MAX_NAME_SUGGESTIONS = 5000;

let taskQueue = Promise.resolve();

/** Runs `task` after all earlier tasks, and shows its error if it throws. */
export function enqueueTask(task) {
  taskQueue = taskQueue.then(task).catch((error) => showStatus(error.message, { isError: true }));
}

/** Returns an event handler that enqueues `task`. */
export const createHandler = (task) => (event) => {
  event?.preventDefault();
  enqueueTask(() => task());
};

export const gallery = { identities: [], unlabelled: 0 };

export async function refreshGallery() {
  Object.assign(gallery, await fetchJson("identities"));
  $("open-unlabelled").textContent = `Open unlabelled (${gallery.unlabelled})`;
  $("open-unlabelled").disabled = !gallery.unlabelled;
  const suggestions = gallery.identities.slice(0, MAX_NAME_SUGGESTIONS);
  $("name-suggestions").replaceChildren(...suggestions.map(({ identity }) => createElement("option", { value: identity })));
}

const undoStack = [];

/** Reports a completed action, and records `revert` as the function that undoes it. */
export function recordAction(description, revert) {
  undoStack.push({ description, revert });
  $("undo").disabled = false;
  showStatus(description);
}

export function clearUndoStack() {
  undoStack.length = 0;
  $("undo").disabled = true;
}

/** Reverts the last action. If that fails it stays on the stack, so a retry reverts no other. */
export async function undoLastAction() {
  const action = undoStack.at(-1);
  if (!action) return;
  await action.revert();
  undoStack.splice(undoStack.indexOf(action), 1);
  $("undo").disabled = !undoStack.length;
  showStatus(`Undone: ${action.description}`);
}
