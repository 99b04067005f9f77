// Runs some work against a timeout. Firing the timeout early would invent a failure.
function race(start) {
  const limit = setTimeout(() => console.error('timed out'), 3000);
  start(() => {
    clearTimeout(limit);
    document.body.append('Done');
  });
}
