export const DESK = { name: 'Front desk' };

export function help(main) {
  main.innerHTML = '<h1>help</h1><button>Show help</button>';
  main.querySelector('button').onclick = () => main.append('More');
}
