import { type Command, Option } from 'commander';
import { readText } from '../files.js';
import { wholeNumber } from '../flags.js';
import { isGameFile, loadGame } from '../load-game.js';
import { print, warn } from '../output.js';

interface ServeFlags {
  readonly port?: number;
  readonly out?: string;
}

const EXAMPLES = `
Examples:
  tickproof serve
  tickproof serve ./my-game.ts --port 8080
  tickproof serve ./my-game.ts --out public/my-game`;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('play, watch and rewind games in a browser')
    .argument('[game]', 'a built-in name, or a .ts or .js file, which is rebuilt when it changes')
    .option('--port <port>', 'the port; 0 takes any (default: the first free one from 7357)', wholeNumber(0, 65_535))
    .addOption(new Option('--out <folder>', 'write the arcade as static files instead of serving it').conflicts('port'))
    .addHelpText('after', EXAMPLES)
    .action((game: string | undefined, { port, out }: ServeFlags) =>
      out === undefined ? serve(game, port) : publish(game, out),
    );
}

async function serve(game: string | undefined, port: number | undefined): Promise<void> {
  const isFile = game !== undefined && isGameFile(game);
  // A file that is not there is bad usage. One that does not build is shown in the page, until it does.
  if (isFile) readText(game);
  else if (game !== undefined) await loadGame(game);
  const { builtInSite, watchSite } = await import('../serve/site.js');
  const { startServer } = await import('../serve/server.js');
  const server = await startServer(isFile ? undefined : builtInSite(), port);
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
