// For the PixiJS renderer and the command's GIFs, which must draw what the canvas does.
export { centerOf, type PixelBox, pixelBoxOf } from './geometry.js';
export { HUD_LINE, paintHud, showHud } from './hud.js';
export { FONT_FAMILY, letterSizeOf, placeLabel } from './label.js';
export { paintScene, type Surface } from './paint.js';
export { createSpriteImages, paintRows, type SpriteImage } from './sprite-image.js';
