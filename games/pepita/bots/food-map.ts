import { foodsOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';

/** The last meal of a line of play. Lines share the meals that they had before they parted. */
export interface Meal {
  readonly cell: number;
  /** 1 for a line's first meal. */
  readonly number: number;
  readonly earlier: Meal | undefined;
}

/** The food on the board, as each line of play in one search finds it. */
export class FoodMap {
  private readonly energy: Float64Array;
  /** The lowest number that a meal on each cell has had, or 0. It spares a long line the walk through all of its meals. */
  private readonly earliest: Int32Array;

  constructor(world: SeenWorld) {
    const { x, y } = world.Position;
    const { value } = world.Energy;
    const { width, height } = world.data.board;
    const foods = foodsOf(world);
    this.energy = new Float64Array(width * height);
    this.earliest = new Int32Array(width * height);
    for (let i = 0; i < foods.length; i++) this.energy[x[foods[i]] + y[foods[i]] * width] = value[foods[i]];
  }

  /** What is left on a cell after these meals. */
  energyAt(cell: number, meals: Meal | undefined): number {
    const earliest = this.earliest[cell];
    if (earliest > 0) {
      for (let meal = meals; meal && meal.number >= earliest; meal = meal.earlier) if (meal.cell === cell) return 0;
    }
    return this.energy[cell];
  }

  eat(cell: number, earlier: Meal | undefined): Meal {
    const number = (earlier?.number ?? 0) + 1;
    this.earliest[cell] = Math.min(number, this.earliest[cell] || number);
    return { cell, number, earlier };
  }
}
