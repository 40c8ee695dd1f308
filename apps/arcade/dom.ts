/** An element that index.html has. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** Makes an element. Children that are strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Writes only the properties that differ, so that a frame in which nothing changed costs no layout. */
export function update<Target extends HTMLElement>(target: Target, properties: Partial<Target>): void {
  for (const name in properties) {
    if (target[name] !== properties[name]) target[name] = properties[name] as Target[typeof name];
  }
}

/** A name from code as words: `upLeft` is "up left". */
export function inWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace('=', ' ')
    .toLowerCase();
}
