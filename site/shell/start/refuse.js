// The two cases in which the page does not start.

/** Replaces the page with a message. @param {(string | Node)[]} content */
function refuse(...content) {
  const { dataset } = document.documentElement;
  dataset.start = 'hidden';
  addEventListener('DOMContentLoaded', () => {
    const message = Object.assign(document.createElement('p'), { className: 'notice' });
    message.setAttribute('role', 'alert');
    message.append(...content);
    document.body.textContent = '';
    document.body.append(message);
    document.body.style.display = 'block';
    delete dataset.start;
  });
}

/**
 * A static host cannot send frame-ancestors, so the page itself refuses to run in a frame. The framing site
 * could otherwise trick a visitor into changing their saved work. embed.html is the page to frame.
 */
export function refuseFrame() {
  const link = { href: location.href, target: '_blank', textContent: 'Open it in a new tab' };
  refuse(
    'Biplane does not run inside another page. To embed a figure, use Share. ',
    Object.assign(document.createElement('a'), link),
  );
}

/** These features came last: URL.canParse in Chrome 120, :has() in Firefox 121, and the cap unit in Safari 17.2. */
export const isSupported = () =>
  'WebAssembly' in window &&
  'canParse' in URL &&
  CSS.supports('selector(:has(a))') &&
  CSS.supports('width', '1cap');

export const refuseBrowser = () =>
  refuse(
    'This browser cannot run Biplane. It needs Chrome or Edge 120, Firefox 121, Safari 17.2 or later, ' +
      'with WebAssembly switched on. Anything that you saved here is kept.',
  );
