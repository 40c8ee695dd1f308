import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, describe } from 'vitest';

function isProgram(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** A program that the tests drive: its name in messages, the variable that can give its path, and its names on PATH. */
interface Program {
  title: string;
  variable: string;
  names: string[];
}

/** A suite that needs a program. Without it the suite is skipped and says why, or fails if `isRequired`. */
export function describeWith(
  { title, variable, names }: Program,
  isRequired: boolean,
  name: string,
  suite: (path: string) => void,
) {
  const { [variable]: setting, PATH = '' } = process.env;
  const folders = PATH.split(delimiter);
  const path = (setting ? [setting] : names.flatMap((file) => folders.map((folder) => join(folder, file)))).find(
    isProgram,
  );
  const absence = setting
    ? `${variable} is ${setting}, which is not a program`
    : `${title} is not on PATH; install it, or set ${variable} to its path`;
  const isSkipped = path === undefined && !isRequired;
  if (isSkipped) process.stderr.write(`Skipped the tests of "${name}": ${absence}.\n`);
  describe.skipIf(isSkipped)(name, () => {
    beforeAll(() => {
      if (path === undefined) throw new Error(absence);
    });
    suite(path);
  });
}
