/** Whether this visit opens on the screen that the build drew: the URL names nothing, and nothing is saved. */
export function opensAsBuilt() {
  if (!['', '#/'].includes(location.hash)) return false;
  try {
    return !Object.keys(localStorage).some((key) => key.startsWith('biplane.'));
  } catch {
    // Storage is switched off.
    return true;
  }
}
