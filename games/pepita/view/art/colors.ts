export const INK = '#23202e';
export const PAPER = '#fffaf0';
export const GOLD = '#ffd96b';
