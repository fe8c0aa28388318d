import { expect, test } from './fixture.js';
import { expectAccessible, open, openWithText, parts } from './page.js';

test('a task count that changes at run time is dashed, predicted, and then explained', async ({ page }) => {
  const { details, drawn, button } = parts(page);
  await open(page, '#/example/auto-parallelism');
  await expect(drawn('vertex:Reduce')).toContainText(/100 → 17\s*in the run/);
  await expect(drawn('vertex:Reduce').locator('.fig-box')).toHaveCSS('stroke-dasharray', '4px, 3px');
  await expect(drawn('vertex:Map').locator('.fig-box')).toHaveCSS('stroke-dasharray', 'none');

  await drawn('vertex:Reduce').getByText('Reduce', { exact: true }).last().click();
  await expect(details.locator('.fact', { hasText: 'Forecast for the run 17' })).toContainText(
    'rounded up, is 17',
  );
  await button('Run').click();
  await expect(details.locator('.fact', { hasText: 'Tasks after the run 17' })).toContainText(
    'rounded up, is 17',
  );
  await drawn('edge:0').getByText('scatter-gather').click();
  await expect(details.getByRole('group', { name: 'Edge manager in the run' })).toContainText(/initialize 2/);

  await button('Add a task to Map').click();
  await expect(details).not.toContainText('in the run');
});

test('a total shows "?" for the part that is only known at run time', async ({ page }) => {
  await open(page, '#/example/cartesian-product');
  await parts(page).button('Details').click();
  await expect(parts(page).details).toContainText(/Tasks 6 \+ \?.*Connections \?/);
});

test('a root input shows its log, and has no stepper', async ({ page }) => {
  const { details, drawn, button } = parts(page);
  await open(page, '#/example/hive-mappers');
  await button('Plan').click();
  await expect(drawn('vertex:Map 1')).toContainText('69 tasks');
  await expect(page.locator('.fig-stepper')).toHaveCount(0);
  await drawn('vertex:Map 1').getByText('passwords').click();
  await details.getByText('What Hive and Tez log').click();
  await expect(details.getByText('Number of split groups: 69')).toBeVisible();
  await expectAccessible(page);
});

test('a custom edge names its edge manager, and its matrix marks merged partitions', async ({ page }) => {
  const { drawn } = parts(page);
  await openWithText(
    page,
    `vertices: [{name: A, parallelism: 14}, {name: B, parallelism: 4}]
edges: [{from: A, to: B, movement: custom, router: {type: range, partitions: 10, range: 3}}]`,
  );
  await expect(drawn('edge:0')).toContainText(/Shuffle/);
  await expect(page.locator('.fig-matrix')).toContainText('0–2');
  // The last task reads partition 9 alone.
  await expect(page.locator('.fig-merged')).toHaveAttribute('d', /^(M[^M]+){3}$/);
  await drawn('task:B.2').click();
  await expect(page.locator('.fig-matrix')).toContainText('6–8');
});
