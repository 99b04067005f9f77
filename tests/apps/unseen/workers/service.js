onmessage = () => {
  fetch('/api/thrown');
  throw new Error('The service worker broke');
};
