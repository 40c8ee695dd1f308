import { SourceMap, type SourceMapping } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';

/** Of a stack's positions in a script with an inline source map, each `line:column`, the first in the user's code. */
export function originIn(script: string, positions: readonly string[]): string | undefined {
  const start = script.lastIndexOf(INLINE_MAP);
  if (start < 0) return undefined;
  const map = new SourceMap(JSON.parse(Buffer.from(script.slice(start + INLINE_MAP.length), 'base64').toString()));
  const ownFolder = fileURLToPath(new URL('.', import.meta.url));
  for (const position of positions) {
    const [line, column] = position.split(':').map(Number);
    const { originalSource, originalLine = 0 }: Partial<SourceMapping> = map.findEntry(line - 1, column - 1);
    if (!originalSource || resolve(originalSource).startsWith(ownFolder) || /node_modules/.test(originalSource))
      continue;
    return `${originalSource}:${originalLine + 1}`;
  }
  return undefined;
}
