// The built-ins that are bound before the app runs, since apps replace them or reuse their names.
// No module imports this one: the bundler points every use of these globals at it.

export const {
  Array,
  Boolean,
  DataTransfer,
  Element,
  Event,
  File,
  Map,
  Math,
  Node,
  Number,
  Object,
  Promise,
  Reflect,
  Set,
  String,
  Text,
  URL,
  WeakMap,
  WeakRef,
  WeakSet,
  getComputedStyle,
} = globalThis;
