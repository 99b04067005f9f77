import { always, eventually, state, when } from 'scout/rules';

export const totalIsNeverNegative = always(() => (state.read('total') as number) >= 0);

export const noticeGoesAway = always(
  when(() => state.element('notice').visible).then(
    eventually(() => !state.element('notice').visible).within(5, 'seconds'),
  ),
);
