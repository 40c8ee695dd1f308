import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { print, table } from '../apps/cli/output.js';
import { median } from './race.js';
import type { Measures } from './renderers-page.js';

const SPRITES = 5000;

function findChromium(): string | undefined {
  const { TICKPROOF_CHROMIUM, PATH = '' } = process.env;
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return TICKPROOF_CHROMIUM ?? paths.find(existsSync);
}

/** Draws the same moving sprites with the canvas and with PixiJS, frame by frame in turn. Run it from the package's root. */
export async function benchRenderers(isQuick = false): Promise<object> {
  const executablePath = findChromium();
  if (executablePath === undefined) {
    print('', 'Renderers: skipped, since Chromium is not on PATH or in TICKPROOF_CHROMIUM.');
    return {};
  }
  const { outputFiles } = await build({
    entryPoints: ['bench/renderers-page.ts'],
    bundle: true,
    write: false,
    globalName: 'bench',
    tsconfigRaw: {},
  });
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1000, height: 1200 } });
    await page.addScriptTag({ content: outputFiles[0].text });
    const { device, objects, ...timings } = await page.evaluate<Measures>(
      `bench.measure(${SPRITES}, ${isQuick ? 10 : 120})`,
    );
    const medians = Object.entries(timings).map(([name, { script, whole }]) => ({
      name,
      scriptMs: median(script),
      wholeMs: median(whole),
    }));
    const rows = medians.map(({ name, scriptMs, wholeMs }) => [name, scriptMs.toFixed(1), wholeMs.toFixed(1)]);
    print(
      '',
      `Renderers: median ms for a frame of ${SPRITES} moving sprites, on ${device}`,
      ...table([['', 'script', 'until drawn'], ...rows], [1, 2]).map((line) => `  ${line}`),
      `  PixiJS made ${objects.made} display objects for ${objects.ids} ids; ${objects.alive} were left, and ${objects.aliveAfterClose} after close.`,
    );
    return { device, medians, objects };
  } finally {
    await browser.close();
  }
}
