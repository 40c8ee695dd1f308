import { Container } from 'pixi.js';
import { clamp, type Shape } from 'tickproof';
import { FIGURES, type Figure, type Stage } from './figures.js';

/** The figures of one kind and id, in the order of their shapes. Shapes without an id share one of these. */
interface Group {
  readonly figures: Figure[];
  used: number;
}

const isVisible = (shape: Shape): boolean =>
  shape.kind === 'label' ? shape.size > 0 : shape.kind === 'polygon' || (shape.width > 0 && shape.height > 0);

/** Keeps a display object for each shape, for as long as scenes have that shape. */
export class DisplayList {
  readonly layer = new Container();
  private readonly groups = new Map(Object.keys(FIGURES).map((kind) => [kind, new Map<Shape['id'], Group>()]));

  show(stage: Stage): void {
    const objects = stage.scene.shapes.map((shape) => {
      const figure = this.take(shape, stage);
      const { object } = figure;
      object.visible = isVisible(shape);
      if (object.visible) figure.show(shape, stage);
      object.alpha = clamp(shape.opacity ?? 1, 0, 1);
      object.rotation = shape.rotation ?? 0;
      return object;
    });
    const { layer } = this;
    if (objects.length !== layer.children.length || objects.some((object, index) => object !== layer.children[index])) {
      // All at once, since taking out or moving one child costs as much as that.
      layer.removeChildren();
      for (const object of objects) layer.addChild(object);
    }
    this.releaseUnused();
  }

  close(): void {
    this.layer.removeChildren();
    this.releaseUnused();
  }

  private take({ kind, id }: Shape, stage: Stage): Figure {
    const groups = this.groups.get(kind);
    if (!groups) throw new TypeError(`a scene has a shape of the unknown kind ${JSON.stringify(kind)}`);
    let group = groups.get(id);
    if (!group) {
      group = { figures: [], used: 0 };
      groups.set(id, group);
    }
    if (group.used === group.figures.length) {
      const figure = FIGURES[kind](stage) as Figure;
      if (id !== undefined) figure.object.label = String(id);
      group.figures.push(figure);
    }
    return group.figures[group.used++];
  }

  private releaseUnused(): void {
    for (const groups of this.groups.values()) {
      for (const [id, group] of groups) {
        while (group.figures.length > group.used) release((group.figures.pop() as Figure).object);
        if (group.used === 0) groups.delete(id);
        group.used = 0;
      }
    }
  }
}

/** With no options, a `Graphics` destroys the geometry that it owns and leaves what it shares. */
function release(object: Container): void {
  for (const child of [...object.children]) child.destroy();
  object.destroy();
}
