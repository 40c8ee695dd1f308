import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import type { Loader, Plugin } from 'esbuild';

const TYPES: Readonly<Record<string, string>> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  avif: 'image/avif',
  svg: 'image/svg+xml',
  wav: 'audio/wav',
  mp3: 'audio/mpeg',
  ogg: 'audio/ogg',
  opus: 'audio/ogg',
  m4a: 'audio/mp4',
  flac: 'audio/flac',
};
const ENDING = `\\.(?:${Object.keys(TYPES).join('|')})`;
/** How Node and the common bundlers all name a file that lies beside a module. */
const REFERENCE = new RegExp(
  `new\\s+URL\\(\\s*(['"\`])(?!\\w+:)([^'"\`$\\n]+${ENDING})\\1\\s*,\\s*import\\.meta\\.url\\s*,?\\s*\\)`,
  'gi',
);

/**
 * Puts each image and sound that a game names into the script, as a data URL. A page that is opened from the disk could
 * not fetch them, and so the server still serves nothing from the disk.
 */
export const embedAssets: Plugin = {
  name: 'assets',
  setup: (bundler) => {
    bundler.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      // As a `require`, a file is watched, a missing one is an error with its place, and one in a comment is ignored.
      const contents = source.replace(REFERENCE, (whole, mark: string, name: string) => {
        const lineEnds = whole.replace(/[^\n]/g, '');
        return `new URL(require(${mark}./${decodePercents(name).replace(/^\.\//, '')}${mark})${lineEnds})`;
      });
      return contents === source ? undefined : { contents, loader: extname(path).replace(/^\.[cm]?/, '') as Loader };
    });
    bundler.onLoad({ filter: new RegExp(`${ENDING}$`, 'i'), namespace: 'file' }, ({ path }) => {
      const url = `data:${TYPES[extname(path).slice(1).toLowerCase()]};base64,${readFileSync(path, 'base64')}`;
      return { contents: JSON.stringify(url), loader: 'json', watchFiles: [path] };
    });
  },
};
