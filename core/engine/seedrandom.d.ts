declare module 'seedrandom/lib/tychei.js' {
  interface Words {
    a: number;
    b: number;
    c: number;
    d: number;
  }
  export default function tychei(seed: string, options: { state: true | Words }): { int32(): number; state(): Words };
}
