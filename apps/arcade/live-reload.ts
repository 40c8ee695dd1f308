import { showNotices } from './notices.js';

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
  };
  document.addEventListener('visibilitychange', listenWhileVisible);
  listenWhileVisible();
}
