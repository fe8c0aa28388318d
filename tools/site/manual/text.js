/**
 * The text of an inline token, without markup or pictures.
 * @param {import('./markdown.js').Token} inline
 */
export function plainText(inline) {
  const texts = (inline.children ?? []).map(({ type, content }) => {
    if (type === 'softbreak') return ' ';
    return type === 'text' || type === 'code_inline' ? content : '';
  });
  return texts.join('');
}
