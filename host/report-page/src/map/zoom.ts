// The buttons that zoom the map.

import { frame } from '../frame.ts';

const LEVELS = [0.1, 0.2, 0.35, 0.5, 0.67, 0.8, 1, 1.25, 1.5];
const SMALLEST = Math.min(...LEVELS);
const LARGEST = Math.max(...LEVELS);

let zoom = 1;

export function startZoom() {
  frame.smaller.addEventListener('click', () => {
    setZoom(LEVELS.findLast((level) => level < zoom) ?? zoom);
  });
  frame.larger.addEventListener('click', () => {
    setZoom(LEVELS.find((level) => level > zoom) ?? zoom);
  });
  frame.fit.addEventListener('click', () => setZoom(zoom === 1 ? fittingZoom() : 1));
}

function fittingZoom(): number {
  const across = frame.viewport.clientWidth / parseFloat(frame.canvas.style.width);
  const down = frame.viewport.clientHeight / parseFloat(frame.canvas.style.height);
  return Math.max(SMALLEST, Math.min(LARGEST, across, down));
}

function setZoom(level: number) {
  zoom = level;
  frame.canvas.style.zoom = String(level);
  frame.fit.textContent = `${Math.round(level * 100)}%`;
  frame.smaller.disabled = level <= SMALLEST;
  frame.larger.disabled = level >= LARGEST;
}
