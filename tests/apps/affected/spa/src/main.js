import { help } from './help.js';
import { orders } from './orders.js';
import { people } from './people.js';

const main = document.querySelector('main');

function home() {
  const links = ['orders', 'people', 'help'].map((name) => `<a href="#/${name}">${name}</a>`);
  main.innerHTML = `<h1>Office</h1>${links.join('')}`;
}

function render() {
  const screen = { help, orders, people }[location.hash.slice(2)] ?? home;
  screen(main);
}

addEventListener('hashchange', render);
render();
