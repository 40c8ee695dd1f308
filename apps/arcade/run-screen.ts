import type { Game } from 'tickproof';
import { createCanvasRenderer } from 'tickproof/canvas';
import type { Seats } from './address.js';
import type { ArcadeSession } from './arcade-session.js';
import { showBanner } from './banner.js';
import { byId, element, update } from './dom.js';
import { focusScreen } from './focus.js';
import { createInspector } from './inspector.js';
import { labelsOf, showKeys, showPads } from './key-pad.js';
import { connectMute } from './mute.js';
import { type Notice, showNotices } from './notices.js';
import type { Run } from './prepare.js';
import { caveatOf } from './run-link.js';
import { showSeats, showSetup } from './setup-form.js';
import { steadyHud } from './steady-hud.js';
import { showTransport } from './transport.js';

export function showTitle({ name, title = name, description = '' }: Game): void {
  document.title = `${title} · tickproof arcade`;
  byId('goal').textContent = description;
  byId('screen').ariaLabel = `The screen of ${title}`;
}

/** Shows a session in the page. It changes no run. */
export class RunScreen {
  readonly renderer = createCanvasRenderer(byId('screen'), { hud: byId('hud') });
  private readonly resetHud = steadyHud();
  private readonly showMute = connectMute();
  private inspect = (): void => {};
  private shownSeats: Seats | undefined;
  private shownLabels = '';

  constructor(
    private readonly games: readonly Game[],
    onPick: (game: Game) => void,
  ) {
    // A title may hold signs that a screen reader would spell out.
    const tab = (game: Game): HTMLElement =>
      element('button', { ariaLabel: game.name, onclick: () => onPick(game) }, game.title ?? game.name);
    byId('games').append(...games.map(tab));
  }

  showRun(session: ArcadeSession, remarks: Run['remarks'] = []): void {
    const { simulation } = session;
    showTitle(simulation.game);
    for (const [index, tab] of [...byId('games').children].entries()) {
      tab.ariaCurrent = String(this.games[index] === simulation.game);
    }
    showSetup(simulation);
    const goTo = (tick: number): Notice['action'] => ({
      label: `Go to tick ${tick}`,
      run: () => session.pauseAt(tick),
    });
    showNotices(
      'run',
      remarks.map(({ tick, ...notice }) => (tick === undefined ? notice : { ...notice, action: goTo(tick) })),
    );
    this.inspect = createInspector(simulation);
    this.resetHud();
    focusScreen();
    window.scrollTo(0, 0);
  }

  showFrame(session: ArcadeSession, canUndo: boolean, hasJustDropped: boolean): void {
    showTransport(session, canUndo);
    this.showMute(session);
    showBanner(session, hasJustDropped);
    update(byId('caveat'), { textContent: caveatOf(session.link) });
    this.inspect();
    const labels = labelsOf(session).join(' ');
    const hasNewSeats = session.seats !== this.shownSeats;
    if (hasNewSeats || labels !== this.shownLabels) showKeys(session);
    this.shownLabels = labels;
    this.shownSeats = session.seats;
    if (!hasNewSeats) return;
    showPads(session);
    showSeats(session, (seats) => session.seat(seats));
  }
}
