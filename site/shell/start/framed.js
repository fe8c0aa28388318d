// A static host cannot send frame-ancestors, so the page itself refuses to run in a frame. The framing site
// could otherwise trick a visitor into changing their saved work. embed.html is the page to frame.

/** Replaces the page with a link that opens it in a tab of its own. */
export function refuseFrame() {
  const { dataset } = document.documentElement;
  dataset.start = 'hidden';
  addEventListener('DOMContentLoaded', () => {
    const link = { href: location.href, target: '_blank', textContent: 'Open it in a new tab' };
    const message = Object.assign(document.createElement('p'), { className: 'notice', role: 'alert' });
    message.append(
      'Biplane does not run inside another page. To embed a figure, use Share. ',
      Object.assign(document.createElement('a'), link),
    );
    document.body.replaceChildren(message);
    document.body.style.display = 'block';
    delete dataset.start;
  });
}
