/** Gives an object a member that cannot change. Adding many by assignment would drop V8 into its slow dictionary mode. */
export function fix(object: object, name: string, value: unknown): void {
  Object.defineProperty(object, name, { value, enumerable: true });
}

/** An object for `fixAsConstant`, with a hidden class of its own. */
export const createUnique = (): object => Object.create({});

/**
 * The same as `fix` to any program, but V8 can build the value into the code that reads it, as it can a module's
 * constant. That makes a loop over columns about twice as fast. It needs a hidden class for that one object, and code
 * that meets many such classes slows down instead, so only the first world of a schema is made this way.
 */
export function fixAsConstant(object: object, name: string, given: unknown): void {
  const value = given;
  Object.defineProperty(object, name, { get: () => value, enumerable: true });
}
