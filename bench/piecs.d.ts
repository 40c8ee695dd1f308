// Its package names only the CommonJS build in a way that Node finds.
declare module 'piecs/dist/index.mjs' {
  export * from 'piecs';
}
