import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** The arcade as its user sees it. */
export async function openArcade(page: Page, url: string) {
  await page.goto(url);
  const text = async (selector: string) => (await page.locator(selector).textContent()) ?? '';
  const until = (selector: string) => expect.poll(() => text(selector), { timeout: 60_000, interval: 20 });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const tick = async () => Number(await text('#tick'));
  const frames = async (count = 3) => {
    for (let left = count; left > 0; left--) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  return {
    page,
    text,
    until,
    button,
    tick,
    frames,
    /** Waits until the game has run this many further ticks. */
    runs: async (ticks = 3) => {
      const goal = (await tick()) + ticks;
      await expect.poll(tick, { timeout: 60_000, interval: 20 }).toBeGreaterThanOrEqual(goal);
    },
    press: async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
      await frames(2);
    },
    seek: async (to: number) => {
      await page.getByLabel('Timeline').fill(String(to));
      await frames(2);
    },
    download: async (kind: 'replay' | 'save') => {
      const [file] = await Promise.all([page.waitForEvent('download'), button(`Download ${kind}`).click()]);
      return readFileSync(await file.path(), 'utf8');
    },
    open: (name: string, content: string | Buffer) =>
      page.locator('#file').setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) }),
  };
}
