import MagicString from 'magic-string';
import { expect, it } from 'vitest';
import { instrument } from '../../apps/transform/instrument.js';
import { Probes } from '../../core/testing/traps/probes.js';
import { isExactPower } from '../../core/testing/traps/trapped-calls.js';

function instrumented(body: string, listeners = {}) {
  const source = `var run = async () => { ${body} }`;
  const { code } = instrument(source, new MagicString(source).generateMap({ hires: true }).toString(), 'file:///a.js');
  const probes = new Probes({ now: () => 0, heapBytes: () => 0 });
  probes.listen(listeners);
  probes.reading = probes.conditions;
  return new Function('__tickproof', `${code}; return run()`)(probes);
}

it.each([
  'const a = [1, 2, 3]; let i = 0; a[i++] += a[i++]++ + --a[i]; return [a, i];',
  'const log = []; const f = (x) => (log.push(x), [[0]]); f(1)[f(2).length - 1][0] = f(3)[0][0] = 4; return log;',
  'const a = { b: { c: 2 } }; a.b.c **= 3; let d = 2; d **= a.b.c ** 0.5 ** 1; return [a, d, (-2) ** 2, 2n ** 70n];',
  'const a = { n: 1n }; a.n++; if (a.n) a.n--; else a.n = 0n; do a.n += 2n; while (a.n < 5n); return a;',
  'let n = 0; outer: inner: for (const i of [1, 2]) for (;;) { n += i; continue outer; } return n;',
  'const a = { x: 0, y: 1 }; a.x ||= 5; a.y ??= 6; a.z = a.x = 7\n;(a).y++\n return a;',
  'let node = { next: 1 }; const first = node; node.next = node = null; return first;',
  'class A { #p = 1; q = (this.r = 2); go() { this.#p **= 2; this.q++; return[this.#p, this.q]; } } return new A().go();',
  'let sum = 0; for await (const x of[1, await 2]) sum += await(x); return sum;',
  'const log = []; const f = (x) => (log.push(x), x); f(1) < f(f(2) > f(3)) === f(4) >= f(5) && f(6); return log;',
  'const log = [], a = 1\na < 2 && log.push(1)\n!a || log.push(2)\nif (a) if (!a) log.push(3)\nelse log.push(4)\nreturn log',
  'const f = (n) => n < 2 ? n : f(n - 1) + (f(n - 2) > 1 || (0, n === 3)); return [f(7), ((n) => ({ n }))(1)];',
  'const out = []; for (const n of [1, 2, 3, 4]) switch (0, n) { case 1: case n > 2 && 3: out.push(n); default: out.push(0); break; case 4: const m = n; out.push(m) } return out;',
  'const a = { b: "xy", c: null }; return [a.b.endsWith("y"), a.c?.includes(1), [3].includes(3), a.b.startsWith(...["x"]), a.c ?? 0 < 1];',
  'const overlaps = (a, b, c) => a + b + c; const findAt = () => 0; return [overlaps(1, 2, 3), overlaps(0, 0, 0), findAt(null, 1, 2, 3)];',
  'function* g(x = 1 < 2) { const big = (yield 1) > (yield 2); if (big) yield x; } const i = g(); return [i.next(), i.next(5), i.next(3)];',
  'class A { p = 1 < 2 ? 3 : 4; static { A.q = 2 > 1 && 5; } } const f = null || function () {}; try { f.x.y; } catch { f.z = 1; } return [new A().p, A.q, f.name, f.z];',
  'let n = 0; const o = { valueOf: () => ++n }; return [o < 5, o == 2, 1n < 2, "a" < "b", NaN === NaN, Symbol.iterator === 1, n];',
  'const a = null, b = [], n = 1n; return [a && a.x > 1 && a.y.z[0] < 2, b[0] && Math.abs(b[0].x - 1) < 2 && -b[0].y === 3, !a || a.x > 1 || a.y < 1, typeof n === "number" && n + 1 > 2 && n < 5, typeof nowhere === "number" && nowhere > 1 && nowhere < 5];',
  'const f = (a, n) => { if (n > 0) { const { x } = a, y = a.y.z; let w = y; if (x > 1) if (y > 1) if (w > 1) return 1; else return 2; } return 3; }; return [f(null, 0), f({ x: 2, y: { z: 2 } }, 1)];',
  'const x = 5, out = []; if (x < 9) { const y = x2(); if (y > 1) out.push(y); } if (x > 9) { if (g.length < 1) out.push(0); function g() {} } function x2() { return out.push(1) + 1; } return out;',
  'const n = 1; if (n < 0) return 0; if (typeof nowhere === "undefined" && n > 0) { if (n > 3) return 1; } else if (nowhere > 1) return 2; const m = n + 1; if (m > 5) return 3; { const m = 0; if (m < 1) return 4; }',
  'const f = (n) => { const big = n > 3 && n < 9; if (!big) return 0; if (!(n > 5)) return 1; const twice = 2 * n, odd = twice % 4 > 0; if (odd) return 2; return 3; }; return [2, 4, 7, 8].map(f);',
])('the transform does not change what this does: %s', async (body) => {
  expect(await instrumented(body)).toEqual(await new Function(`return (async () => { ${body} })()`)());
});

it('the probes see each value that a column does not hold, and no other', async () => {
  const seen = [];
  const body = `const [u, i, f] = [new Uint8Array(1), new Int32Array(1), new Float64Array(1)];
    u[0]--; u[0] += 1; (() => u[0]--)(); u[0] = 255.5; u[0] = 300 & 255; i[0] = 2 ** 31; i[0] = 999; f[0] = 0 / 0; f[0] = f[1];`;
  await instrumented(body, { onOddWrite: (site, _, __, value) => seen.push([site.at(-1), value]) });
  expect(seen).toEqual([-1, 256, -1, 2 ** 31, Number.NaN, undefined].map((value) => ['2', value]));
});

it('a power is exact only if it squares or needs no rounding', () => {
  const verdicts = (pairs) => pairs.map(([base, exponent]) => isExactPower(base, exponent, base ** exponent));
  expect(
    verdicts([
      [2, 8],
      [2, -3],
      [1.5, 3],
      [10, 22],
      [1.1, 2],
      [9, 0.5],
      [-3, 3],
      [0.3, 0],
    ]),
  ).not.toContain(false);
  expect(
    verdicts([
      [1.1, 3],
      [10, 23],
      [10, -1],
      [2, 0.5],
      [7, 1.5],
      [3, 40],
    ]),
  ).not.toContain(true);
});
