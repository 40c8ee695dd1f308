import type { Game, Simulation } from 'tickproof';
import { configure, messageOf } from '../../core/internal.js';
import { gameInAddress, readAddress, type Seats, type Wish } from './address.js';
import { ArcadeSession } from './arcade-session.js';
import { byId } from './dom.js';
import { originOf, placedIn } from './error-text.js';
import { download, onFileGiven, readFile } from './files.js';
import { returnFocusAfterPointer } from './focus.js';
import { type Notice, showNotices } from './notices.js';
import { type Preparation, prepareFile, prepareKept, prepareWish, type Run } from './prepare.js';
import { RunHistory } from './run-history.js';
import { RunScreen } from './run-screen.js';
import { connectSetup, readTyped, showSetup, showTyped } from './setup-form.js';
import { inSlices } from './slices.js';
import { connectTransport } from './transport.js';

/**
 * Joins the page's controls to the current session. A run replaces the current one only once it is ready, and whatever
 * replaces a run can be undone.
 */
export class Arcade {
  private readonly screen: RunScreen;
  private readonly history = new RunHistory();
  private session: ArcadeSession | undefined;
  /** The game whose options the form holds. */
  private game: Game;
  /** Whether the run on the screen took the place of recorded ticks, and nothing has been played since. */
  private hasJustDropped = false;
  private dismissFailure = (): void => {};

  constructor(private readonly games: readonly Game[]) {
    this.game = gameInAddress(games) ?? games[0];
    showSetup({ game: this.game, options: {}, seed: 1 });
    this.screen = new RunScreen(games, (game) => {
      if (game !== this.session?.simulation.game) this.attempt('', () => this.replaceRun(prepareWish({ game })));
    });
    const undo = (): void => this.history.undo();
    connectTransport((command) => this.session && command(this.session), undo);
    byId('bring-back').onclick = undo;
    returnFocusAfterPointer();
    connectSetup((read, usesTyped) =>
      this.attempt('', () => this.replaceRun(prepareWish(this.seated(read(this.game))), usesTyped)),
    );
    onFileGiven((file) =>
      this.attempt(file.name, async () => this.replaceRun(prepareFile(await readFile(file), file.name, games))),
    );
    for (const kind of ['replay', 'save'] as const) {
      byId(`download-${kind}`).onclick = () => this.attempt('', () => this.session && download(this.session, kind));
    }
    window.addEventListener('blur', () => this.session?.wait());
    window.addEventListener('popstate', () => this.followAddress());
    window.addEventListener('pagehide', () => this.keepRun());
    // A phone may drop a hidden page with no further event.
    document.addEventListener('visibilitychange', () => document.hidden && this.keepRun());
  }

  get simulation(): Simulation | undefined {
    return this.session?.simulation;
  }

  /** Shows the run of the browser's entry: the one kept for it, or else as much of its address as is right. */
  async followAddress(): Promise<void> {
    const { run: kept, address, typed = {} } = this.history.recall();
    const isInAddress = address === location.href;
    // By message, so that a fault of the game, which every way in runs into, is shown once and not blamed on the address.
    const faults = new Map<string, Promise<Notice>>();
    const noteIn = (source: string) => (error: unknown) => void faults.set(messageOf(error), noticeOf(source, error));
    let wish: Wish | undefined;
    const wished = (): Wish => {
      wish ??= readAddress(this.games, noteIn('The address'));
      return wish;
    };
    let isCancelled = false;
    const ways: [source: string, prepare: () => Preparation | undefined][] = [
      ['The last run', () => (kept && (this.session || !isInAddress) ? prepareKept(kept, this.games) : undefined)],
      ['The address', () => (isCancelled ? undefined : prepareWish(wished()))],
      ['The address', () => (isCancelled ? prepareWish({ ...wished(), tick: undefined }) : undefined)],
      ['', () => prepareWish({ game: this.game })],
    ];
    for (const [source, prepare] of ways) {
      try {
        const preparation = prepare();
        const run = preparation && (await inSlices(preparation));
        if (run === 'superseded') return;
        isCancelled ||= run === 'cancelled';
        if (typeof run !== 'object') continue;
        // After Cancel, the long run keeps its entry. A wrong address stays as it was typed, to be corrected.
        this.begin(run, ({ query }) =>
          isCancelled ? this.history.push() : this.history.adopt(faults.size > 0 ? query : undefined),
        );
        showTyped(typed);
        break;
      } catch (error) {
        noteIn(source)(error);
      }
    }
    if (faults.size > 0) showNotices('run', await Promise.all(faults.values()));
  }

  /** The options may change how many play. Further seats go the way of the last. */
  private seated(wish: Wish): Wish {
    const seats = this.session?.seats ?? [];
    const seatOf = (_: unknown, player: number): Seats[number] => seats[Math.min(player, seats.length - 1)];
    return { ...wish, seats: Array.from({ length: configure(wish.game, wish.options).players }, seatOf) };
  }

  /** Shows why work failed, until the next attempt. `source` names where its input came from. */
  private async attempt(source: string, work: () => unknown): Promise<void> {
    this.dismissFailure();
    try {
      await work();
    } catch (error) {
      this.dismissFailure = showNotices('run', [await noticeOf(source, error)]);
    }
  }

  private async replaceRun(preparation: Preparation, usesTyped = false): Promise<void> {
    const run = await inSlices(preparation);
    if (typeof run !== 'object') return;
    const old = this.session?.timeline;
    this.begin(run, () => {
      if (usesTyped) this.history.keep({ typed: {} });
      this.history.push();
    });
    this.hasJustDropped = old !== undefined && old.lastTick > old.firstTick;
  }

  /** Puts a run on the screen. `enter` gives it its entry in the history, once the last run is kept. */
  private begin(run: Run, enter: (session: ArcadeSession) => void): void {
    const session = new ArcadeSession(run, this.screen.renderer, {
      onFrame: () => this.showFrame(session),
      onDrop: () => {
        this.keepRun();
        this.history.push();
        this.hasJustDropped = true;
      },
    });
    this.keepRun();
    this.session?.close();
    this.session = session;
    this.game = run.simulation.game;
    this.hasJustDropped = false;
    enter(session);
    this.screen.showRun(session, run.remarks);
    this.showFrame(session);
  }

  private keepRun(): void {
    const { session, history } = this;
    if (!session) return;
    const isInAddress = session.link.lastTick === undefined && history.says(session.query);
    history.keep({
      typed: readTyped(),
      ...(!session.isCutShort && { run: session.keep(), address: isInAddress ? location.href : undefined }),
    });
  }

  private showFrame(session: ArcadeSession): void {
    this.hasJustDropped &&= session.isWaiting;
    this.screen.showFrame(session, this.history.canUndo, this.hasJustDropped);
    if (!session.isCutShort) this.history.write(session.query);
  }
}

async function noticeOf(source: string, error: unknown): Promise<Notice> {
  return { tone: 'error', text: placedIn(source, error) + (await originOf(error)) };
}
