// The scene that shows the project as the studio does: its models, lights, sky and camera.
import type { Vec3 } from '../../document/values';
import type { ExportedLamp, ExportedScene } from '../scene';
import { depthAlong } from '../target-depth';
import floorShader from './files/floor_shadow.gdshader?raw';
import script from './files/scene.gd?raw';
import skyShader from './files/sky.gdshader?raw';
import type { Folder } from './folder';
import { writeModel } from './models';
import { float, made, quoted, section, srgbOf, TextResource, transform, type Properties } from './text-resource';

const LAMP_TYPES = { point: 'OmniLight3D', spot: 'SpotLight3D', directional: 'DirectionalLight3D' };
const [BACKGROUND_COLOR, BACKGROUND_SKY, AMBIENT_COLOR] = [1, 2, 2];
/** The share of its reach at which Godot begins to fade the sun's shadow. */
const SHADOW_FADE_START = 0.8;
/** An orthographic camera borrows this perspective for the sky, as in the studio. */
const ORTHOGRAPHIC_SKY_FOV = 35;

/** `effects` is the path of the compositor, if there is one. Gives the scene's path. */
export function writeMainScene(scene: ExportedScene, folder: Folder, effects?: string): string {
  const resource = new TextResource(folder.root);
  const names = new Set<string>();
  function node(label: string, kind: string, properties: Properties): string {
    const stem = label.replace(/[.:@/"%\\\s]+/g, ' ').trim() || 'Node';
    let name = stem;
    for (let count = 2; names.has(name); count++) name = `${stem} ${count}`;
    names.add(name);
    return section(`node name=${quoted(name)} parent="." ${kind}`, properties);
  }

  const plays = scene.models.some(({ playing }) => playing);
  const nodes = [
    section(`node name="${scene.name}" type="Node3D"`, {
      script: plays ? resource.external('Script', folder.write('scripts/scene.gd', script)) : undefined,
    }),
    node('Environment', 'type="WorldEnvironment"', {
      environment: environmentOf(scene, resource, folder),
      compositor: effects && resource.external('Compositor', effects),
    }),
    node('Camera', 'type="Camera3D"', cameraOf(scene)),
    node('Sun', 'type="DirectionalLight3D" groups=["celadon_sun"]', sunOf(scene)),
    ...scene.lamps.map((lamp) => node(lamp.label, `type="${LAMP_TYPES[lamp.type]}"`, lampOf(lamp, scene))),
    ...scene.models.map((model) =>
      node(model.name, `instance=${resource.external('PackedScene', writeModel(model, folder))}`, {
        transform: transform(model.transform),
        'metadata/clip': model.playing && quoted(model.playing.clip),
        'metadata/clip_time': model.playing && float(model.playing.time),
      }),
    ),
  ];
  if (hasFloorShadow(scene))
    nodes.push(node('Floor shadow', 'type="MeshInstance3D"', floorOf(scene, resource, folder)));
  return folder.write('scene.tscn', resource.toScene(nodes));
}

function environmentOf({ sky, ambient, camera }: ExportedScene, resource: TextResource, folder: Folder): string {
  const image = sky.isShown ? sky.image : undefined;
  const material =
    image &&
    resource.internal('ShaderMaterial', 'panorama', {
      shader: resource.external('Shader', folder.write('shaders/celadon/sky.gdshader', skyShader)),
      'shader_parameter/panorama': folder.texture(image, resource),
      'shader_parameter/rotation': float(sky.rotation),
      'shader_parameter/is_linear': folder.image(image).colorSpace === 'linear',
    });
  return resource.internal('Environment', 'environment', {
    background_mode: material ? BACKGROUND_SKY : BACKGROUND_COLOR,
    background_color: made('Color', srgbOf(sky.background)),
    // Our materials read the panorama itself, so Godot's blurred copies can be the smallest.
    sky: material && resource.internal('Sky', 'sky', { sky_material: material, radiance_size: 0 }),
    sky_custom_fov: camera.orthographic ? float(ORTHOGRAPHIC_SKY_FOV) : undefined,
    ambient_light_source: AMBIENT_COLOR,
    ambient_light_color: made('Color', srgbOf(ambient.mean)),
    'metadata/celadon_studio': true,
  });
}

function cameraOf(scene: ExportedScene): Properties {
  const { camera, sun, depthRange } = scene;
  const { position, target, fov, orthographic, near, far } = camera;
  const backwards = position.map((value, axis) => value - target[axis]);
  const distance = Math.hypot(...backwards);
  // The studio's orthographic camera also sees behind itself, which Godot's does by standing further back.
  const retreat = Math.max(far / 1e4 - near, 0) * Number(orthographic);
  const eye = position.map((value, axis) => value + (backwards[axis] / distance) * retreat);
  // Godot also fades shadows out towards the far plane. One that was set to cut the scene stays.
  const end = sun.shadows && far >= depthRange[1] ? Math.max(far, shadowReachOf(scene)) : far;
  return {
    transform: facing(backwards, eye),
    projection: Number(orthographic),
    current: true,
    fov: float(fov),
    size: orthographic ? float(2 * distance * Math.tan((fov * Math.PI) / 360)) : undefined,
    near: float(near + retreat),
    far: float(end + retreat),
  };
}

function sunOf(scene: ExportedScene): Properties {
  const { sun, bounds } = scene;
  return {
    transform: facing(sun.direction, bounds.center),
    ...radianceOf(sun),
    shadow_enabled: sun.shadows,
    shadow_bias: 0.02,
    shadow_normal_bias: 1.0,
    directional_shadow_max_distance: float(shadowReachOf(scene)),
  };
}

export function hasFloorShadow({ floorShadowHeight, sun }: ExportedScene): boolean {
  return floorShadowHeight !== undefined && sun.shadows;
}

function shadowReachOf(scene: ExportedScene): number {
  const { bounds, depthRange, floorShadowHeight, sun } = scene;
  const away = -depthAlong(scene, sun.direction);
  // On the floor, the shadow of the scene's top falls this much deeper than the top itself.
  const onFloor = (away * (bounds.max[1] - (floorShadowHeight ?? bounds.max[1]))) / Math.max(sun.direction[1], 0.2);
  return (depthRange[1] + bounds.radius / 4 + Math.max(onFloor, 0)) / SHADOW_FADE_START;
}

function lampOf(lamp: ExportedLamp, scene: ExportedScene): Properties {
  const { type, direction, position, range, coneAngle, coneBlend, shadows, clearance, layers } = lamp;
  return {
    transform: facing(direction, position),
    ...radianceOf(lamp),
    ...(shadows && { shadow_enabled: true, shadow_bias: 0.02, shadow_normal_bias: 1.0 }),
    // Its own fall with distance is divided out to find the shadow, and so must not come near 0.
    ...(shadows && type !== 'directional' && { [type === 'spot' ? 'spot_attenuation' : 'omni_attenuation']: float(0) }),
    'metadata/celadon_clearance': shadows && clearance > 0 ? float(clearance) : undefined,
    'metadata/celadon_role': layers === 'all' ? undefined : quoted(layers),
    directional_shadow_max_distance: shadows && type === 'directional' ? float(shadowReachOf(scene)) : undefined,
    ...(type === 'point' && { omni_range: float(range) }),
    ...(type === 'spot' && {
      spot_range: float(range),
      spot_angle: float(coneAngle / 2),
      'metadata/celadon_cone_blend': float(coneBlend),
    }),
  };
}

function radianceOf({ color, intensity }: { color: string; intensity: number }): Properties {
  return { light_color: made('Color', srgbOf(color)), light_energy: float(intensity) };
}

function floorOf({ bounds, floorShadowHeight }: ExportedScene, resource: TextResource, folder: Folder): Properties {
  const shader = resource.external('Shader', folder.write('shaders/celadon/floor_shadow.gdshader', floorShader));
  const side = 20 * bounds.radius;
  return {
    position: made('Vector3', [bounds.center[0], floorShadowHeight! - bounds.radius / 1000, bounds.center[2]]),
    cast_shadow: 0,
    mesh: resource.internal('PlaneMesh', 'floor', {
      material: resource.internal('ShaderMaterial', 'floor_shadow', {
        render_priority: -128,
        shader,
        'shader_parameter/lighting': resource.external('Texture2D', 'lighting.tres'),
      }),
      size: made('Vector2', [side, side]),
    }),
  };
}

/** Upright at `position`, with +Z along `backwards`. */
function facing(backwards: readonly number[], position: readonly number[]): string {
  const [x, y, z] = backwards.map((value) => value / Math.hypot(...backwards));
  const level = Math.hypot(x, z);
  const right: Vec3 = level > 1e-6 ? [z / level, 0, -x / level] : [1, 0, 0];
  const up = [y * right[2], z * right[0] - x * right[2], -y * right[0]];
  return transform([...right, 0, ...up, 0, x, y, z, 0, ...position, 1]);
}
