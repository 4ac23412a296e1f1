// Runs in the page. It uses three.js's loaders as its manual does, and changes nothing that they give.
import * as THREE from "three";
import { DDSLoader } from "three/addons/loaders/DDSLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

const renderer = new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
renderer.setSize(512, 512);
document.body.append(renderer.domElement);
const ktx2Loader = new KTX2Loader().detectSupport(renderer);

function cameraOfZoom(zoom) {
  return new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(2 * Math.atan(0.5 / zoom)), 1, 0.1);
}

async function drawScene(url) {
  const { scene } = await new GLTFLoader().loadAsync(url);
  const view = await (await fetch(url.replace(/glb$/, "json"))).json();
  const camera = cameraOfZoom(view.zoom);
  const [across, down, height] = view.camera;
  camera.position.set(across - 0.5, height, down - 0.5);
  camera.up.set(0, 0, -1);
  camera.lookAt(0, 0, 0);
  const [azimuth, elevation] = view.sun.map(THREE.MathUtils.degToRad);
  const sun = new THREE.DirectionalLight("white", 2.4);
  sun.position.setFromSphericalCoords(1, Math.PI / 2 - elevation, Math.PI - azimuth);
  scene.add(sun, new THREE.HemisphereLight("white", "black", 1.2));
  renderer.outputColorSpace = THREE.SRGBColorSpace;
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.render(scene, camera);
}

async function drawTexture(url) {
  const map = await (url.endsWith("dds") ? new DDSLoader() : ktx2Loader).loadAsync(url);
  const scene = new THREE.Scene();
  const camera = cameraOfZoom(url.includes("cube") ? 0.5 : 1);
  camera.position.z = 1;
  if (url.includes("cube")) {
    // The DDS loader gives a cube's faces in a flat texture.
    scene.background = map.isCubeTexture ? map : cubeOfFaces(map);
    camera.lookAt(0, 0, 2);
  } else {
    const material = new THREE.MeshBasicMaterial({ map, alphaTest: 0.5 });
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(), material));
  }
  const isLight = map.colorSpace === THREE.SRGBColorSpace || url.includes("linear");
  renderer.outputColorSpace = isLight ? THREE.SRGBColorSpace : THREE.LinearSRGBColorSpace;
  renderer.toneMapping = THREE.NoToneMapping;
  renderer.render(scene, camera);
}

function cubeOfFaces({ image, format, type }) {
  const cube = new THREE.CompressedCubeTexture(image, format, type);
  cube.needsUpdate = true;
  return cube;
}

export function draw(url) {
  return url.endsWith(".glb") ? drawScene(url) : drawTexture(url);
}
