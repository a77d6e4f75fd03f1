import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { watch } from 'chokidar';
import {
  applyDebateChange,
  type DebateChange,
  type DebateMessage,
  type DebateView,
} from '../../contract/debate-view.ts';
import { RiffError } from '../../contract/errors.ts';
import { pathWithin } from '../../system/files.ts';
import { coalesced } from '../../system/serial.ts';
import { subscribe } from '../../system/subscription.ts';
import type { Runs } from '../run/runs.ts';
import { listArtifacts } from '../store/artifacts.ts';
import { DebateReader, type StoredDebate } from '../store/debate-reader.ts';
import { layout } from '../store/layout.ts';
import { headOf } from '../view.ts';
import { DeltaMerger } from './delta-merger.ts';
import { changesBetween } from './diff.ts';
import { inPages, previewOf } from './opening.ts';

/** While another process runs the debate. No file event tells of its death, and chokidar drops rapid changes. */
const POLL_MS = 40;

/** One subscriber's view of a debate: from the recorder while this process runs it, otherwise from its files. */
class DebateFeed {
  readonly messages = new EventEmitter();
  view?: DebateView;
  private seq = 0;
  private readonly reader;
  private readonly deltas = new DeltaMerger((change) => this.send(change));
  private stored?: StoredDebate;
  private artifactsStale = true;
  private poll?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly folder: string,
    private readonly runs: Runs,
  ) {
    this.reader = new DebateReader(folder, { recorded: () => runs.recorderOf(folder)?.transcript });
  }

  readonly sync = coalesced(async () => {
    const stale = this.artifactsStale;
    this.artifactsStale = false;
    const artifacts = stale ? await listArtifacts(this.folder) : undefined;
    const recorder = this.runs.recorderOf(this.folder);
    const stored = await this.reader.read();
    // A run that ended during the read has shown more than was read. Its end asks for another.
    const outrun = recorder && recorder !== this.runs.recorderOf(this.folder);
    if (outrun) this.artifactsStale ||= stale;
    if (outrun || this.closed) return;
    this.stored = stored;
    this.show(artifacts);
    clearTimeout(this.poll);
    if (stored.running && !recorder) this.poll = setTimeout(this.refresh, POLL_MS);
  });

  readonly refresh = () => {
    this.sync().catch((error) => {
      const gone = new RiffError('NOT_FOUND', 'This debate was moved or deleted.');
      if (this.messages.listenerCount('error'))
        this.messages.emit('error', existsSync(this.folder) ? error : gone);
    });
  };

  refreshWithArtifacts(): void {
    this.artifactsStale = true;
    this.refresh();
  }

  /** From this process's run. Without a change, something else about the debate has changed here. */
  readonly onRunChange = (change?: DebateChange) => {
    if (this.view && (change?.type === 'turn-event' || change?.type === 'turn-started'))
      return this.deltas.add(change);
    if (this.runs.recorderOf(this.folder)) this.show();
    if (change?.type !== 'entry') this.refresh();
  };

  close(): void {
    this.closed = true;
    clearTimeout(this.poll);
  }

  /** The recorder, where there is one, is ahead of the files, and knows of a reply that a full disk refuses. */
  private show(artifacts = this.view?.artifacts ?? []): void {
    if (!this.stored) return;
    this.deltas.flush();
    const recorder = this.runs.recorderOf(this.folder);
    const debate = recorder ? { ...this.stored, ...recorder.snapshot(), running: true } : this.stored;
    const view = { ...headOf(debate), entries: debate.entries, live: debate.live, artifacts };
    const changes = this.view && changesBetween(this.view, view);
    for (const change of changes ?? []) this.send(change);
    this.view = view;
    if (!changes) this.messages.emit('message', this.snapshot());
  }

  private send(change: DebateChange): void {
    if (this.view) this.view = applyDebateChange(this.view, change);
    this.messages.emit('message', { type: 'change', seq: ++this.seq, change } satisfies DebateMessage);
  }

  snapshot(): DebateMessage {
    if (!this.view) throw new Error('The debate has not been read yet.');
    this.seq = 0;
    return { type: 'snapshot', from: 0, view: this.view };
  }
}

export async function* followDebate(
  folder: string,
  runs: Runs,
  signal?: AbortSignal,
): AsyncGenerator<DebateMessage> {
  // Whatever is wrong with the files, the whole read will say.
  const preview = await previewOf(folder).catch(() => undefined);
  if (preview) yield { type: 'preview', view: preview };

  const feed = new DebateFeed(folder, runs);
  const { files, agents } = layout(folder);
  const unlisten = runs.listen(folder, feed.onRunChange);
  const ignored = (path: string) => path === agents || /[\\/]\.run[\\/]turn\./.test(path);
  const watcher = watch(folder, { ignoreInitial: true, followSymlinks: false, ignored })
    .on('all', (_, path) =>
      pathWithin(files, path) === undefined ? feed.refresh() : feed.refreshWithArtifacts(),
    )
    .on('ready', () => feed.refreshWithArtifacts())
    .on('error', feed.refresh);
  try {
    while (!feed.view) await feed.sync();
    for await (const message of subscribe(feed.messages, () => feed.snapshot(), signal)) {
      if (message.type === 'snapshot') yield* inPages(message.view);
      else yield message;
    }
  } finally {
    unlisten();
    feed.close();
    await watcher.close();
  }
}
