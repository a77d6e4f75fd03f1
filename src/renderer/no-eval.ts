import { config } from 'zod';

// zod probes for `eval` when a schema is defined, which the page's policy forbids and reports.
config({ jitless: true });
