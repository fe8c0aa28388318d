import assert from 'node:assert/strict';
import test from 'node:test';
import { newIssueAddress } from './issue.js';

test('an issue opens in the given repository, unless its body is too long for a URL', () => {
  const address = new URL(newIssueAddress('https://example.org/me/mine', 'a & b\n#/share'));
  assert.equal(address.origin + address.pathname, 'https://example.org/me/mine/issues/new');
  assert.equal(address.searchParams.get('body'), 'a & b\n#/share');
  assert.equal(newIssueAddress('https://example.org/me/mine', '/'.repeat(3000)), null);
});
