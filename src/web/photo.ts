// The picture that the user has dropped in. The browser's cache keeps it over a reload.

export interface Photo {
  name: string;
  bytes: Uint8Array;
}

const KEY = "photo";

export async function keepPhoto(file: File): Promise<void> {
  const headers = { "file-name": encodeURIComponent(file.name) };
  // Without a cache, or without room in it, the photo lasts until the page is closed.
  await self.caches
    ?.open("gpunoise")
    .then((cache) => cache.put(KEY, new Response(file, { headers })))
    .catch(() => {});
}

export async function earlierPhoto(): Promise<Photo | undefined> {
  const response = await self.caches?.match(KEY).catch(() => undefined);
  if (!response) return undefined;
  const name = decodeURIComponent(response.headers.get("file-name") ?? "");
  return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
}
