import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeWith } from './program.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

const CHROMIUM = { title: 'Chromium', variable: 'TICKPROOF_CHROMIUM', names: NAMES };

/**
 * A suite that needs Chromium. `newPage` opens a page that lasts for one test, and an uncaught error in it fails that
 * test. Without Chromium the suite is skipped and says why, or fails if TICKPROOF_REQUIRE_BROWSER is 1.
 */
export function describeInBrowser(name: string, suite: (newPage: ReturnType<typeof pagesOf>) => void) {
  describeWith(CHROMIUM, process.env.TICKPROOF_REQUIRE_BROWSER === '1', name, (executablePath) => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: FLAGS });
    });
    afterAll(() => browser?.close());
    suite(pagesOf(() => browser));
  });
}

function pagesOf(browser: () => Browser) {
  return async (options: BrowserContextOptions = {}) => {
    const page = await browser().newPage(options);
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    page.setDefaultTimeout(60_000);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    return page;
  };
}
