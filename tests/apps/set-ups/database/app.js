const resultOf = (request) =>
  new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
const opening = indexedDB.open('account');
opening.onupgradeneeded = () => opening.result.createObjectStore('users');
const database = await resultOf(opening);
const users = () => database.transaction('users', 'readwrite').objectStore('users');

const user = await resultOf(users().get('current'));
if (user) {
  fetch(`/api/seen?${user.since.getUTCFullYear()}`);
} else {
  view.innerHTML = '<button>Enter</button>';
  view.onclick = () => users().put({ since: new Date(0) }, 'current');
}
