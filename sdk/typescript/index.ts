// Write a Scout plugin: export one of `fixture`, `rule`, `probe` and `tool` from `src/index.ts`.
//
// A plugin has no clock, files or network, and keeps nothing between calls. `wit.d.ts` documents
// each record, and the modules `scout:plugin/…` that a rule or a tool can import.

// oxlint-disable-next-line typescript/triple-slash-reference -- It declares modules, and is none.
/// <reference path="./wit.d.ts" />

import './sandbox.ts';

export type * from 'scout:plugin/observation';
export * from './fixture.ts';
export * from './probe.ts';
export * from './refusal.ts';
export * from './rule.ts';
export * from './tool.ts';
