import { expect, test } from './fixture.js';
import { openWithText, parts, twoVertices } from './page.js';

test.describe.configure({ mode: 'serial' });

for (const order of ['first', 'second']) {
  test(`the ${order} of two tests in the shared context starts clean`, async ({ page, context }) => {
    await page.goto('licences.txt');
    expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
    expect(context.pages(), 'this tab and the cache tab').toHaveLength(2);

    await page.evaluate(() => sessionStorage.setItem('left', 'behind'));
    const other = await context.newPage();
    await openWithText(other, twoVertices(5, 2));
    await expect(parts(other).wires).toHaveCount(10);
  });
}
