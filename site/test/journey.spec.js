import { courseParts, INPUTS, OUTPUTS } from './course-page.js';
import { expect, test } from './fixture.js';
import { editor, open, parts, twoVertices, write } from './page.js';

test('change a DAG, run it, and pass the first validation exercise', async ({ page }) => {
  const { planPanel, wires, drawn, details, timeline, button } = parts(page);
  const { lesson, questions, verdict, press, answer } = courseParts(page);

  await test.step('tasks and routes follow the text', async () => {
    await open(page);
    await expect(wires).toHaveCount(6);
    await write(page, twoVertices(5, 4));
    await expect(planPanel).toContainText('20 connections');
    await expect(wires).toHaveCount(20);
    await drawn('task:B.3').click();
    await expect(details).toContainText('B.3 reads output 3 of A.0–A.4');
  });

  await test.step('it runs', async () => {
    await button('Run').click();
    await expect(timeline).toContainText('SUCCEEDED');
    await expect(timeline.locator('.bar')).toHaveCount(9);
  });

  await test.step('the exercise opens with the chapter’s numbers, and its answer hidden', async () => {
    await page.getByRole('link', { name: 'Course' }).click();
    await lesson.getByRole('link', { name: 'Questions', exact: true }).click();
    await press('validation 1');
    await expect(lesson).toContainText('A has 4 tasks and B has 3');
    await expect(planPanel).toContainText('Predict first.');
    await expect(wires).toHaveCount(0);
    await drawn('task:B.1').click();
    await expect(page.locator('main')).not.toContainText('A.0–A.3');
  });

  await test.step('a wrong answer gets an explanation', async () => {
    await answer(['3', OUTPUTS, '4', INPUTS], '4 × 3', '12');
    await expect(verdict).toContainText('5 of 6 right.');
    await expect(verdict).toContainText('Question 3: ✗Not yet.');
    await expect(questions.nth(1)).toContainText('Right.');
    await expect(questions.nth(2)).toContainText('That is every event on the edge.');
    await expect(wires).toHaveCount(0);
  });

  await test.step('the right one passes, and shows the plan and the steps', async () => {
    await answer(['3', OUTPUTS, '4', INPUTS], '4 × 3', '4');
    await expect(verdict).toContainText('6 of 6 right. Solved.');
    await expect(lesson).toContainText('ScatterGatherEdgeManager.getNumDestinationTaskPhysicalInputs');
    await expect(wires).toHaveCount(12);
    await expect(details).toContainText('B.1 reads output 1 of A.0–A.3');
  });

  await test.step('the pass and the draft are both there after a reload', async () => {
    await page.reload();
    await expect(verdict).toContainText('Solved.');
    await lesson.getByRole('link', { name: 'Questions', exact: true }).click();
    await expect(lesson.getByRole('link', { name: 'validation 1' })).toContainText('solved');
    await page.getByRole('link', { name: 'Playground' }).click();
    await expect(editor(page)).toContainText('{name: A, parallelism: 5}');
    await expect(wires).toHaveCount(20);
  });
});
