import { each, post } from '../vendor/client.js';
import { formatPrice } from './format.js';

document.querySelector('#total').addEventListener('click', () => {
  each([{ cents: 100 }], formatPrice);
});

document.querySelector('form').addEventListener('submit', async (event) => {
  event.preventDefault();
  const answer = await post('/api/orders', Object.fromEntries(new FormData(event.target)));
  document.querySelector('#out').textContent = answer.ok ? 'Added' : 'That failed';
});
