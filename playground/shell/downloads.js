// Fetch the files that Python needs, all at once, and say how far that has come.

// The manifest's paths start at the site's top, one folder up.
export const here = (path) => new URL(`../${path}`, self.location).href;

async function download({ name, url, bytes }, onBytes) {
  let content;
  try {
    const response = await fetch(here(url));
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        onBytes(chunk.length);
        stream.enqueue(chunk);
      },
    });
    content = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
  } catch (error) {
    throw new Error(`Could not load ${name} (${error.message}).`);
  }
  if (content.length !== bytes) throw new Error(`${name} arrived damaged.`);
  return content;
}

// Takes {key: file} and gives {key: the promise of its bytes}.
export function downloadAll(files, onProgress) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const count = (bytes) => onProgress((received += bytes), total);
  return Object.fromEntries(Object.entries(files).map(([key, file]) => [key, download(file, count)]));
}
