import { showNotices } from './notices.js';

const RETRY_MS = 1000;

export const isServedLive = (): boolean => document.documentElement.dataset.build !== undefined;

/** Under `tickproof serve FILE`, reloads the page after each new build, and shows why a build failed. */
export function followBuilds(): void {
  const ownBuild = document.documentElement.dataset.build;
  if (ownBuild === undefined) return;
  let builds: EventSource | undefined;

  const onBuild = ({ data }: MessageEvent<string>): void => {
    const { id, error }: { id: string; error?: string } = JSON.parse(data);
    if (id !== ownBuild) location.reload();
    else showNotices('build', error === undefined ? [] : [{ tone: 'error', text: `The build failed: ${error}` }]);
  };
  // Browsers allow six connections to a server, and hidden tabs would use them up.
  const listenWhileVisible = (): void => {
    builds?.close();
    builds = document.hidden ? undefined : new EventSource('builds');
    builds?.addEventListener('message', onBuild);
    // A browser gives up for good on an error status, such as a port forwarder sends while the server is down.
    builds?.addEventListener('error', () => {
      if (builds?.readyState === EventSource.CLOSED) setTimeout(listenWhileVisible, RETRY_MS);
    });
  };
  document.addEventListener('visibilitychange', listenWhileVisible);
  listenWhileVisible();
}
