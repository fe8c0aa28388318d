// Keeps the keyboard's place when a button goes, or is disabled, by its own press. A browser would
// drop the focus to the page's body, and a screen reader would start again from the top.

/** Ends the watch on the button that was pressed last. */
let release = () => {};

export function keepFocus() {
  addEventListener('pointerdown', () => release());
  // Before the button's own handler, which may take it off the page.
  addEventListener(
    'click',
    ({ target, detail }) => {
      const byKeyboard = detail === 0 && target === document.activeElement;
      if (byKeyboard && target instanceof HTMLButtonElement) watch(target);
    },
    { capture: true },
  );
}

/**
 * While the button cannot have the focus, the nearest element around it that is still shown does.
 * @param {HTMLButtonElement} button
 */
function watch(button) {
  release();
  /** @type {HTMLElement[]} */
  const around = [];
  for (let element = button.parentElement; element; element = element.parentElement) around.push(element);
  /** @type {HTMLElement} */
  let holder = button;

  const observer = new MutationObserver(() => {
    const { activeElement, body } = document;
    if (activeElement !== holder && activeElement !== body) return release();
    const next = button.isConnected && !button.disabled ? button : around.find(isShown);
    if (!next || next === holder) return;
    holder = next;
    lendFocus(next);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  release = () => observer.disconnect();
}

/** @param {HTMLElement} element */
const isShown = (element) => element.offsetHeight > 0 && element.textContent !== '';

/** @param {HTMLElement} element It becomes no tab stop by this. */
function lendFocus(element) {
  if (element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
    element.tabIndex = -1;
    element.addEventListener('blur', () => element.removeAttribute('tabindex'), { once: true });
  }
  element.focus({ preventScroll: true });
}
