// The Identities view: browse, rename, merge and erase.

import { fetchJson } from "./api.js";
import { $, createElement, createThumbnail, getFileName, showStatus } from "./dom.js";
import { clearUndoStack, createHandler, gallery, recordAction, refreshGallery } from "./state.js";

const PAGE_SIZE = 100;
let selectedIdentity = null;
let lastRowId = null;

const formatImageCount = (count) => `${count} image${count === 1 ? "" : "s"}`;

const findIdentity = (name) => gallery.identities.find(({ identity }) => identity === name);

function createIdentityCard({ identity, pictures: imageCount, first: firstRowId }) {
  return createElement(
    "button",
    { className: "card", onclick: createHandler(() => selectIdentity(identity)) },
    createThumbnail(firstRowId),
    createElement("b", {}, identity),
    createElement("small", {}, formatImageCount(imageCount)),
  );
}

function renderIdentityList() {
  const query = $("filter").value.trim().toLowerCase();
  const matches = gallery.identities.filter(({ identity }) => identity.toLowerCase().includes(query));
  $("identity-list").replaceChildren(...matches.slice(0, PAGE_SIZE).map(createIdentityCard));
  if (matches.length > PAGE_SIZE) $("list-summary").textContent = `Showing ${PAGE_SIZE} of ${matches.length}. Type to filter.`;
  else $("list-summary").textContent = matches.length ? "" : "No identities.";
}

async function unlabelRow({ id, identity }) {
  await fetchJson("label", { pictures: [id], identity: null });
  recordAction(`Removed the label ${identity} from an image.`, () => fetchJson("label", { pictures: [id], identity }));
  await renderView();
}

/** After a confirmation, erases the rows that `selection`, a body of /api/forget, selects. */
async function eraseRows(description, selection) {
  if (!confirm(`Permanently erase ${description}? This cannot be undone.`)) return;
  const { erased } = await fetchJson("forget", selection);
  clearUndoStack();
  await renderView();
  showStatus(`Erased ${formatImageCount(erased)}.`);
}

function createRowCard(row) {
  const eraseRow = () => eraseRows(`this image of ${row.identity}`, { pictures: [row.id] });
  return createElement(
    "div",
    { className: "card" },
    createThumbnail(row.id),
    createElement("small", {}, getFileName(row.path)),
    createElement("button", { onclick: createHandler(() => unlabelRow(row)) }, "Not this one"),
    createElement("button", { className: "danger", onclick: createHandler(eraseRow) }, "Remove"),
  );
}

async function loadNextPage() {
  const parameters = new URLSearchParams({ identity: selectedIdentity, limit: PAGE_SIZE });
  if (lastRowId !== null) parameters.set("after", lastRowId);
  const rows = await fetchJson(`pictures?${parameters}`);
  $("row-list").append(...rows.map(createRowCard));
  $("load-more").hidden = rows.length < PAGE_SIZE;
  lastRowId = rows.at(-1)?.id ?? lastRowId;
}

async function selectIdentity(identity) {
  selectedIdentity = findIdentity(identity) ? identity : null;
  lastRowId = null;
  $("detail").hidden = selectedIdentity === null;
  $("detail-name").textContent = selectedIdentity ?? "";
  $("new-name").value = "";
  $("row-list").replaceChildren();
  if (selectedIdentity === null) return;
  await loadNextPage();
  $("detail").scrollIntoView({ block: "nearest" });
}

async function renameIdentity() {
  const [oldName, newName] = [selectedIdentity, $("new-name").value.trim().normalize()];
  const merge = newName !== oldName && Boolean(findIdentity(newName));
  if (merge && !confirm(`Merge ${oldName} into ${newName}?`)) return;
  const { ids } = await fetchJson("rename", { old: oldName, new: newName, merge });
  selectedIdentity = newName;
  await renderView();
  const description = merge ? `Merged ${oldName} into ${newName}.` : `Renamed ${oldName} to ${newName}.`;
  recordAction(description, () => fetchJson("label", { pictures: ids, identity: oldName }));
}

export async function renderView() {
  await refreshGallery();
  renderIdentityList();
  await selectIdentity(selectedIdentity);
}

$("filter").oninput = renderIdentityList;
$("load-more").onclick = createHandler(loadNextPage);
$("rename-form").onsubmit = createHandler(renameIdentity);
$("forget").onclick = createHandler(() => {
  const imageCount = formatImageCount(findIdentity(selectedIdentity).pictures);
  return eraseRows(`${selectedIdentity} and ${imageCount}`, { identities: [selectedIdentity] });
});
