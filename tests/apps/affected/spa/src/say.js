export function say(main, text) {
  main.querySelector('h1').textContent = text;
}

export function unused(main) {
  main.remove();
}
