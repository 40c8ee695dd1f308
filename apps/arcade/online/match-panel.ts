import { formatReplay } from 'tickproof';
import { type SeatStatus, SPECTATOR_SEAT, type Welcome } from '../../relay-protocol.js';
import { queryOf } from '../address.js';
import { element, update } from '../dom.js';
import { downloadText } from '../files.js';
import { linkTo } from './invite.js';
import type { OnlineSession } from './online-session.js';

const PRESENCES: Readonly<Record<SeatStatus['presence'], string>> = {
  invited: 'invited',
  connected: 'connected',
  hidden: 'tab hidden',
  disconnected: 'disconnected',
};

const section = (title: string, ...children: HTMLElement[]): HTMLElement =>
  element('section', { className: 'online', ariaLabel: title }, element('h2', {}, title), ...children);

const button = (label: string, onclick: () => void, ariaLabel = label): HTMLButtonElement =>
  element('button', { type: 'button', ariaLabel, onclick }, label);

function invitationRow({ seat, token }: Welcome['invitations'][number]): HTMLElement {
  const [label, whom] =
    seat === SPECTATOR_SEAT ? ['To watch', 'spectators'] : [`Player ${seat + 1}`, `player ${seat + 1}`];
  const link = element('input', { readOnly: true, value: linkTo(token), ariaLabel: `Link for ${whom}` });
  link.onfocus = () => link.select();
  const copy = (): void => {
    link.select();
    // `navigator.clipboard` is missing over plain HTTP, which is how a local network is served.
    if (document.execCommand('copy')) copier.textContent = 'Copied';
  };
  const copier = button('Copy', copy, `Copy the link for ${whom}`);
  return element('div', { className: 'row invitation' }, element('span', {}, label), link, copier);
}

/** Who is there, the links for the others, and the match's files. Returns the sections and the way to refresh them. */
export function createMatchPanel(session: OnlineSession, welcome: Welcome): { sections: HTMLElement[]; show(): void } {
  const { simulation, match, connection } = session;
  const players = Array.from({ length: simulation.players }, (_, player) => player);
  const lamps = players.map(() => element('span'));
  const rows = players.map((player) =>
    element('li', {}, `Player ${player + 1}${player === session.seat ? ' (you)' : ''} `, lamps[player]),
  );
  const audience = element('small');

  const links = welcome.invitations.map(invitationRow);
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  const reach =
    'These links open only on this machine. For others, serve with --host and open the address that it prints.';
  const invitations = section('Invite', ...links, element('small', { hidden: !isLocal }, reach));

  const saveReplay = (): void =>
    downloadText(formatReplay(match.replay()), simulation, `${match.confirmedTick}.replay`);
  const replay = button('↓ Replay', saveReplay, 'Download replay');
  const states = players.map((player) => {
    const ending = (): string => `${match.desync?.tick}-player-${player + 1}.save`;
    const save = (): void => downloadText(match.desyncStates()[player] ?? '', simulation, ending());
    return button(`↓ Player ${player + 1}'s state`, save, `Download the state of player ${player + 1}`);
  });
  const advice = element('small', {}, 'Give two states to tickproof diff, to list all that differs.');
  const leave = button('Leave', () => location.assign(`?${queryOf(simulation, [])}`));
  const files = section('Match', element('div', { className: 'row' }, replay, leave), ...states, advice);

  const show = (): void => {
    const { status } = connection;
    for (const [player, lamp] of lamps.entries()) {
      const { presence, pingMs } = status?.seats[player] ?? {};
      const ping = presence === 'connected' && pingMs !== undefined ? `, ping ${pingMs} ms` : '';
      update(lamp, { className: presence ?? '', textContent: presence ? PRESENCES[presence] + ping : '' });
    }
    update(audience, { hidden: !status?.spectators, textContent: `${status?.spectators} watching` });
    for (const [index, { seat }] of welcome.invitations.entries()) {
      update(links[index], { hidden: session.hasStarted && seat !== SPECTATOR_SEAT });
    }
    update(invitations, { hidden: connection.ending !== undefined });
    const texts = match.desyncStates();
    for (const [player, state] of states.entries()) update(state, { hidden: texts[player] === undefined });
    update(advice, { hidden: texts.filter(Boolean).length < 2 });
  };
  return {
    sections: [section('Who plays', element('ul', { id: 'presence' }, ...rows), audience), invitations, files],
    show,
  };
}
