import { always, eventually, state, when } from "scout/rules";
import { limit, Limit } from "./limits.js";

// This file uses TypeScript's syntax freely, since Scout has to erase all of it.
const read = <T,>(key: string): T => state.read(key)! as T;

const noticeShows = () => state.element("notice").visible;
const noticeIsGone = () => !state.element("notice").visible;

export const positive = always(() => read<number>("total") >= (limit as Limit).least);

export const soon = always(when(noticeShows).then(eventually(noticeIsGone).within(2, "seconds")));

export const inTime = always(when(noticeShows).then(eventually(noticeIsGone).within(1, "minutes")));

export const sane = always(
  () =>
    state.context.is("default") &&
    state.node.is("/*") &&
    state.url.startsWith("http") &&
    state.element("spend").name === "Spend",
);

export const idle = always(when(() => state.node.id === "/admin").then(() => false));
