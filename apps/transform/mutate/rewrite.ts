import MagicString from 'magic-string';
import type { Site } from './sites.js';

/** The variable that holds the number of the mutant that is switched on, or -1. */
export const SWITCH = '__tickproofMutant';

/** The variable that holds a `Reach`. Its name is not the switch's, since a condition that starts so gets no probe. */
export const REACH = '__reachOfMutants';

/** A site whose mutants have the numbers from `first` on. */
export interface NumberedSite extends Site {
  readonly first: number;
}

type Wrap = (node: { start: number; end: number }, before: string, after: string) => void;

function rewrite(
  source: string,
  sites: readonly NumberedSite[],
  edit: (site: NumberedSite, wrap: Wrap) => void,
): string {
  const text = new MagicString(source);
  const wrap: Wrap = ({ start, end }, before, after) => void text.prependRight(start, before).appendLeft(end, after);
  for (const site of sites) edit(site, wrap);
  return text.toString();
}

/** The source with every mutant behind the switch. */
export function withSwitches(source: string, sites: readonly NumberedSite[]): string {
  return rewrite(source, sites, ({ kind, node, replacements, first }, wrap) => {
    const choices = replacements.map((text, index) => `${SWITCH} === ${first + index} ? (${text}) : `).join('');
    if (kind === 'statement') wrap(node, `{if (${SWITCH} !== ${first}) {`, '}}');
    // A bundler drops brackets, and the author's condition must not start with the switch.
    else wrap(node, `${kind === 'condition' ? '!!' : ''}(${choices}(`, '))');
  });
}

/** The source as it behaves unmutated, but noting each moment at which a mutant would have done something else. */
export function withNotes(source: string, sites: readonly NumberedSite[]): string {
  return rewrite(source, sites, ({ kind, node, replacements, first }, wrap) => {
    if (kind === 'statement') wrap(node, `{${REACH}.note(${first});`, '}');
    else if (kind === 'condition') wrap(node, `(${REACH}.test(${first}, (`, ')))');
    else if (node.type === 'BinaryExpression' && replacements.length === 2) {
      wrap(node.left, `(${REACH}.left(`, '))');
      wrap(node.right, `(${REACH}.right(${first}, `, '))');
    } else wrap(node, `(${REACH}.note(${first}), `, ')');
  });
}
