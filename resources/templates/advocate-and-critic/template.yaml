name: Advocate and critic
description: One proposes an answer, and the other tries to break it.
rounds: 3
order: round-robin
