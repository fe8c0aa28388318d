/** Whether this visit opens on the prerendered page: the URL has no route, and no draft or pane size is saved. */
export function matchesPrerender() {
  if (!['', '#/'].includes(location.hash)) return false;
  try {
    return (
      !('biplane.sheet.draft' in localStorage) &&
      !localStorage.getItem('biplane.panes')?.includes('"playground/')
    );
  } catch {
    return true; // Storage is blocked.
  }
}
