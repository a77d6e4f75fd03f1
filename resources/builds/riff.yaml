# The board's project for this repository. `riff add`, `riff list` and `riff work` use it here.
project: NAME

# Tags that group tasks, across projects too.
# initiatives:
#   - launch

# `riff add --from riff.yaml` puts these on the board, and can be run again after an edit.
# tasks:
#   - title: Add a health route
#     description: GET /health answers 200.
#     priority: 1 # From 0, the most urgent, to 3.
#     initiative: launch
#   - title: Document the health route
#     dependencies:
#       - Add a health route

# How Riff builds in this repository. You are shown these commands before they first run.

# Runs once in each new worktree, as you and with the network.
# setup: npm ci

# Run in the sandbox after each attempt. All must pass before the review.
# checks:
#   - npm test
