importScripts('/parts/delete.js');
oninstall = (event) => event.waitUntil(tryDelete('service-worker').catch(() => {}));
