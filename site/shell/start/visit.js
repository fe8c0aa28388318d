/** Whether this visit opens on the prerendered page: the URL has no route, and nothing is saved. */
export function matchesPrerender() {
  if (!['', '#/'].includes(location.hash)) return false;
  try {
    return !Object.keys(localStorage).some((key) => key.startsWith('biplane.'));
  } catch {
    return true; // Storage is blocked.
  }
}
