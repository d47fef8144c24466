// A pack is an uncompressed zip, gzipped whole. build/zenbuild/archives.py writes them.

const LOCAL_HEADER = 0x04034b50;

// The zip inside a pack.
export async function inflate(pack, name) {
  try {
    const stream = new Response(pack).body.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new Error(`${name} arrived damaged.`);
  }
}

// Many times faster than Python's zipfile: each file is a view of the zip's own bytes.
export function extract(zip, FS, folder) {
  const view = new DataView(zip.buffer, zip.byteOffset);
  const decoder = new TextDecoder();
  const folders = new Set();
  for (let at = 0; view.getUint32(at, true) === LOCAL_HEADER; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const path = `${folder}/${decoder.decode(zip.subarray(at + 30, nameEnd))}`;
    at = start + view.getUint32(at + 18, true);
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(parent)) FS.mkdirTree(parent);
    folders.add(parent);
    FS.writeFile(path, zip.subarray(start, at), { canOwn: true });
  }
}
