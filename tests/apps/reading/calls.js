console.log('ready');
console.debug('details');
save.onclick = async () => {
  const body = JSON.stringify({ name: 'Ada', password: 'planted-hunter2' });
  const headers = { authorization: 'Bearer planted-header-token' };
  const answer = await fetch('/api/people', { method: 'POST', headers, body });
  console.warn('answered', answer.status);
  await (await fetch('/api/long')).text();
};
build.onclick = () => {
  const href = URL.createObjectURL(new Blob(['built here']));
  Object.assign(document.createElement('a'), { href, download: 'built.txt' }).click();
};
