# How Riff builds in this repository. You are shown these commands before they first run.

# Runs once in each new worktree, as you and with the network.
# setup: npm ci

# Run in the sandbox after each attempt. All must pass before the review.
# checks:
#   - npm test
