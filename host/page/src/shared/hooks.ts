// The means of hooking into the page's built-ins and events.

import { reportFailure, shield } from './errors.ts';
import { nativeAddListener, realm } from './realm.ts';

type ArgsOf<Method> = Method extends (...args: infer Args) => unknown ? Args : never;
type ResultOf<Method> = Method extends (...args: never[]) => infer Result ? Result : never;

/** What runs in a method's place. `proceed` calls the method itself, on the same object. */
type Replacement<Owner, Method> = (
  proceed: (...args: unknown[]) => ResultOf<Method>,
  self: Owner,
  args: ArgsOf<Method>,
) => unknown;

/**
 * Replaces a method, where it exists. A proxy keeps its name, length and native look.
 *
 * What `replacement` throws reaches the app, as the method's own errors must. So it should do its
 * bookkeeping through `runHook`.
 */
export function wrap<Owner extends object, Name extends keyof Owner & string>(
  owner: Owner | undefined,
  name: Name,
  replacement: Replacement<Owner, Owner[Name]>,
): void {
  intercept(owner, name, (method, self, args) =>
    replacement((...given) => Reflect.apply(method, self, given), self, args),
  );
}

/** Runs `notice` after each call of the named methods. */
export function after<Owner extends object, Name extends keyof Owner & string>(
  owner: Owner | undefined,
  names: Name[],
  notice: (self: Owner, args: ArgsOf<Owner[Name]>, result: ResultOf<Owner[Name]>) => void,
): void {
  for (const name of names) {
    intercept(owner, name, (method, self, args) => {
      const result = Reflect.apply(method, self, args);
      try {
        notice(self, args, result);
      } catch (error) {
        reportFailure(name, error);
      }
      return result;
    });
  }
}

/** Runs `notice` after each read of a property. */
export function afterGet<Owner extends object, Name extends keyof Owner & string>(
  owner: Owner,
  name: Name,
  notice: (self: Owner, value: Owner[Name]) => void,
): void {
  const shielded = shield(name, notice);
  wrapGetter(owner, name, (read, self) => {
    const value = read();
    shielded(self, value);
    return value;
  });
}

/** Runs `notice` after each assignment to a property. */
export function afterSet<Owner extends object>(
  owner: Owner,
  name: keyof Owner & string,
  notice: () => void,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor) return;
  after(descriptor, ['set'], shield(name, notice));
  Object.defineProperty(owner, name, descriptor);
}

/** Replaces a property's getter, where it exists. */
export function wrapGetter<Owner extends object, Name extends keyof Owner & string>(
  owner: Owner,
  name: Name,
  replacement: (read: () => Owner[Name], self: Owner) => Owner[Name],
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  if (!descriptor) return;
  wrap(descriptor, 'get', (read, self) => replacement(read, self as Owner));
  Object.defineProperty(owner, name, descriptor);
}

/** Listens on any target, out of sight of the hook on `addEventListener`. */
export function listen<Heard extends Event>(
  target: EventTarget,
  types: string[],
  listener: (event: Heard) => void,
  options?: AddEventListenerOptions,
): void {
  for (const type of types) {
    nativeAddListener.call(target, type, shield(type, listener) as EventListener, options);
  }
}

/** Listens on the window ahead of every listener of the app's. */
export function listenFirst<Type extends keyof WindowEventMap>(
  types: Type[],
  listener: (event: WindowEventMap[Type]) => void,
): void {
  listen(realm, types, listener, { capture: true });
}

function intercept<Owner extends object, Name extends keyof Owner>(
  owner: Owner | undefined,
  name: Name,
  apply: (
    method: (...args: unknown[]) => ResultOf<Owner[Name]>,
    self: Owner,
    args: ArgsOf<Owner[Name]>,
  ) => unknown,
): void {
  const method = owner?.[name];
  if (!owner || typeof method !== 'function') return;
  owner[name] = new Proxy(method, { apply } as ProxyHandler<typeof method>);
}
