// Notices what an action does besides making requests, so that a quiet button is not called dead.

import { shield } from '../shared/errors.ts';
import { after, afterSet, listen, listenFirst, wrap, wrapGetter } from '../shared/hooks.ts';
import { tell } from '../shared/host.ts';
import { realm } from '../shared/realm.ts';
import {
  activity,
  noteChange,
  noteDetailedEffect,
  noteEffect,
  noteFrameNeeded,
} from './activity.ts';

const SCROLLING_KEYS = new Set(['End', 'Home', 'PageDown', 'PageUp', 'ArrowDown', 'ArrowUp', ' ']);

const mutations = new MutationObserver(shield('mutation', noteMutation));

const noteMedia = () => noteEffect('media');

let isOnline = true;
let mutationListener: ((records: MutationRecord[]) => void) | undefined;

export function hookEffects(): void {
  watchMutations(document);
  hookRendering();
  hookQuietChanges();
  hookEvents();
  hookDownloads();
  hookPermissionPrompts();
  replaceWhatNeedsAPerson();
  // A machine with no network but its loopback calls itself offline, and apps then stop asking.
  wrapGetter(Navigator.prototype, 'onLine', () => isOnline);
}

export function setOnline(online: boolean): void {
  if (online === isOnline) return;
  isOnline = online;
  realm.dispatchEvent(new Event(online ? 'online' : 'offline'));
}

/** Has `listener` hear of each change to the document. */
export function onMutations(listener: (records: MutationRecord[]) => void): void {
  mutationListener = listener;
}

export function watchMutations(root: Node): void {
  mutations.observe(root, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
}

function noteMutation(records: MutationRecord[]): void {
  mutationListener?.(records);
  noteChange();
  noteEffect('dom');
  if (activity.watchesLayout) noteFrameNeeded();
}

/** The browser calls these observers, and sends `close` and `scroll`, with the next frame. */
function hookRendering(): void {
  for (const observer of [IntersectionObserver, ResizeObserver]) {
    after(observer.prototype, ['observe'], () => {
      activity.watchesLayout = true;
      noteFrameNeeded();
    });
  }
  after(HTMLDialogElement.prototype, ['close'], noteFrameNeeded);
  after(realm, ['scroll', 'scrollTo', 'scrollBy'], noteScroll);
  after(Element.prototype, ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView'], noteScroll);
  afterSet(Element.prototype, 'scrollTop', noteScroll);
  afterSet(Element.prototype, 'scrollLeft', noteScroll);
  // The browser scrolls for these by itself, and what that brings into view may load more.
  listenFirst(
    ['keydown'],
    (event) => SCROLLING_KEYS.has(event.key) && !isEditing(event) && noteFrameNeeded(),
  );
  listenFirst(['scroll', 'resize'], () => activity.watchesLayout && noteFrameNeeded());
}

function isEditing(event: Event): boolean {
  return event.composedPath()[0] instanceof HTMLInputElement;
}

function noteScroll(): void {
  noteEffect('scroll');
  noteFrameNeeded();
}

/** No mutation observer sees these. */
function hookQuietChanges(): void {
  after(HTMLElement.prototype, ['focus'], () => noteEffect('focus'));
  after(HTMLInputElement.prototype, ['select', 'showPicker'], () => noteEffect('focus'));
  after(Storage.prototype, ['setItem', 'removeItem', 'clear'], () => noteEffect('storage'));
  afterSet(Document.prototype, 'cookie', () => noteEffect('storage'));
  after(Document.prototype, ['execCommand'], () => noteEffect('clipboard'));
  after(HTMLMediaElement.prototype, ['play', 'pause'], noteMedia);
  after(Element.prototype, ['requestFullscreen', 'animate'], noteMedia);
  const canvas = CanvasRenderingContext2D.prototype;
  after(canvas, ['clearRect', 'fillRect', 'drawImage', 'stroke'], noteMedia);
  after(realm.SpeechSynthesis?.prototype, ['speak'], noteMedia);
  after(realm.AudioScheduledSourceNode?.prototype, ['start'], noteMedia);
  const sheet = CSSStyleSheet.prototype;
  after(sheet, ['insertRule', 'deleteRule', 'replaceSync'], () => noteEffect('dom'));
}

function hookEvents(): void {
  listenFirst(['beforetoggle'], () => noteEffect('dom'));
  listenFirst(['reset', 'submit'], () => noteEffect('value'));
  listenFirst(['invalid'], (event) => {
    const field: EventTarget & { validationMessage?: unknown } = event.composedPath()[0];
    noteDetailedEffect('invalid', String(field.validationMessage ?? ''));
  });
}

function hookDownloads(): void {
  if (!realm.navigation) return;
  listen(realm.navigation, ['navigate'], (event: Event & { downloadRequest?: string | null }) => {
    if (typeof event.downloadRequest === 'string') tell({ kind: 'download-asked' });
  });
}

/** These ask a person for permission, and a page may show nothing until it has that. */
function hookPermissionPrompts(): void {
  after(realm.Notification, ['requestPermission'], noteMedia);
  after(realm.Geolocation?.prototype, ['getCurrentPosition', 'watchPosition'], noteMedia);
  after(realm.MediaDevices?.prototype, ['getUserMedia', 'getDisplayMedia'], noteMedia);
  after(realm.CredentialsContainer?.prototype, ['create', 'get'], noteMedia);
}

/** These would wait for a person, or would reach the clipboard of whoever runs Scout. */
function replaceWhatNeedsAPerson(): void {
  const noteCopy = shield('clipboard', () => noteEffect('clipboard'));
  const pretendToCopy = async () => noteCopy();
  const pretendToRead = (content: unknown) => async () => {
    noteCopy();
    return content;
  };
  wrap(realm.Clipboard?.prototype, 'read', pretendToRead([]));
  wrap(realm.Clipboard?.prototype, 'readText', pretendToRead(''));
  wrap(realm, 'print', shield('print', noteMedia));
  wrap(realm.Clipboard?.prototype, 'write', pretendToCopy);
  wrap(realm.Clipboard?.prototype, 'writeText', pretendToCopy);
  wrap(Navigator.prototype, 'share', pretendToCopy);
}
