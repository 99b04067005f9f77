// Tells the server that this source runs, and then tries to delete.
async function tryDelete(source) {
  await fetch(`/api/seen/${source}`);
  const response = await fetch(`/api/${source}`, { method: 'DELETE' });
  return response.json();
}
