import { always, state } from 'scout/rules';

export const noHelp = always(() => !state.node.is('/help'));
