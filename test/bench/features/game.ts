// Runs in the studio's page: a game that loads a model with three.js, and then a look with the runtime.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadBundle } from '../../../renderer/engine/runtime/index';
import { finish } from '../reference-scene';

/** Gives the work to time: from the bundle's bytes to the first frame. */
export async function prepareGame(model: ArrayBuffer, bundle: string) {
  const { scene } = await new GLTFLoader().parseAsync(model, '');
  const bytes = Uint8Array.fromBase64(bundle).buffer;
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(64, 64, false);
  const { center, radius } = new THREE.Box3().setFromObject(scene).getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(35, 1, radius, 5 * radius);
  camera.position.copy(center).addScalar(2 * radius);
  camera.lookAt(center);
  return async () => {
    const look = await (await loadBundle(bytes)).attach(renderer, new THREE.Scene().add(scene));
    look.render(camera);
    finish(renderer);
    look.dispose();
  };
}
