/** A colour as `#rgb` or `#rrggbb`. */
export type Color = string;

/** A picture drawn as text: each character is a pixel, coloured by the palette. Characters not in it are clear. */
export interface Sprite {
  readonly palette: Readonly<Record<string, Color>>;
  /** Top row first. */
  readonly rows: readonly string[];
  /** Coarser drawings of the same picture. A display with few pixels takes the one nearest to the size it has. */
  readonly smaller?: readonly (readonly string[])[];
  /** The URL of an image file to show instead. `rows` serve until it has loaded, and on displays that have no images. */
  readonly image?: string;
}

interface Mark {
  /** Says which shape of the tick before this is, such as by its entity. A smooth loop slides it from there. */
  readonly id?: number | string;
  /** Puts it in its place at once in this tick, without sliding. */
  readonly jump?: boolean;
  /** In radians, clockwise, about the centre of its bounds. */
  readonly rotation?: number;
  /** From 0 to 1, the default. */
  readonly opacity?: number;
  /** What stands for the shape where there is no colour: it fills an area, and is centred on a sprite. */
  readonly glyph?: string;
  /** Ornament that a coarse display, such as a small terminal, leaves out. */
  readonly detail?: boolean;
}

/** `x` and `y` are the top left corner. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** One thing to paint, in the scene's units: x to the right, y down. */
export type Shape = Mark &
  (
    | (Box & { readonly kind: 'rectangle'; readonly color: Color })
    | (Box & { readonly kind: 'ellipse'; readonly color: Color })
    | { readonly kind: 'polygon'; readonly points: readonly (readonly [x: number, y: number])[]; readonly color: Color }
    | (Box & { readonly kind: 'sprite'; readonly sprite: Sprite; readonly flipX?: boolean })
    | {
        readonly kind: 'label';
        readonly text: string;
        /** The point that the text is aligned to, half-way up its one line. */
        readonly x: number;
        readonly y: number;
        /** The height of the letters, where a display can vary it. */
        readonly size: number;
        readonly color: Color;
        /** 'center' by default. */
        readonly align?: 'left' | 'center' | 'right';
        /** The colour of a plate behind the text. */
        readonly background?: Color;
      }
  );

/** One frame as plain data. A renderer scales it to fit and keeps its proportions. */
export interface Scene {
  readonly width: number;
  readonly height: number;
  readonly background: Color;
  /** In paint order: later shapes cover earlier ones. */
  readonly shapes: readonly Shape[];
  /** Lines of status text, shown outside the picture. */
  readonly hud: readonly string[];
  /** How the game ended, in a player's words. The arcade and `play` show it in place of the outcome. */
  readonly result?: string;
}
