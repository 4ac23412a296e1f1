// The picture: a lit scene, or one map.
import { byId } from "./dom";
import type { Bytes } from "./library";
import type { State } from "./state";
import { Viewer } from "./viewer";

const canvas = byId<HTMLCanvasElement>("scene");
const map = byId("map");
let mapUrl = "";

function openViewer(): Viewer | undefined {
  try {
    return new Viewer(canvas);
  } catch {
    return undefined;
  }
}

const viewer = openViewer();

export const canShowLit = viewer !== undefined;

/** Decodes the file, and returns the function that puts it in place of the last picture. */
export async function preparePicture(file: Bytes, state: State): Promise<() => void> {
  const isLit = state.view === "lit";
  const shape = isLit ? await viewer?.load(file.buffer) : undefined;
  const image = new Image();
  if (!isLit) {
    image.src = URL.createObjectURL(new Blob([file], { type: "image/png" }));
    await image.decode();
  }
  return () => {
    canvas.hidden = !isLit;
    map.hidden = isLit;
    if (shape) return viewer?.show(shape, state.mesh, state.repeats);
    map.style.backgroundImage = `url(${image.src})`;
    map.style.backgroundSize = state.repeats ? "33.3333%" : "100%";
    map.style.setProperty("--shape", `${image.width / image.height}`);
    map.ariaLabel = `The ${state.view} map`;
    URL.revokeObjectURL(mapUrl);
    mapUrl = image.src;
  };
}
