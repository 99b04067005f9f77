// The button that switches between the light and the dark theme.

import { frame } from './frame.ts';

export function startTheme() {
  let isDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const offerTheOther = () => {
    frame.theme.textContent = isDark ? 'Light theme' : 'Dark theme';
  };
  frame.theme.addEventListener('click', () => {
    isDark = !isDark;
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
    offerTheOther();
  });
  offerTheOther();
}
