// Keeps the keyboard focus nearby when pressing a button removes or disables it. A browser would
// move the focus to the body, and a screen reader would start again from the top.

/** Stops watching the button that was pressed last. */
let release = () => {};

export function keepFocus() {
  addEventListener('pointerdown', () => release());
  // Captures the click, because the button's own handler may remove the button.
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
 * Focuses the button's nearest visible ancestor for as long as the button is removed or disabled.
 * @param {HTMLButtonElement} button
 */
function watch(button) {
  release();
  /** @type {HTMLElement[]} */
  const ancestors = [];
  for (let element = button.parentElement; element; element = element.parentElement) ancestors.push(element);
  /** @type {HTMLElement} */
  let focused = button;

  const observer = new MutationObserver(() => {
    const { activeElement, body } = document;
    if (activeElement !== focused && activeElement !== body) return release();
    const next = button.isConnected && !button.disabled ? button : ancestors.find(isShown);
    if (!next || next === focused) return;
    focused = next;
    focusWithoutTabStop(next);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  release = () => observer.disconnect();
}

/** @param {HTMLElement} element */
const isShown = (element) => element.offsetHeight > 0 && element.textContent !== '';

/** @param {HTMLElement} element */
function focusWithoutTabStop(element) {
  if (element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
    element.tabIndex = -1;
    element.addEventListener('blur', () => element.removeAttribute('tabindex'), { once: true });
  }
  element.focus({ preventScroll: true });
}
