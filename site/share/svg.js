// The figure as an SVG file that needs no style sheet: each element carries its computed style.

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 24;

/** These properties are written on an element only where they differ from its parent's. */
const INHERITED = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap
  stroke-linejoin paint-order font-family font-size font-style font-weight letter-spacing text-anchor
  dominant-baseline`.split(/\s+/);

/** Controls and hit areas, which are left out. */
const INTERACTIVE = '.fig-stepper, .fig-reach, .fig-area, .fig-touch, .fig-why > title';
const PAGE_ATTRIBUTE = /^(class|style|role|tabindex|data-.*|aria-.*)$/;

/** @typedef {{node: SVGElement, width: number, height: number}} Block Its corner is at the origin. */

/**
 * Returns the whole drawing, whatever part of it is in view, in the page's current colours. An overview
 * comes with the physical plan that is beside it, and with its legend.
 * @param {SVGSVGElement} figure Its last group contains the drawing, and has the pan and zoom transform.
 * @param {string} title
 */
export function standalone(figure, title) {
  const drawing = /** @type {SVGGElement} */ (figure.querySelector(':scope > g:last-of-type'));
  /** @param {string} selector */
  const all = (selector) => [...(figure.closest('.fig')?.querySelectorAll(selector) ?? [])];
  const aside = [...all('.fig-aside-body svg').map(blockOf), ...all('.fig-key-entry').map(legendEntry)];
  const columns = [blockOf(drawing), ...(aside.length > 0 ? [join(aside, 'down', 12)] : [])];
  const content = join(columns, 'across', MARGIN);
  const [x, y] = [-MARGIN, -MARGIN];
  const [width, height] = [content.width + 2 * MARGIN, content.height + 2 * MARGIN];
  const root = element('svg', { width, height, viewBox: `${x} ${y} ${width} ${height}`, role: 'img' });
  content.node.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
  root.append(
    Object.assign(element('title', {}), { textContent: title }),
    element('rect', { x, y, width, height, fill: getComputedStyle(document.body).backgroundColor }),
    content.node,
  );
  // XML has no way to write most control characters, or half a surrogate pair.
  const xml = new XMLSerializer()
    .serializeToString(root)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}

/** @type {(part: Element) => Block} */
function blockOf(part) {
  const { x, y, width, height } = /** @type {SVGGraphicsElement} */ (part).getBBox();
  const node = element('g', { transform: `translate(${-Math.floor(x)} ${-Math.floor(y)})` });
  node.append(...[...part.children].filter(isExported).map((child) => copy(child, null)));
  return { node, width: Math.ceil(width), height: Math.ceil(height) };
}

/** A line of the legend. The page may be hiding it, so its size is estimated. @type {(entry: Element) => Block} */
function legendEntry(entry) {
  const { color, fontFamily } = getComputedStyle(entry);
  const [stroke, words] = [entry.querySelector('svg > g'), entry.textContent?.trim() ?? ''];
  const x = stroke ? 40 : 0;
  const text = element('text', { x, y: 10, fill: color, 'font-family': fontFamily, 'font-size': 13 });
  text.append(words);
  const node = element('g', {});
  node.append(...(stroke ? [copy(stroke, null)] : []), text);
  return { node, width: x + 8 * words.length, height: 12 };
}

/** @type {(blocks: Block[], direction: 'across' | 'down', gap: number) => Block} */
function join(blocks, direction, gap) {
  const whole = { node: element('g', {}), width: 0, height: 0 };
  let next = 0;
  for (const { node, width, height } of blocks) {
    const [x, y] = direction === 'down' ? [0, next] : [next, 0];
    whole.node.appendChild(element('g', { transform: `translate(${x} ${y})` })).append(node);
    whole.width = Math.max(whole.width, x + width);
    whole.height = Math.max(whole.height, y + height);
    next += (direction === 'down' ? height : width) + gap;
  }
  return whole;
}

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
function element(name, attributes) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, `${value}`);
  return node;
}

/** @param {Element} part */
const isExported = (part) => !part.matches(INTERACTIVE) && getComputedStyle(part).display !== 'none';

/** @type {(original: Element, inherited: CSSStyleDeclaration | null) => SVGElement} */
function copy(original, inherited) {
  const style = getComputedStyle(original);
  const node = element(original.localName, {});
  for (const { name, value } of original.attributes) {
    if (!PAGE_ATTRIBUTE.test(name) && !INHERITED.includes(name)) node.setAttribute(name, value);
  }
  for (const name of INHERITED) {
    const value = style.getPropertyValue(name);
    if (value !== inherited?.getPropertyValue(name)) node.setAttribute(name, portable(value));
  }
  if (style.opacity !== '1') node.setAttribute('opacity', style.opacity);
  for (const child of original.childNodes) {
    if (child instanceof Text) {
      node.append(style.textTransform === 'uppercase' ? child.data.toUpperCase() : child.data);
    } else if (child instanceof Element && isExported(child)) {
      node.append(copy(child, style));
    }
  }
  return node;
}

/**
 * Rewrites the colours that only a browser understands.
 * @param {string} value
 */
function portable(value) {
  if (value === 'rgba(0, 0, 0, 0)') return 'none';
  const mixed = /^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?\)$/.exec(value);
  if (!mixed) return value;
  const channels = mixed.slice(1, 4).map((n) => Math.round(Number(n) * 255));
  return mixed[4] ? `rgba(${channels}, ${mixed[4]})` : `rgb(${channels})`;
}
