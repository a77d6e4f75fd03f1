// What a run needs of the place where its issue and pull request live. The loop knows nothing else of GitHub.
import { z } from 'zod';

/** Saved with the build, so that a resumed run repeats nothing. */
export const linksSchema = z.object({ issue: z.int().optional(), pr: z.int().optional() }).loose();
export type Links = z.infer<typeof linksSchema>;

/** A method that rejects stops the run, which can be resumed; the same call is then made again. */
export interface Forge {
  /** The issue and the pull request that the user named, with their comments, quoted as untrusted. Empty if none. */
  readTask(): Promise<string>;
  /** Fetches the named pull request's head without touching the checkout. Nothing if none was named. */
  fetchStart(): Promise<string | undefined>;
  /** Opens the issue, or comments the plan on the one that was named. */
  planned(title: string, issueMarkdown: string): Promise<void>;
  /** Pushes the commit, then opens the draft pull request or refreshes its title and body. */
  committed(work: {
    commit: string;
    branch: string;
    baseBranch?: string;
    title: string;
    prMarkdown: string;
  }): Promise<void>;
  reviewed(iteration: number, reviewMarkdown: string): Promise<void>;
  approved(): Promise<void>;
}

export interface ForgeNeeds {
  repo: string;
  env: NodeJS.ProcessEnv;
  /** Starts as what the user named. Change it in place, then call `save`. */
  links: Links;
  save(): Promise<void>;
  /** A line of news for the user, such as a new pull request's address. */
  tell(news: string): void;
}
