import type { Scene } from 'tickproof';
import { FONT_FAMILY } from './label.js';

/** The height of a painted HUD line, as a share of the scene's width. */
export const HUD_LINE = 1 / 24;

/** A HUD's phrases stand two spaces apart, and a narrow element should wrap between them and not within. */
function phrasesOf(text: string): (Node | string)[] {
  return text.split(/( {2,}|\n)/).map((part, index) => {
    if (index % 2 === 1) return part;
    const phrase = document.createElement('span');
    phrase.style.display = 'inline-block';
    phrase.textContent = part;
    return phrase;
  });
}

/** Makes a scene's HUD the text of an element. */
export function showHud(element: HTMLElement, { hud }: Scene): void {
  const text = hud.join('\n');
  element.style.whiteSpace = 'pre-wrap';
  if (element.textContent !== text) element.replaceChildren(...phrasesOf(text));
}

/** Paints a scene's HUD under its picture. */
export function paintHud(context: CanvasRenderingContext2D, { hud, width, height }: Scene, scale: number): void {
  const line = HUD_LINE * width * scale;
  const top = Math.round(height * scale);
  context.fillStyle = '#11151f';
  context.fillRect(0, top, Math.round(width * scale), Math.ceil(hud.length * line));
  context.fillStyle = '#e8ecf4';
  context.font = `${0.6 * line}px ${FONT_FAMILY}`;
  context.textBaseline = 'middle';
  for (const [index, text] of hud.entries()) {
    context.fillText(text, line / 2, top + (index + 0.5) * line, width * scale - line);
  }
}
