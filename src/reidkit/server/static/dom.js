// DOM utilities. Users' text enters the page only as text nodes, never as markup.

import { fetchThumbnail } from "./api.js";

export const $ = (id) => document.getElementById(id);

export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function showStatus(text, { isError = false } = {}) {
  $("status").textContent = text;
  $("status").className = isError ? "error" : "";
}

/** Shows `blob` in the <img> `image`, and resolves once it is decoded. */
export function showBlob(image, blob) {
  image.src = URL.createObjectURL(blob);
  return image.decode().finally(() => URL.revokeObjectURL(image.src));
}

// Thumbnails load as they scroll into view, through fetch because an <img> cannot send the token.
const thumbnailObserver = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    thumbnailObserver.unobserve(target);
    fetchThumbnail(target.dataset.rowId)
      .then((blob) => showBlob(target, blob))
      .catch(() => (target.alt = "No image"));
  }
});

export function createThumbnail(rowId) {
  const image = createElement("img", { alt: "" });
  image.dataset.rowId = rowId;
  thumbnailObserver.observe(image);
  return image;
}

export const getFileName = (path) => (path ?? "").split(/[\\/]/).pop();
