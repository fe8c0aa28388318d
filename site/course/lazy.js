import { lazyView } from '../ui/lazy-view.js';

export const LazyCourse = lazyView(
  async () => (await import('./course.js')).CoursePanel,
  'Loading the course…',
  'The course could not be loaded.',
);
