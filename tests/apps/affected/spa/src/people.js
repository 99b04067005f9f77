import { say } from './say.js';
import { DESK } from './help.js';

export function people(main) {
  main.innerHTML = '<h1>people</h1><button>Show people</button>';
  main.querySelector('button').onclick = () => say(main, DESK.name);
}
