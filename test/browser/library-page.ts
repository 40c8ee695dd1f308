import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { ROOT } from '../support/cli.js';

const contents = `
export * from 'tickproof';
export * from 'tickproof/canvas';
export * from 'tickproof/games';
export { createTerminalRenderer } from 'tickproof/terminal';
export { embed } from './docs/examples/embed.js';
export { createSvgRenderer } from './docs/examples/svg-renderer.js';`;

let script: Promise<string> | undefined;

/** Fills a page with this HTML, and with the library and the docs' examples as the global `lib`. */
export async function withLibrary(page: Page, html: string) {
  script ??= build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    write: false,
    globalName: 'lib',
    define: { 'process.env': '{}' },
  }).then(({ outputFiles }) => outputFiles[0].text);
  await page.setContent(`<!doctype html><body style="margin: 0">${html}`);
  await page.addScriptTag({ content: await script });
  await page.evaluate(() => {
    window.settled = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    window.colorsIn = (canvas, x = 0, y = 0, width = canvas.width, height = canvas.height) => {
      const words = new Uint32Array(canvas.getContext('2d').getImageData(x, y, width, height).data.buffer);
      const hex = (word) => [0, 8, 16].map((shift) => ((word >> shift) & 255).toString(16).padStart(2, '0')).join('');
      return [...new Set(words)].map((word) => (word === 0 ? 'clear' : `#${hex(word)}`)).sort();
    };
  });
  return page;
}
