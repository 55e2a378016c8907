// The HTTP client, and its token.

const TOKEN_PREFIX = "#token=";

/** Moves a token from the URL fragment, which no server receives, to this tab's storage. */
export function storeUrlToken() {
  if (!location.hash.startsWith(TOKEN_PREFIX)) return;
  sessionStorage.token = decodeURIComponent(location.hash.slice(TOKEN_PREFIX.length));
  history.replaceState(null, "", location.pathname);
}

/** Sends a GET, or a POST if there is a `body` (FormData or JSON). Throws on an error status. */
async function sendRequest(path, body) {
  const headers = sessionStorage.token ? { authorization: `Bearer ${sessionStorage.token}` } : {};
  if (body && !(body instanceof FormData)) {
    headers["content-type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`api/${path}`, { method: body ? "POST" : "GET", headers, body });
  if (response.ok) return response;
  if (response.status === 401) throw new Error("Missing or invalid token. Open the URL that reidkit serve printed, including #token=.");
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(detail);
}

export const fetchJson = async (path, body) => (await sendRequest(path, body)).json();

export const fetchBlob = async (path) => (await sendRequest(path)).blob();

export const fetchThumbnail = (rowId) => fetchBlob(`pictures/${rowId}/thumbnail`);
