/**
 * The script's last act is to define `globalThis.__scoutRunner` as this. The host takes a document
 * that lacks it for one without the script.
 *
 * The script gets its `ScriptSettings` as the parameter `__scoutSettings`, and sends a `Message`
 * by passing its JSON to `globalThis.__scoutTell`.
 */
export interface Runner {
  /**
   * Runs `Api[name](...args)`, and gives the JSON of a `Reply`. It never rejects. The JSON is one
   * of `{"value": ...}` (with `null` for no value), `{"refusal": {"reason": "detached"}}` and
   * `{"failure": "TypeError: ..."}`.
   */
  call(name: keyof Api, args: unknown[]): Promise<string>;
  /**
   * Runs `HandleApi[name](...args)`, and gives the element itself. It never throws: for a refusal
   * or a failure it gives the JSON of that `Reply`.
   */
  handle(name: keyof HandleApi, args: unknown[]): Element | string;
}
