// Prints one closing line from Vitest's JSON report, whose path is the argument.
import { readJson } from './files.mjs';

const report = readJson(process.argv[2]);
if (!report) {
  console.error('Vitest wrote no report: it stopped before running the tests.');
  process.exit(1);
}

// A file that fails to load, or fails in a hook, has no failed test to be counted by.
const brokenFiles = report.testResults.filter(
  (file) => file.status === 'failed' && !file.assertionResults.some((test) => test.status === 'failed'),
);
const failed = report.numFailedTests + brokenFiles.length;
const skipped = report.numPendingTests + report.numTodoTests;
console.log(`${report.numPassedTests} passed, ${failed} failed, ${skipped} skipped`);
