import { always, state } from 'scout/rules';

export const neverOops = always(() => !state.node.is('/oops'));
