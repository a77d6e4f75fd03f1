name: Pre-mortem
description: Assume the plan has failed. Find out why, and change it now.
rounds: 2
order: blind-opening
