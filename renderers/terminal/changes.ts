import { channelsOf, type Rgb } from './color.js';
import type { Grid } from './grid.js';
import { nearestOf256 } from './palette.js';

/** How many colours a terminal shows. */
export type Colors = 'true' | '256' | 'none';

/** Characters that every terminal gives one cell. */
const SURE_WIDTH = /^[ -~▄─│┌┐└┘]$/;

const codeOf = (color: Rgb, colors: Colors): string =>
  colors === 'true' ? `2;${channelsOf(color).join(';')}` : `5;${nearestOf256(color)}`;

/** What to write so that a terminal showing one grid shows the next. With none before, that is every cell. */
export function describeChanges(before: Grid | undefined, after: Grid, colors: Colors): string {
  const { characters, inks, papers, columns } = after;
  let text = '';
  let [cursor, ink, paper] = [-1, -1, -1];
  /** Terminals disagree on the width of emoji, so one may spill over the rest of its row, which is then rewritten. */
  let spilledTo = 0;

  const isSame = (index: number): boolean =>
    before?.characters[index] === characters[index] &&
    (colors === 'none' ||
      (before.papers[index] === papers[index] && (characters[index] === ' ' || before.inks[index] === inks[index])));

  for (let index = 0; index < characters.length; index++) {
    const character = characters[index];
    if (character === '' || (index >= spilledTo && isSame(index))) continue;
    const column = index % columns;
    const moveHere = (): string => `\x1b[${(index - column) / columns + 1};${column + 1}H`;
    if (cursor !== index || column === 0) text += moveHere();
    if (colors !== 'none' && papers[index] !== paper) {
      paper = papers[index];
      text += `\x1b[48;${codeOf(paper, colors)}m`;
    }
    if (colors !== 'none' && inks[index] !== ink && character !== ' ') {
      ink = inks[index];
      text += `\x1b[38;${codeOf(ink, colors)}m`;
    }
    // Both cells are blanked first, for a terminal that takes the character as narrow.
    if (characters[index + 1] === '') text += `  ${moveHere()}`;
    text += character;
    cursor = SURE_WIDTH.test(character) ? index + 1 : -1;
    if (character.length > 1) spilledTo = index - column + columns;
  }
  return text;
}
