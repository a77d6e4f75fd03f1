// Reads the test runners' JSON reports as counts of passed, failed and skipped tests.

export const fromVitest = (report) => ({
  passed: report.numPassedTests,
  failed: report.numFailedTests,
  skipped: report.numPendingTests + report.numTodoTests,
});

export const fromPlaywright = ({ stats }) => ({
  passed: stats.expected,
  failed: stats.unexpected + stats.flaky,
  skipped: stats.skipped,
});

/** A step that failed with no failed test to show for it, such as lint or a file that did not load, counts as one. */
export function summarise(steps) {
  const total = { passed: 0, failed: 0, skipped: 0 };
  for (const { ok, passed = 0, failed = 0, skipped = 0 } of steps) {
    total.passed += passed;
    total.failed += Math.max(failed, ok ? 0 : 1);
    total.skipped += skipped;
  }
  return {
    ok: total.failed === 0,
    line: `${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`,
  };
}
