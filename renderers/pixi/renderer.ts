import { Container, Graphics, GraphicsContext, Sprite as Picture, Texture } from 'pixi.js';
import type { Renderer, Scene, Sprite } from 'tickproof';
import { createSpriteImages, showHud } from '../canvas/internal.js';
import { DisplayList } from './display-list.js';
import { CIRCLE_SIZE } from './figures.js';
import { Textures } from './textures.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

interface PixiSettings {
  /** The room for the picture, in the container's own units. By default, the screen that the container is rendered to. */
  readonly size?: Size;
  /** An element to hold the HUD as text. Without one, the HUD is not shown. */
  readonly hud?: HTMLElement;
}

/** Draws scenes in a PixiJS container, fitted and centred, with one display object for each shape's `id`. */
export function createPixiRenderer(container: Container, { size, hud }: PixiSettings = {}): Renderer<unknown> {
  if (typeof container?.addChild !== 'function')
    throw new TypeError("createPixiRenderer needs a PixiJS container, such as an application's stage");
  const list = new DisplayList();
  const backdrop = new Picture(Texture.WHITE);
  const edge = new Graphics().rect(0, 0, 1, 1).fill(0xffffff);
  const root = container.addChild(new Container({ label: 'tickproof', children: [backdrop, list.layer, edge] }));
  list.layer.mask = edge;
  const circle = new GraphicsContext().circle(0, 0, CIRCLE_SIZE / 2).fill(0xffffff);
  circle.batchMode = 'batch';
  const [sharp, soft] = [new Textures('nearest'), new Textures('linear')];
  const imageOf = createSpriteImages(() => layOut());
  let scene: Scene | undefined;
  let room: (Size & { readonly density: number }) | undefined;

  const textureOf = (sprite: Sprite, width: number, height: number): Texture => {
    const image = imageOf(sprite);
    return (width < image.width || height < image.height ? soft : sharp).of(image);
  };

  const layOut = (): void => {
    if (!scene) return;
    const { width, height } = size ?? room ?? scene;
    const density = room?.density ?? 1;
    const scale = density * Math.min(width / scene.width, height / scene.height);
    const [wide, high] = [Math.round(scene.width * scale), Math.round(scene.height * scale)];
    root.scale.set(1 / density);
    root.position.set(
      Math.round((width * density - scene.width * scale) / 2) / density,
      Math.round((height * density - scene.height * scale) / 2) / density,
    );
    backdrop.setSize(wide, high);
    backdrop.tint = scene.background;
    edge.scale.set(wide, high);
    list.show({ scene, scale, density, circle, textureOf });
    sharp.endFrame();
    soft.endFrame();
  };

  root.onRender = ({ screen, resolution }) => {
    const { width, height } = size ?? screen;
    if (room?.width === width && room.height === height && room.density === resolution) return;
    room = { width, height, density: resolution };
    layOut();
  };

  return {
    draw: (next) => {
      scene = next;
      layOut();
      if (hud) showHud(hud, next);
    },
    close: () => {
      scene = undefined;
      list.close();
      edge.destroy();
      root.destroy({ children: true });
      for (const textures of [sharp, soft]) textures.close();
      circle.destroy();
    },
  };
}
