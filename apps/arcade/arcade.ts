import { type Game, InputError } from 'tickproof';
import { createCanvasRenderer } from 'tickproof/canvas';
import { configure, messageOf } from '../../core/internal.js';
import { gameInAddress, readAddress, type Seats, type Wish, writeAddress } from './address.js';
import { ArcadeSession } from './arcade-session.js';
import { showBanner } from './banner.js';
import { byId, element } from './dom.js';
import { download, onFileGiven, readFile } from './files.js';
import { focusScreen, returnFocusAfterPointer } from './focus.js';
import { createInspector } from './inspector.js';
import { showKeys } from './key-pad.js';
import { type Notice, showNotices } from './notices.js';
import { type Preparation, prepareFile, prepareWish, type Run } from './prepare.js';
import { readSetup, showSeats, showSetup } from './setup-form.js';
import { inSlices } from './slices.js';
import { steadyHud } from './steady-hud.js';
import { connectTransport, showTransport } from './transport.js';

const RANDOM_SEEDS = 100_000;

/** Joins the page's controls to the current session. A run replaces the current one only once it is ready. */
export class Arcade {
  private readonly screen = createCanvasRenderer(byId('screen'), { hud: byId('hud') });
  private readonly resetHud = steadyHud();
  private session: ArcadeSession | undefined;
  /** The game whose options the form holds. */
  private game: Game;
  private shownSeats: Seats | undefined;

  constructor(private readonly games: readonly Game[]) {
    this.game = gameInAddress(games) ?? games[0];
    showSetup({ game: this.game, options: {}, seed: 1 });
    const tab = (game: Game): HTMLElement =>
      element('button', { onclick: () => this.attempt('', () => this.play({ game })) }, game.name);
    byId('games').append(...games.map(tab));
    connectTransport((command) => this.session && command(this.session));
    returnFocusAfterPointer();
    this.connectForm();
    onFileGiven((file) => this.attempt(file.name, () => this.open(file)));
    for (const kind of ['replay', 'save'] as const) {
      byId(`download-${kind}`).onclick = () => this.attempt('', () => this.session && download(this.session, kind));
    }
    window.addEventListener('blur', () => this.session?.wait());
    window.addEventListener('hashchange', () => this.followAddress());
  }

  /** Starts the run in the address. If there is none to be had, the game starts with its defaults. */
  async followAddress(): Promise<void> {
    const { href } = location;
    const failure = await this.attempt('The address', () => this.play(readAddress(this.games)));
    if (this.session) return;
    const fallbackFailure = await this.attempt('', () => this.play({ game: this.game }));
    if (!failure) return;
    if (!fallbackFailure) showNotices('run', [failure]);
    // It stays as it was typed, to be corrected.
    history.replaceState(null, '', href);
  }

  private connectForm(): void {
    const form = byId<HTMLFormElement>('setup');
    form.onsubmit = (event) => {
      event.preventDefault();
      this.attempt('', () => {
        const wish = readSetup(this.game);
        // The options may change how many play. Further seats go the way of the last.
        const seats = this.session?.seats ?? [];
        const { players } = configure(wish.game, wish.options);
        const seatOf = (_: unknown, player: number): Seats[number] => seats[Math.min(player, seats.length - 1)];
        return this.play({ ...wish, seats: Array.from({ length: players }, seatOf) });
      });
    };
    byId('shuffle').onclick = () => {
      byId<HTMLInputElement>('seed').value = String(1 + Math.floor(Math.random() * RANDOM_SEEDS));
      form.requestSubmit();
    };
    byId('defaults').onclick = () => {
      showSetup({ game: this.game, options: {}, seed: 1 });
      form.requestSubmit();
    };
  }

  /** Shows why work failed, and returns that notice. `source` names where its input came from. */
  private async attempt(source: string, work: () => unknown): Promise<Notice | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      const notice: Notice = { tone: 'error', text: placedIn(source, error) };
      showNotices('run', [notice]);
      return notice;
    }
  }

  private play(wish: Wish): Promise<void> {
    return this.begin(prepareWish(wish));
  }

  private async open(file: File): Promise<void> {
    await this.begin(prepareFile(await readFile(file), file.name, this.games));
  }

  private async begin(preparation: Preparation): Promise<void> {
    const run = await inSlices(preparation);
    if (!run) return;
    const inspect = createInspector(run.simulation);
    const session = new ArcadeSession(run, this.screen, () => {
      this.showFrame(session);
      inspect();
    });
    this.session?.close();
    this.session = session;
    this.game = run.simulation.game;
    this.showRun(run, session);
    this.showFrame(session);
  }

  private showRun({ simulation, remarks = [] }: Run, session: ArcadeSession): void {
    const { game } = simulation;
    document.title = `${game.name} · tickproof arcade`;
    byId('screen').ariaLabel = `The screen of ${game.name}`;
    for (const [index, tab] of [...byId('games').children].entries()) {
      tab.ariaCurrent = String(this.games[index] === game);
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
    this.resetHud();
    focusScreen();
    window.scrollTo(0, 0);
  }

  private showFrame(session: ArcadeSession): void {
    showTransport(session);
    showBanner(session);
    if (session.seats === this.shownSeats) return;
    this.shownSeats = session.seats;
    showKeys(session);
    showSeats(session, (seats) => session.seat(seats));
    writeAddress(session.simulation, session.seats);
  }
}

/** An error's message, placed in a file or in the address. Core, knowing no names, places it in "replay" or "save". */
function placedIn(source: string, error: unknown): string {
  if (source === '') return messageOf(error);
  const isOfWholeFile = error instanceof InputError && [source, 'replay', 'save'].includes(error.place.source ?? '');
  return isOfWholeFile
    ? new InputError(error.reason, { ...error.place, source }).message
    : `${source}: ${messageOf(error)}`;
}
