// Locators and actions for the course's screens.

/**
 * @param {import('@playwright/test').Locator} question
 * @param {string[]} answers One for each cell, row by row.
 */
export async function fillTable(question, answers) {
  const cells = question.getByRole('textbox').or(question.getByRole('combobox'));
  for (const [i, answer] of answers.entries()) {
    const cell = cells.nth(i);
    const isSelect = await cell.evaluate(({ localName }) => localName === 'select');
    if (isSelect) await cell.selectOption(answer);
    else await cell.fill(answer);
  }
}

export const OUTPUTS = 'getNumSourceTaskPhysicalOutputs';
export const INPUTS = 'getNumDestinationTaskPhysicalInputs';
export const CONSUMERS = 'getNumDestinationConsumerTasks';

/** @param {import('@playwright/test').Page} page */
export function courseParts(page) {
  const lesson = page.getByRole('region', { name: 'Course', exact: true });
  const questions = lesson.locator('.course-questions > li');
  // Links to Tez's source open a new tab, and some have "Check" in their name.
  const sameTab = lesson.locator(':not([target])');
  /** @param {string} name */
  const press = (name) =>
    // A phone has Check beside its tabs.
    (name === 'Check' ? page : lesson)
      .getByRole('button', { name, exact: true })
      .or(lesson.getByRole('link', { name }).and(sameTab))
      .click();
  return {
    lesson,
    questions,
    press,
    /** A phone's tab. @param {string} name */
    tab: (name) => page.getByRole('navigation', { name: 'Panes' }).getByRole('button', { name }),
    verdict: lesson.getByRole('status'),
    /**
     * Types or picks an answer to each question in turn, and presses Check.
     * @param {(string | string[])[]} answers A table takes a list, with an answer for each cell.
     */
    async answer(...answers) {
      for (const [i, answer] of answers.entries()) {
        const question = questions.nth(i);
        await question.waitFor();
        if (Array.isArray(answer)) await fillTable(question, answer);
        else if (await question.getByRole('textbox').count())
          await question.getByRole('textbox').fill(answer);
        else await question.getByRole('radio', { name: answer }).check();
      }
      await press('Check');
    },
  };
}
