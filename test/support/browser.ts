import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

function isProgram(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

const { TICKPROOF_CHROMIUM: setting, TICKPROOF_REQUIRE_BROWSER: required, PATH = '' } = process.env;
const candidates = setting
  ? [setting]
  : NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
const executablePath = candidates.find(isProgram);
const absence = setting
  ? `TICKPROOF_CHROMIUM is ${setting}, which is not a program`
  : 'Chromium is not on PATH; install it, or set TICKPROOF_CHROMIUM to its path';

/**
 * A suite that needs Chromium. `newPage` opens a page that lasts for one test, and an uncaught error in it fails that
 * test. Without Chromium the suite is skipped and says why, or fails if TICKPROOF_REQUIRE_BROWSER is 1.
 */
export function describeInBrowser(name: string, suite: (newPage: ReturnType<typeof pagesOf>) => void) {
  const isSkipped = executablePath === undefined && required !== '1';
  if (isSkipped) process.stderr.write(`Skipped the browser tests of "${name}": ${absence}.\n`);
  describe.skipIf(isSkipped)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      if (executablePath === undefined) throw new Error(absence);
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
