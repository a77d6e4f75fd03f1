name: Council
description: Three independent answers to an open question, then a debate between them.
rounds: 3
order: blind-opening
