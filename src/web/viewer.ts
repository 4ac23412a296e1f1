// Shows a .glb, lit. It draws only when something has changed.
import * as THREE from "three";
import { OrbitControls } from "three/examples/jsm/controls/OrbitControls.js";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

type Shape = THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>;

const EYES: Record<string, [number, number, number]> = {
  sphere: [0, 0.45, 2.15],
  plane: [0, 1.5, 1.45],
  cube: [1.9, 1.5, 2.5],
  terrain: [0.9, 1.2, 1.9],
};

/** A panorama for metals to reflect: a dark floor, a bright sky, and two windows. */
function studio(): THREE.Texture {
  const [width, height] = [64, 32];
  const texels = new Uint16Array(4 * width * height).map((_, index) => {
    const [u, v] = [((index >> 2) % width) / width, Math.floor(index / 4 / width) / height];
    const windows = v > 0.56 && v < 0.78 && Math.abs((u % 0.5) - 0.36) < 0.06 ? 2.2 : 0;
    const sky = THREE.MathUtils.smoothstep(v, 0.3, 0.75);
    return THREE.DataUtils.toHalfFloat(0.24 + sky * [0.42, 0.46, 0.52, 1][index % 4] + windows);
  });
  const map = new THREE.DataTexture(texels, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  map.mapping = THREE.EquirectangularReflectionMapping;
  map.magFilter = THREE.LinearFilter;
  map.needsUpdate = true;
  return map;
}

function texturesOf({ material }: Shape): THREE.Texture[] {
  return Object.values(material).filter((value) => value instanceof THREE.Texture);
}

export class Viewer {
  private renderer: THREE.WebGLRenderer;
  private scene = new THREE.Scene();
  private camera = new THREE.PerspectiveCamera(32, 1, 0.02, 50);
  private controls: OrbitControls;
  private shape?: Shape;
  private mesh = "";
  private frame = 0;

  /** Throws if the browser has no WebGL. */
  constructor(private canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.toneMapping = THREE.NeutralToneMapping;
    this.scene.environment = studio();
    // The sun moves with the camera, so that turning the shape shows its relief.
    const sun = new THREE.DirectionalLight(0xfff4e6, 2.6);
    sun.position.set(-3, 2.4, 2);
    this.scene.add(this.camera.add(sun, sun.target));

    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { enablePan: false, minDistance: 0.6, maxDistance: 8 });
    this.controls.addEventListener("change", () => this.redraw());
    canvas.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  async load(glb: ArrayBuffer): Promise<Shape> {
    return (await new GLTFLoader().parseAsync(glb, "")).scene.children[0] as Shape;
  }

  show(shape: Shape, mesh: string, repeats: boolean): void {
    for (const texture of texturesOf(shape)) {
      texture.anisotropy = 8;
      if (!repeats || mesh === "terrain") continue;
      texture.repeat.setScalar(3);
      texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
    }
    // The material is not disposed of, because that would drop its program.
    for (const texture of this.shape ? texturesOf(this.shape) : []) texture.dispose();
    this.shape?.removeFromParent().geometry.dispose();
    this.scene.add(shape);
    this.shape = shape;
    if (mesh !== this.mesh) this.camera.position.set(...EYES[mesh]);
    this.mesh = mesh;
    this.controls.update();
    this.redraw();
  }

  private press(event: KeyboardEvent): void {
    const moves: Record<string, () => void> = {
      ArrowLeft: () => this.controls.rotateLeft(-0.15),
      ArrowRight: () => this.controls.rotateLeft(0.15),
      ArrowUp: () => this.controls.rotateUp(-0.15),
      ArrowDown: () => this.controls.rotateUp(0.15),
      "+": () => this.controls.dollyIn(0.9),
      "-": () => this.controls.dollyOut(0.9),
    };
    if (!(event.key in moves) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moves[event.key]();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const { clientWidth: width, clientHeight: height } = this.canvas;
      if (width * height === 0) return;
      const pixels = (length: number) => Math.floor(length * Math.min(devicePixelRatio, 2));
      if (this.canvas.width !== pixels(width) || this.canvas.height !== pixels(height)) {
        this.renderer.setSize(pixels(width), pixels(height), false);
      }
      this.camera.aspect = width / height;
      this.camera.zoom = Math.min(1, width / height);
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
    });
  }
}
