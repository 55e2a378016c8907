// The Review view: draw a box, inspect its candidates, and assign an identity.

import { fetchJson, fetchThumbnail } from "./api.js";
import { $, createElement, createThumbnail, getFileName, showBlob, showStatus } from "./dom.js";
import { createHandler, enqueueTask, recordAction, refreshGallery } from "./state.js";

const VISIBLE_CANDIDATES = 5;
const FETCHED_CANDIDATES = 30;
const MIN_DRAG_PIXELS = 6;

// An item is an uploaded `file` or a stored row's `id`. Each of its `labels` is one gallery row.
let items = [];
let itemIndex = 0;
let activeBox = null; // [x1, y1, x2, y2] in image pixels; null is the whole image.
let candidates = [];
let threshold = null; // For the current query's camera; null if no calibration applies.
let rejectedIdentities = new Set();
let queryVersion = 0; // Incremented for each query, so that a late key press cannot label the next.

const getItem = () => items[itemIndex];
const getVisibleCandidates = () => candidates.filter(({ identity }) => !rejectedIdentities.has(identity)).slice(0, VISIBLE_CANDIDATES);
const exceedsThreshold = (match) => threshold !== null && match.score > threshold;

// A labelled image has no query until another box is drawn.
const hasQuery = () => Boolean(getItem() && (activeBox || !getItem().labels.length));

