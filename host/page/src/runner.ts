// The calls that the host can make, and the form of their replies.

import { aim, aimThrough, reveal } from './act/aim.ts';
import { readDatabases, writeDatabases } from './act/databases.ts';
import { blur, focus, prepareField, replaceCode, tick } from './act/edit.ts';
import { firstValid, readField, readForm } from './act/fields.ts';
import { aimAndGuard } from './act/guard.ts';
import { holdLink, releaseLink } from './act/rehearsal.ts';
import { scroll } from './act/scroll.ts';
import { readStorage, retire } from './act/storage.ts';
import { waitFor } from './act/wait.ts';
import { fetchText, textOfHtml } from './evidence/documents.ts';
import { clearDrawings, coverTexts, listTexts, markElement } from './evidence/drawings.ts';
import { findElement, readMarkup } from './evidence/markup.ts';
import type { Api, HandleApi, Reply, Runner } from './generated/types.ts';
import { runAxe } from './scan/axe.ts';
import { readTexts, scan } from './scan/scan.ts';
import { findWaiting, isWaiting } from './scan/waiting.ts';
import { Refused, describeError } from './shared/errors.ts';
import { stringify } from './shared/json.ts';
import { elementOf, numberOf } from './shared/numbers.ts';
import { noteFrameNeeded } from './time/activity.ts';
import { setOnline } from './time/effect-hooks.ts';
import { advance, beginStep, continueStep } from './time/settle.ts';
import { releaseMessage } from './time/socket-hooks.ts';
import { adoptInput, endDelivery, expectFiles } from './upload/delivery.ts';
import { dropCarried } from './upload/drop.ts';
import { allowLeaving, forbidLeaving } from './upload/leaving.ts';
import { answerPicker } from './upload/picker.ts';
import { giveReceived, receiveChunk } from './upload/receive.ts';

const api: Api = {
  adoptInput,
  advance: (request) => advance(request, readTexts),
  aim,
  aimAndGuard,
  aimThrough,
  allowLeaving,
  answerPicker,
  beginStep,
  blur,
  clearDrawings,
  continueStep,
  coverTexts,
  dropCarried,
  endDelivery,
  expectFrame: noteFrameNeeded,
  fetchText,
  findElement,
  findWaiting,
  firstValid,
  focus,
  forbidLeaving,
  giveReceived,
  holdLink,
  isWaiting,
  listTexts,
  markElement,
  numberOf,
  prepareField,
  replaceCode,
  readDatabases,
  readField,
  readForm,
  readMarkup,
  readStorage,
  receiveChunk,
  releaseLink,
  releaseMessage,
  retire,
  reveal,
  runAxe,
  scan,
  scroll,
  setOnline,
  textOfHtml,
  tick,
  waitFor,
  writeDatabases,
};

const handleApi: HandleApi = { elementOf, expectFiles };

export const runner: Runner = {
  async call(name, args) {
    try {
      const value: unknown = await Reflect.apply(api[name], undefined, args);
      return stringify({ value: value ?? null } satisfies Reply<unknown>);
    } catch (error) {
      return stringify(replyTo(error));
    }
  },

  handle(name, args) {
    try {
      return Reflect.apply(handleApi[name], undefined, args);
    } catch (error) {
      return stringify(replyTo(error));
    }
  },
};

function replyTo(error: unknown): Reply<never> {
  return error instanceof Refused ? { refusal: error.refusal } : { failure: describeError(error) };
}
