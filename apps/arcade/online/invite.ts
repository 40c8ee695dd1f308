import type { Simulation } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { byId, element } from '../dom.js';
import { createRoom } from './connection.js';
import { describeSetup } from './match-setup.js';

/** The token is after the #, which a browser sends to no server, log or other site. */
export const linkTo = (token: string): string => new URL(`?match#${token}`, location.href).href;

export const isServedOnline = (): boolean => document.documentElement.dataset.online !== undefined;

export const tokenInAddress = (): string | undefined =>
  isServedOnline() && new URLSearchParams(location.search).has('match') ? location.hash.slice(1) : undefined;

/** Adds the button that starts a match with the setup of the run on the screen. */
export function offerInvite(current: () => Simulation | undefined): void {
  const note = element('small', { id: 'invite-note', role: 'status' });
  const invite = async (): Promise<void> => {
    const simulation = current();
    const room = simulation && describeSetup(simulation);
    try {
      if (room) location.assign(linkTo(await createRoom(room.players, room.setup)));
      else note.textContent = 'This game has only one player.';
    } catch (error) {
      note.textContent = messageOf(error);
    }
  };
  const title = 'Start an online match with this setup, and get a link for each friend';
  const button = element('button', { type: 'button', title, onclick: invite }, 'Invite');
  byId('seats').after(element('div', { className: 'row' }, button), note);
}
