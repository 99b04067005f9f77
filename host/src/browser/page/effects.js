// Notices what an action does besides making requests, so that a quiet button is not called dead.

import { inBackground, noteDrawing } from './clock.js';
import { after, afterAccess, first, realm, tell, wrap } from './host.js';

/** `changes` grows whenever the app does something; `needsFrame` when it may be waiting for the browser to render. */
export const activity = { changes: 0, needsFrame: false, watchesLayout: false, hearsAnimations: false };

/** @type {Set<string>} */
export const toldEffects = new Set();

/**
 * @param {string} kind
 * @param {string} [detail]
 */
export function effect(kind, detail = '') {
  noteDrawing();
  if (inBackground() || toldEffects.has(kind + detail) || toldEffects.size > 200) return;
  toldEffects.add(kind + detail);
  tell(kind, detail);
}

export function stir() {
  if (!inBackground()) activity.changes++;
}

function awaitFrame() {
  if (!inBackground()) activity.needsFrame = true;
}

const mutations = new MutationObserver(() => {
  stir();
  effect('dom');
  if (activity.watchesLayout) awaitFrame();
});

/** @param {Node} root */
export function watchMutations(root) {
  mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}
watchMutations(document);

for (const observer of [IntersectionObserver, ResizeObserver]) {
  after(observer.prototype, 'observe', () => {
    activity.watchesLayout = true;
    awaitFrame();
  });
}
// The browser sends these events with the next frame.
after(HTMLDialogElement.prototype, 'close', awaitFrame);
const scrolled = () => {
  effect('scroll');
  awaitFrame();
};
export const scrollIntoView = Element.prototype.scrollIntoView;
after(realm, 'scroll scrollTo scrollBy', scrolled);
after(Element.prototype, 'scroll scrollTo scrollBy scrollIntoView', scrolled);
for (const side of ['scrollTop', 'scrollLeft']) afterAccess(Element.prototype, side, 'set', scrolled);

after(HTMLElement.prototype, 'focus', () => effect('focus'));
after(HTMLInputElement.prototype, 'select showPicker', () => effect('focus'));
after(Storage.prototype, 'setItem removeItem clear', () => effect('storage'));
afterAccess(Document.prototype, 'cookie', 'set', () => effect('storage'));
after(Document.prototype, 'execCommand', () => effect('clipboard'));
after(HTMLMediaElement.prototype, 'play pause', () => effect('media'));
after(Element.prototype, 'requestFullscreen animate', () => effect('media'));
after(CanvasRenderingContext2D.prototype, 'clearRect fillRect drawImage stroke', () => effect('media'));
after(realm.SpeechSynthesis?.prototype, 'speak', () => effect('media'));
after(realm.AudioScheduledSourceNode?.prototype, 'start', () => effect('media'));
after(CSSStyleSheet.prototype, 'insertRule deleteRule replaceSync', () => effect('dom'));
first('beforetoggle', () => effect('dom'));
first('reset submit', () => effect('value'));
first('invalid', (event) => effect('invalid', event.composedPath()[0].validationMessage ?? ''));

// These ask a person for permission, and a page may show nothing until it has that.
const prompted = () => effect('media');
after(realm.Notification, 'requestPermission', prompted);
after(realm.Geolocation?.prototype, 'getCurrentPosition watchPosition', prompted);
after(realm.MediaDevices?.prototype, 'getUserMedia getDisplayMedia', prompted);
after(realm.CredentialsContainer?.prototype, 'create get', prompted);

// These would need a person, or would reach the clipboard of whoever runs Scout.
wrap(realm, 'print', () => effect('media'));
for (const name of ['write', 'writeText']) wrap(realm.Clipboard?.prototype, name, async () => effect('clipboard'));
wrap(Navigator.prototype, 'share', async () => effect('clipboard'));
