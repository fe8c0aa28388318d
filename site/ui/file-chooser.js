/**
 * Opens the browser's file chooser.
 * @param {(files: File[]) => unknown} onChoose
 */
export function openFileChooser(onChoose, { multiple = false } = {}) {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  input.onchange = () => onChoose([...(input.files ?? [])]);
  input.click();
}
