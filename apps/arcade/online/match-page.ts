import type { Game } from 'tickproof';
import { createCanvasRenderer } from 'tickproof/canvas';
import { messageOf } from '../../../core/internal.js';
import { SPECTATOR_SEAT, type Welcome } from '../../relay-protocol.js';
import { byId, update } from '../dom.js';
import { focusScreen, returnFocusAfterPointer } from '../focus.js';
import { labelsOf, showKeys, showPads } from '../key-pad.js';
import { connectMute } from '../mute.js';
import { showNotices } from '../notices.js';
import { showTitle } from '../run-screen.js';
import { steadyHud } from '../steady-hud.js';
import { Connection } from './connection.js';
import { createMatchPanel } from './match-panel.js';
import { openSetup } from './match-setup.js';
import { statusOf } from './match-status.js';
import { OnlineSession } from './online-session.js';

/** Turns the page into one seat of a match. Nobody can pause or rewind one, so those controls go. */
export async function openMatch(games: readonly Game[], token: string): Promise<void> {
  // Another match's link differs only after the #, which loads no page. Nor does Back, from the browser's cache.
  window.addEventListener('hashchange', () => location.reload());
  window.addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  const dismiss = showNotices('run', [{ tone: 'good', text: 'Connecting to the server' }]);
  const connection = new Connection(token);
  window.addEventListener('pagehide', () => connection.end('This page was left.'));
  const welcome = await connection.welcome;
  dismiss();
  try {
    if (welcome) showMatch(games, connection, welcome);
  } catch (error) {
    connection.end(`The match cannot be played here: ${messageOf(error)}`);
    byId('arcade').hidden = true;
  }
  if (connection.ending === undefined) return;
  const action = { label: 'Open the arcade', run: () => location.assign(location.pathname) };
  showNotices('run', [{ tone: 'error', text: connection.ending, action }]);
}

function showMatch(games: readonly Game[], connection: Connection, welcome: Welcome): void {
  const simulation = openSetup(games, welcome.setup, welcome.players);
  const seat = welcome.seat === SPECTATOR_SEAT ? undefined : welcome.seat;
  document.body.classList.add('match');
  byId('arcade').hidden = false;
  const screen = createCanvasRenderer(byId('screen'), { hud: byId('hud') });
  const session = new OnlineSession(simulation, seat, connection, screen);
  const panel = createMatchPanel(session, welcome);
  document.querySelector('aside')?.replaceChildren(...panel.sections);
  const seats = Array.from({ length: simulation.players }, (_, player) => (player === seat ? undefined : 'remote'));
  const seating = { ...session.controls, simulation, seats };
  const showMute = connectMute();
  let shownLabels: string | undefined;
  byId('position').title = 'The last tick that is confirmed, and the one on the screen';
  showTitle(simulation.game);
  showPads(seating);
  steadyHud();
  returnFocusAfterPointer();
  focusScreen();

  let wasStarted = false;
  session.run(() => {
    const { mode, message } = statusOf(session);
    update(byId('mode'), { textContent: mode === 'ready' ? 'waiting' : mode, className: mode });
    update(byId('banner'), { hidden: message === '', className: mode });
    update(byId('message'), { textContent: message });
    update(byId('tick'), { textContent: String(session.match.confirmedTick) });
    update(byId('last-tick'), { textContent: String(simulation.tick) });
    const labels = labelsOf(seating).join(' ');
    if (labels !== shownLabels) showKeys(seating);
    shownLabels = labels;
    // The focus may still be on a link that was copied, which would take the game's keys.
    if (session.hasStarted && !wasStarted) focusScreen();
    wasStarted = session.hasStarted;
    showMute(session);
    panel.show();
  });
}