function createUploadForm(fields) {
  const form = new FormData();
  form.append("images", getItem().file);
  if (activeBox) form.append("box", JSON.stringify(activeBox));
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

function createBoxOutline({ box, identity }) {
  const { naturalWidth: width, naturalHeight: height } = $("image");
  const [x1, y1, x2, y2] = box ?? [0, 0, width, height];
  const children = identity ? [createElement("span", {}, identity)] : [];
  const outline = createElement("div", { className: identity ? "box labelled" : "box" }, ...children);
  const insets = [y1 / height, 1 - x2 / width, 1 - y2 / height, x1 / width];
  outline.style.inset = insets.map((fraction) => `${100 * fraction}%`).join(" ");
  return outline;
}

function renderBoxes() {
  const boxes = [...getItem().labels, ...(activeBox ? [{ box: activeBox }] : [])];
  $("boxes").replaceChildren(...boxes.map(createBoxOutline));
}

function createCandidateCard(match, index) {
  const isFirst = index === 0;
  return createElement(
    "div",
    { className: exceedsThreshold(match) ? "card above-threshold" : "card" },
    createThumbnail(match.id),
    createElement("b", {}, match.identity),
    createElement("small", {}, `score ${match.score.toFixed(3)}`),
    createElement("button", { className: isFirst ? "primary" : "", onclick: () => confirmCandidate(index) }, "Confirm ", createElement("kbd", {}, `${index + 1}`)),
    createElement("button", { onclick: () => rejectCandidate(index) }, "Reject ", createElement("kbd", {}, isFirst ? "X" : "")),
  );
}

function formatVerdict(visibleCandidates) {
  if (!hasQuery()) return getItem().file ? "Labelled. Draw another box, or go to the next image." : "Labelled.";
  if (!visibleCandidates.length) return "No candidates remain. Enter a new name.";
  if (threshold === null) return "No calibration applies, so the scores only rank the candidates.";
  if (visibleCandidates.some(exceedsThreshold)) return `A blue border marks a score above the threshold, ${threshold.toFixed(3)}.`;
  return `No score is above the threshold, ${threshold.toFixed(3)}: this may be a new individual.`;
}

function renderCandidates() {
  const visibleCandidates = getVisibleCandidates();
  $("candidates").replaceChildren(...visibleCandidates.map(createCandidateCard));
  $("label-form").hidden = !hasQuery();
  $("verdict").textContent = formatVerdict(visibleCandidates);
}

async function loadCandidates() {
  candidates = [];
  rejectedIdentities = new Set();
  renderBoxes();
  $("candidates").replaceChildren();
  $("verdict").textContent = "";
  if (hasQuery()) {
    // An upload has no camera, whereas a stored row was embedded with its own.
    const { file, id } = getItem();
    ({ threshold } = await fetchJson(file ? "threshold" : `threshold?row_id=${id}`));
    if (file) [candidates] = await fetchJson("search", createUploadForm({ top: FETCHED_CANDIDATES, identities: true }));
    else candidates = await fetchJson(`pictures/${id}/candidates?top=${FETCHED_CANDIDATES}`);
  }
  queryVersion += 1;
  renderCandidates();
}

async function openItem(index, box = null) {
  itemIndex = index;
  activeBox = box;
  $("empty").hidden = items.length > 0;
  $("workspace").hidden = !items.length;
  $("position").textContent = items.length ? `${itemIndex + 1} of ${items.length}` : "";
  $("previous").disabled = itemIndex <= 0;
  $("next").disabled = itemIndex >= items.length - 1;
  if (!items.length) return;
  const { file, id, path } = getItem();
  $("file-name").textContent = file?.name ?? (getFileName(path) || `Row ${id}`);
  $("box-hint").textContent = file ? "Drag a box around one individual, or use the whole image. Esc clears the box." : "";
  $("frame").classList.toggle("drawable", Boolean(file));
  await showBlob($("image"), file ?? (await fetchThumbnail(id))).catch(() => showStatus("This image cannot be displayed.", { isError: true }));
  $("frame").style.setProperty("--aspect-ratio", $("image").naturalWidth / $("image").naturalHeight || 1);
  await loadCandidates();
}

/** Stores `identity` for the current query. Returns the row's id and the outcome, as /api/add does. */
async function storeLabel(identity) {
  const { file, id } = getItem();
  if (file) {
    const { ids, outcomes } = await fetchJson("add", createUploadForm({ identity }));
    return { rowId: ids[0], outcome: outcomes[0] };
  }
  await fetchJson("label", { pictures: [id], identity });
  return { rowId: id, outcome: "labelled" };
}

/** Reverts exactly what `storeLabel` did: only a row that it added is erased. */
async function revertLabel({ rowId, outcome }) {
  if (outcome === "added") await fetchJson("forget", { pictures: [rowId] });
  if (outcome === "labelled") await fetchJson("label", { pictures: [rowId], identity: null });
}

async function labelQuery(identity) {
  if (!hasQuery()) return;
  const [item, itemList, label] = [getItem(), items, { box: activeBox, identity }];
  const result = await storeLabel(identity);
  item.labels.push(label);
  const fileName = $("file-name").textContent;
  const description = result.outcome === "skipped" ? `Skipped ${fileName}: it is already stored as ${identity}.` : `Labelled ${fileName} as ${identity}.`;
  recordAction(description, async () => {
    await revertLabel(result);
    item.labels = item.labels.filter((other) => other !== label);
    items = itemList;
    // A separate task: a display error must not make a completed revert look as if it had failed.
    enqueueTask(() => openItem(items.indexOf(item), label.box));
  });
  $("name").value = "";
  $("name").blur();
  await refreshGallery();
  await openItem(activeBox ? itemIndex : Math.min(itemIndex + 1, items.length - 1));
}

function enqueueLabel(identity) {
  const expectedVersion = queryVersion;
  enqueueTask(() => expectedVersion === queryVersion && labelQuery(identity));
}

export function confirmCandidate(index) {
  const match = getVisibleCandidates()[index];
  if (match) enqueueLabel(match.identity);
}

export function rejectCandidate(index) {
  const match = getVisibleCandidates()[index];
  if (!match) return;
  const queryRejections = rejectedIdentities;
  queryRejections.add(match.identity);
  recordAction(`Rejected ${match.identity}.`, () => queryRejections.delete(match.identity) && renderCandidates());
  renderCandidates();
}

export const moveBy = (offset) => enqueueTask(() => items[itemIndex + offset] && openItem(itemIndex + offset));
export const clearBox = () => enqueueTask(() => openItem(itemIndex));
export const renderView = () => openItem(itemIndex, activeBox);

function addFiles(files) {
  const newItems = [...files].map((file) => ({ file, labels: [] }));
  enqueueTask(async () => {
    items.push(...newItems);
    if (newItems.length) await openItem(items.length - newItems.length);
  });
}

async function openUnlabelledRows() {
  const pendingUploads = items.filter((item) => item.file && !item.labels.length);
  const rows = await fetchJson("pictures?limit=1000");
  items = [...rows.map((row) => ({ ...row, labels: [] })), ...pendingUploads];
  await openItem(0);
}

/** Converts a pointer event's position to image pixels, clamped to the image. */
function getImagePoint({ clientX, clientY }) {
  const image = $("image");
  const { left, top, width, height } = image.getBoundingClientRect();
  const clamp = (fraction) => Math.min(1, Math.max(0, fraction));
  return [clamp((clientX - left) / width) * image.naturalWidth, clamp((clientY - top) / height) * image.naturalHeight];
}

function startBoxDrag(startEvent) {
  if (!getItem().file || startEvent.button) return;
  const [frame, previousBox] = [$("frame"), activeBox];
  const [startX, startY] = getImagePoint(startEvent);
  frame.setPointerCapture(startEvent.pointerId);
  frame.onpointermove = (event) => {
    const [x, y] = getImagePoint(event);
    const shorterSide = Math.min(Math.abs(event.clientX - startEvent.clientX), Math.abs(event.clientY - startEvent.clientY));
    const box = [Math.min(startX, x), Math.min(startY, y), Math.max(startX, x), Math.max(startY, y)].map(Math.round);
    activeBox = shorterSide < MIN_DRAG_PIXELS ? previousBox : box;
    renderBoxes();
  };
  frame.onlostpointercapture = () => {
    frame.onpointermove = null;
    if (activeBox !== previousBox) enqueueTask(loadCandidates);
  };
}

$("add-images").onclick = () => $("files").click();
$("files").onchange = () => {
  addFiles($("files").files);
  $("files").value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  $("show-review").click();
  addFiles(event.dataTransfer.files);
};
$("open-unlabelled").onclick = createHandler(openUnlabelledRows);
$("previous").onclick = () => moveBy(-1);
$("next").onclick = () => moveBy(1);
$("frame").onpointerdown = startBoxDrag;
$("label-form").onsubmit = (event) => {
  event.preventDefault();
  const identity = $("name").value.trim();
  if (identity) enqueueLabel(identity);
};
