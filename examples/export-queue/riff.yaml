# A debate's draft. `riffctl publish ./export-queue` makes a debate of it.
title: A queue for exports?
prompt: |
  Our nightly export runs from cron, in one transaction. Should it move to a job queue?
rounds: 2
order: blind-opening
agents:
  - role_file: agents/role-1.yaml
  - role_file: agents/role-2.yaml
