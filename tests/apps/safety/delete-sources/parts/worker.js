importScripts('/parts/delete.js');
tryDelete('worker');
