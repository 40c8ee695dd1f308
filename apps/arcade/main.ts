import { messageOf } from '../../core/internal.js';
import { exportedGame } from '../default-export.js';
import { Arcade } from './arcade.js';
import { byId } from './dom.js';
import { originOf } from './error-text.js';
import { followBuilds } from './live-reload.js';
import { showNotices } from './notices.js';
import { isServedOnline, offerInvite, tokenInAddress } from './online/invite.js';
import { openMatch } from './online/match-page.js';

/** Runs the arcade in index.html. The games are loaded late, so that the page can show what a game's file throws. */
export async function startArcade(loadGames: () => Promise<readonly unknown[]>): Promise<void> {
  followBuilds();
  try {
    const games = (await loadGames()).map(exportedGame);
    // There are none until a game's file first builds.
    if (games.length === 0) return;
    const token = tokenInAddress();
    if (token !== undefined) return await openMatch(games, token);
    byId('arcade').hidden = false;
    const arcade = new Arcade(games);
    if (isServedOnline()) offerInvite(() => arcade.simulation);
    await arcade.followAddress();
  } catch (error) {
    showNotices('run', [{ tone: 'error', text: `The game did not load: ${messageOf(error)}${await originOf(error)}` }]);
  }
}
