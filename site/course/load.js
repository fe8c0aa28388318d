// Fetches course.json. This file is in the first screen's bundle, so the fetch need not wait for the course's code.

/** @import { Course } from '../../build/engine.js' */

/** @type {Promise<Course> | undefined} */
let loading;

/** @returns {Promise<Course>} */
async function fetchCourse() {
  // The service worker uses `release` to serve the course that matches this page.
  const { release } = document.documentElement.dataset;
  const response = await fetch(new URL(`course.json?release=${release}`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

/** Fetches the course once, or again after a failure. */
export function loadCourse() {
  loading ??= fetchCourse().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
