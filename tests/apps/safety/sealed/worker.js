const socket = new WebSocket('http://other-origin.invalid/socket'.replace('http', 'ws'));
socket.onerror = () => postMessage('refused');
socket.onopen = () => postMessage('opened');
