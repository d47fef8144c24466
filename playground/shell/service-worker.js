// Keeps the site for offline use. The build writes one release's files into RELEASE, as
// {path: SHA-256}: `core` is stored at once, `onVisit` file by file as it is used.
//
// Only index.html says which release a page is. Every other core file is in a folder named after
// its content, so neither this cache nor the browser's can give a page another release's file.
"use strict";

const RELEASE = /* the release's files */ {};
const PAGE = "index.html";
const PATIENCE_MS = 4000;

const { scope } = self.registration;
const openCache = () => caches.open(`zenbrain ${scope}`);
const digests = new Map(Object.entries({ ...RELEASE.core, ...RELEASE.onVisit }));
const address = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), scope).href;
// With the digest in the key, a new release keeps the files that it shares with the last one.
const keyOf = (path) => `${address(path)}?sha256=${digests.get(path)}`;
const stored = async (path) => (await openCache()).match(keyOf(path));

// Stores a response if it is this release's file, and says whether it was.
async function store(path, response) {
  const body = await response.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const digest = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (digest !== digests.get(path)) return false;
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await (await openCache()).put(keyOf(path), new Response(body, { headers }));
  return true;
}

async function storeCore(path) {
  if (await stored(path)) return;
  // The page has just loaded most of these, so the browser's own cache is asked first.
  for (const cache of ["force-cache", "reload"]) {
    if (await store(path, await fetch(address(path), { cache }))) return;
  }
  // The installation fails, and the last complete release stays.
  throw new Error(`${path} is not this release's.`);
}

async function keepOnly(paths) {
  const cache = await openCache();
  const wanted = new Set(paths.map(keyOf));
  const others = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(others.map((request) => cache.delete(request)));
}

const fromHost = (request) => fetch(new Request(request, { cache: "no-cache" }));

// The host's page, which may be a newer release; the stored one if the host is down or slow.
async function answerPage({ request }) {
  const fallback = await stored(PAGE);
  if (!fallback) return fromHost(request);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fromHost(request).catch(() => null), patience]);
  return response && response.status < 500 ? response : fallback;
}

async function answerCore(event, path) {
  const kept = await stored(path);
  if (kept) return kept;
  const response = await fetch(event.request);
  event.waitUntil(store(path, response.clone()));
  return response;
}

// These files keep their names from release to release, so the host's come first.
async function answerOnVisit(event, path) {
  const response = await fromHost(event.request).catch(() => null);
  if (!response) return (await stored(path)) ?? Response.error();
  if (response.status === 200) {
    // Once the host has another release, what was stored must not fill in for it.
    const forgetIfStale = (isOurs) => isOurs || keepOnly(Object.keys(RELEASE.core));
    event.waitUntil(store(path, response.clone()).then(forgetIfStale));
  }
  return response;
}

function pathOf(url) {
  const [bare] = url.split(/[?#]/);
  if (!bare.startsWith(scope)) return null;
  try {
    return decodeURIComponent(bare.slice(scope.length)) + (bare.endsWith("/") ? PAGE : "");
  } catch {
    return null;
  }
}

self.addEventListener("install", (event) => {
  const complete = Promise.all(Object.keys(RELEASE.core).map(storeCore));
  event.waitUntil(complete.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(keepOnly([...digests.keys()]).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  // Anything else belongs to a newer release, or to another site below this one's path.
  if (event.request.method !== "GET" || !digests.has(path)) return;
  const answer = path === PAGE ? answerPage : path in RELEASE.core ? answerCore : answerOnVisit;
  event.respondWith(answer(event, path));
});
