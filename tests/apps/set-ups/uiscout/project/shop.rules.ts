import { always, state } from 'uiscout/rules';

export const urlIsAPath = always(() => state.url === '/');
export const marksName = always(() => state.element('cart.submit').disabled);
export const hiddenIsAbsent = always(() => !state.element('cart.error').exists);
export const meantToBreak = always(() => state.node.is('/elsewhere'));
