# A repository's riff.yaml. `riff add --from riff.yaml` puts its tasks on the board.
project: ledger
initiatives: [Exports]

tasks:
  - title: Retry each tenant's export on its own
    description: |
      One bad row fails the whole nightly export. Give each tenant a job, and retry it up to five times.
      Done when a failing tenant leaves the others' exports whole.
    priority: 1
    initiative: Exports
    dependencies: [Add a jobs table]
    context:
      maxRetries: 5
  - title: Add a jobs table
    description: One row for each tenant and night, with its status and attempts.
    initiative: Exports

setup: npm ci
checks:
  - npm test
