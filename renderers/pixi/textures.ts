import { ImageSource, Texture } from 'pixi.js';
import type { SpriteImage } from '../canvas/internal.js';

/** A texture that goes unused for this many frames is released, so a view that keeps making sprites fills no memory. */
const SWEEP_FRAMES = 300;

/** The textures of one renderer's sprites, all scaled one way. */
export class Textures {
  private used = new Map<SpriteImage, Texture>();
  private idle = new Map<SpriteImage, Texture>();
  private frames = 0;

  constructor(private readonly scaleMode: 'linear' | 'nearest') {}

  of(resource: SpriteImage): Texture {
    let texture = this.used.get(resource);
    if (texture) return texture;
    texture =
      this.idle.get(resource) ?? new Texture({ source: new ImageSource({ resource, scaleMode: this.scaleMode }) });
    this.idle.delete(resource);
    this.used.set(resource, texture);
    return texture;
  }

  endFrame(): void {
    if (++this.frames % SWEEP_FRAMES === 0) this.sweep();
  }

  close(): void {
    this.sweep();
    this.sweep();
  }

  private sweep(): void {
    for (const texture of this.idle.values()) texture.destroy(true);
    this.idle = this.used;
    this.used = new Map();
  }
}
