import { always, state, when } from "scout/rules";

export const creditIsNeverNegative = always(() => (state.read("credit") as number) >= 0);

export const guestsCannotAudit = always(
  when(() => state.context.is("guest")).then(() => !state.element("audit").visible),
);
