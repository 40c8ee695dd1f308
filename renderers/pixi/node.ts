// The entry under Node, whose own error would not say what to do about a missing peer.
const entry = await import('./index.js').catch((cause) => {
  if (!String(cause?.message).includes("Cannot find package 'pixi.js'")) throw cause;
  throw new Error('tickproof/pixi needs pixi.js; install it with: npm install pixi.js', { cause });
});

export const { createPixiRenderer } = entry;
