name: Design review
description: Three reviewers read a design or a change, and its author answers.
rounds: 2
order: round-robin
