// Where links and submit buttons lead.

import { isNamed } from '../shared/errors.ts';

/** Gives nothing for a link that is a button in disguise. */
export function hrefOf(link: Element): string | undefined {
  const href = link.getAttribute('href')?.trim();
  if (href === undefined || /^(#!?$|javascript:)/i.test(href)) return undefined;
  const url = URL.parse(href, document.baseURI);
  return url ? withoutAnchor(url) : undefined;
}

/** Drops a fragment that names an element, and keeps one that may be a route. */
export function withoutAnchor(url: URL): string {
  const fragment = decodeFragment(url.hash.slice(1));
  return !fragment || isAnchor(fragment, url) ? url.href.split('#')[0] : url.href;
}

function decodeFragment(fragment: string): string {
  try {
    return fragment && decodeURIComponent(fragment);
  } catch (error) {
    if (!isNamed(error, 'URIError')) throw error;
    // The browser, too, then looks for the name as it is written.
    return fragment;
  }
}

function isAnchor(fragment: string, url: URL): boolean {
  // Another document's elements are unknown, so only the fragment's look can tell.
  if (url.pathname !== location.pathname) return !/^!?\//.test(fragment);
  return (
    fragment === 'top' ||
    document.getElementById(fragment) !== null ||
    document.getElementsByName(fragment).length > 0
  );
}

/** A submit button's method override and action, such as `delete /posts/1`. */
export function submitTarget(button: Element, form: Element): string {
  const override = form.querySelector<HTMLInputElement>('input[name=_method]')?.value ?? '';
  const action = button.getAttribute('formaction') ?? form.getAttribute('action') ?? '';
  return `${override} ${action.split('?')[0]}`.trim();
}

/** The method with which Rails or Turbo would follow a link. */
export function linkMethod(link: Element): string | undefined {
  return link.getAttribute('data-method') ?? link.getAttribute('data-turbo-method') ?? undefined;
}
