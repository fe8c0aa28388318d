/** GitHub refuses a URL of much more than this. */
const MAX_CHARACTERS = 8000;

/**
 * The address of a repository's form for a new issue, filled in. Null if the body is too long for a URL.
 * @param {string} repository
 * @param {string} body
 */
export function newIssueAddress(repository, body) {
  const address = `${repository}/issues/new?${new URLSearchParams({ body })}`;
  return address.length <= MAX_CHARACTERS ? address : null;
}
