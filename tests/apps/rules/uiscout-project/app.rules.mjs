import { always, state } from 'uiscout/rules';

export const positive = always(() => state.read('total') > 0);
