import { say } from './say.js';

export function orders(main) {
  main.innerHTML = '<h1>orders</h1><button>Show orders</button>';
  main.querySelector('button').onclick = () => say(main, 'Sorted');
}
