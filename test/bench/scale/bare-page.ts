// What Celadon is measured against: GLTFLoader's own materials under one light, with no shadows and no interface.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);

async function open(url: string, width: number, height: number) {
  renderer.setSize(width, height);
  const { scene: model } = await new GLTFLoader().loadAsync(url);
  const { center, radius } = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(35, width / height, radius / 10, radius * 10);
  camera.position
    .set(0.45, 0.3, 0.85)
    .multiplyScalar(radius * 2.2)
    .add(center);
  camera.lookAt(center);
  renderer.render(new THREE.Scene().add(model, new THREE.DirectionalLight(), new THREE.AmbientLight()), camera);
  const gl = renderer.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

Object.assign(window, { openModel: open });
