root.innerHTML = '<canvas></canvas>';
