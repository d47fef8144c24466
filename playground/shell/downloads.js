// Fetch the files that Python needs, all at once, and say how far that has come.

// The manifest's paths start at the site's top, one folder up.
export const here = (path) => new URL(`../${path}`, self.location).href;

async function download({ name, url, bytes }, onBytes) {
  const content = new Uint8Array(bytes);
  let length = 0;
  try {
    const response = await fetch(here(url));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const reader = response.body.getReader();
    for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) {
      if (length + chunk.length <= bytes) content.set(chunk, length);
      onBytes(chunk.length);
    }
  } catch (error) {
    throw new Error(`Could not load ${name} (${error.message}).`);
  }
  if (length !== bytes) throw new Error(`${name} arrived damaged.`);
  return content;
}

// Takes {key: file} and gives {key: the promise of its bytes}.
export function downloadAll(files, onProgress) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const count = (bytes) => {
    const megabytes = Math.floor(received / 1e6);
    received += bytes;
    if (received >= total || received / 1e6 >= megabytes + 1) onProgress(received, total);
  };
  return Object.fromEntries(Object.entries(files).map(([key, file]) => [key, download(file, count)]));
}
