import { observe, onAdd, onRemove, query } from 'bitecs';
import * as THREE from 'three';
import { attach, type Simulation } from 'tickproof';
import { mirrorWorld } from 'tickproof/bitecs';
import type twinStick from './twin-stick.js';

/** Draws Twin Stick in 3D. Returns the three.js scene, and the way to take it down. */
export function drawInThree(simulation: Simulation<typeof twinStick.schema>, canvas: HTMLCanvasElement) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height, 1, 500);
  camera.position.set(80, 105, 135);
  camera.lookAt(80, 0, 48);
  const floor = new THREE.GridHelper(160, 20, '#456', '#234').translateX(80).translateZ(42);
  const scene = new THREE.Scene().add(floor, new THREE.HemisphereLight('#fff', '#123', 3));

  const { world, components, close } = mirrorWorld(simulation);
  const { Position, Hitbox, Ship, Drone, Bullet } = components;
  const meshes = new Map<number, THREE.Mesh>();
  const looks = [
    { component: Ship, geometry: new THREE.ConeGeometry(0.6, 1.5), color: '#70b8ff' },
    { component: Drone, geometry: new THREE.BoxGeometry(), color: '#ff6b6b' },
    { component: Bullet, geometry: new THREE.SphereGeometry(0.5), color: '#ffd166' },
  ];
  for (const { component, geometry, color } of looks) {
    const material = new THREE.MeshLambertMaterial({ color });
    const add = (entity: number) => {
      const mesh = new THREE.Mesh(geometry, material);
      meshes.set(entity, mesh);
      scene.add(mesh);
    };
    // An observer hears only of what comes after it.
    query(world, [component]).forEach(add);
    observe(world, onAdd(component), add);
    observe(world, onRemove(component), (entity) => {
      meshes.get(entity)?.removeFromParent();
      meshes.delete(entity);
    });
  }

  const detach = attach(simulation, {
    drawWorld: (_, { alpha, previous }) => {
      for (const entity of query(world, [Position, Hitbox])) {
        const from = previous.exists(entity) ? previous.Position : Position;
        const mix = (axis: 'x' | 'y') =>
          THREE.MathUtils.lerp(from[axis][entity] ?? 0, Position[axis][entity] ?? 0, alpha);
        const size = Hitbox.width[entity] ?? 1;
        meshes.get(entity)?.position.set(mix('x'), size / 2, mix('y'));
        meshes.get(entity)?.scale.setScalar(size);
      }
      renderer.render(scene, camera);
    },
    close: () => {
      close();
      renderer.dispose();
    },
  });
  return { scene, detach };
}
