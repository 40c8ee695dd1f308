import { type Command, InvalidArgumentError, Option } from 'commander';
import { readText } from '../files.js';
import { wholeNumber } from '../flags.js';
import { isGameFile, loadGame } from '../load-game.js';
import { print, warn } from '../output.js';
import type { ServerSettings } from '../serve/server.js';

interface ServeFlags extends ServerSettings {
  readonly out?: string;
}

const EXAMPLES = `
Examples:
  tickproof serve
  tickproof serve ./my-game.ts --port 8080
  tickproof serve poobert --online --host 0.0.0.0
  tickproof serve ./my-game.ts --out public/my-game`;

/** Node takes an empty host for all addresses, which an unset variable in a script must not ask for. */
function hostName(text: string): string {
  if (/^[\w.:%-]+$/.test(text)) return text;
  throw new InvalidArgumentError('Use an address or a name, such as 0.0.0.0.');
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('play, watch and rewind games in a browser')
    .argument('[game]', 'a built-in name, or a .ts or .js file, which is rebuilt when it changes')
    .option('--port <port>', 'the port; 0 takes any (default: the first free one from 7357)', wholeNumber(0, 65_535))
    .option(
      '--host <address>',
      'listen on this address, so that other machines can connect (default: loopback)',
      hostName,
    )
    .option('--online', 'add Invite, for matches between browsers')
    .addOption(
      new Option('--out <folder>', 'write the arcade as static files instead of serving it').conflicts([
        'port',
        'host',
        'online',
      ]),
    )
    .addHelpText('after', EXAMPLES)
    .action((game: string | undefined, { out, ...settings }: ServeFlags) =>
      out === undefined ? serve(game, settings) : publish(game, out),
    );
}

async function serve(game: string | undefined, settings: ServerSettings): Promise<void> {
  const isFile = game !== undefined && isGameFile(game);
  // A file that is not there is bad usage. One that does not build is shown in the page, until it does.
  if (isFile) readText(game);
  else if (game !== undefined) await loadGame(game);
  const { builtInSite, watchSite } = await import('../serve/site.js');
  const { startServer } = await import('../serve/server.js');
  const server = await startServer(isFile ? undefined : builtInSite(), settings);
  if (isFile) {
    await watchSite(game, (build) => {
      server.publish(build);
      warn(build.error ?? `Built ${game}`);
    });
  }
  print(game === undefined || isFile ? server.url : `${server.url}?game=${game}`);
  warn('Open that address in a browser. Ctrl-C stops the arcade.');
}

async function publish(game: string | undefined, folder: string): Promise<void> {
  if (game !== undefined) await loadGame(game);
  const { buildSite, builtInSite } = await import('../serve/site.js');
  const { writeSite } = await import('../serve/write-site.js');
  const kept = writeSite(game === undefined ? builtInSite() : await buildSite(game), folder);
  for (const path of kept) warn(`Kept your own ${path}; delete it to get tickproof's.`);
  warn(`Wrote the arcade to ${folder}. Copy that folder to any web host, or open its index.html.`);
}
