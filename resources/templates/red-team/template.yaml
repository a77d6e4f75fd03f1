name: Red team
description: An attacker looks for ways in, a defender closes them, and an assessor ranks what is left.
rounds: 3
order: round-robin
