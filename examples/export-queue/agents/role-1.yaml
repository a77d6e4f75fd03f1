name: Advocate
runtime: claude
role_prompt: Make the strongest case for a queue, and name the smallest one that would do.
