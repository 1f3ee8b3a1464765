import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slug } from '../src/slug.js';

test('joins every word', () => {
  assert.equal(slug(' A Tale  of Two '), 'a-tale-of-two');
});
