import { byId, element } from './dom.js';

export interface Notice {
  readonly tone: 'good' | 'warning' | 'error';
  readonly text: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

/** Replaces the notices about one topic: the current run, or the build of the game's file. Returns their removal. */
export function showNotices(topic: 'run' | 'build', notices: readonly Notice[]): () => void {
  const holder = byId(`${topic}-notices`);
  const shown = notices.map(noticeElement);
  holder.replaceChildren(...shown);
  return () => {
    for (const notice of shown) notice.remove();
  };
}

function noticeElement({ tone, text, action }: Notice): HTMLElement {
  const notice = element('div', { className: `notice ${tone}`, role: tone === 'good' ? 'status' : 'alert' });
  notice.append(element('p', {}, text));
  if (action) notice.append(element('button', { onclick: action.run }, action.label));
  notice.append(element('button', { className: 'quiet', ariaLabel: 'Dismiss', onclick: () => notice.remove() }, '×'));
  return notice;
}
