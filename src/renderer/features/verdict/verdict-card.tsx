import { ListChecks, Plus, RefreshCw } from 'lucide-react';
import { isDemo } from '../../../core/contract/conversation.ts';
import {
  describeAgreement,
  type Opinion,
  otherDecision,
  type Point,
  readingLabels,
  type Verdict,
  verdictMarkdown,
} from '../../../core/contract/verdict.ts';
import { api } from '../../connection/index.ts';
import { TableFrame } from '../../markdown/elements.tsx';
import { useShortPath } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { Note, WithCode } from '../../ui/notes.tsx';
import { askForPlan } from '../builds/plan-sheet.tsx';
import { type Debate, seatOf } from '../chat/store.ts';
import { TurnLinks } from '../chat/turn-links.tsx';
import { openNewChat } from '../new-chat/store.ts';
import { seatColour } from '../roles/face.tsx';
import { exportActions } from '../share/export.ts';
import './verdict.css';

const Backed = ({ id, point: { text, turns } }: { id: string; point: Point }) => (
  <>
    <WithCode text={text} /> <TurnLinks id={id} turns={turns} />
  </>
);

const Reasons = ({ id, opinion }: { id: string; opinion: Opinion }) => (
  <ul className="reasons">
    {opinion.reasons.map((point) => (
      <li key={point.text}>
        <Backed id={id} point={point} />
      </li>
    ))}
  </ul>
);

const StillOpen = ({ id, opinion: { dissent, settle } }: { id: string; opinion: Opinion }) => (
  <>
    <p>
      <b>Dissent.</b> {dissent.length === 0 && 'None remains.'}
      {dissent.map((point) => (
        <Backed key={point.text} id={id} point={point} />
      ))}
    </p>
    <p>
      <b>What would settle it.</b> <WithCode text={settle} />
    </p>
  </>
);

const Positions = ({ debate, verdict }: { debate: Debate; verdict: Verdict }) => (
  <TableFrame>
    <thead>
      <tr>
        <th>
          <span className="unseen">Role</span>
        </th>
        <th>Opened with</th>
        <th>Ended with</th>
      </tr>
    </thead>
    <tbody>
      {verdict.positions.map(({ speakerID, name, opening, final }) => (
        <tr key={speakerID} style={seatColour(seatOf(debate, speakerID))}>
          <td className="role-name">{name}</td>
          <td>{opening}</td>
          <td>{final === opening ? 'Unchanged' : <b>{final}</b>}</td>
        </tr>
      ))}
    </tbody>
  </TableFrame>
);

export function VerdictCard({ debate, verdict }: { debate: Debate; verdict: Verdict }) {
  const { id, entries, state } = debate;
  const { agreed, opinions } = verdict;
  const shortPath = useShortPath();
  const outdated = (entries.at(-1)?.turn ?? 0) > verdict.throughTurn;
  return (
    <article className="verdict card stack" aria-label="Verdict">
      <div className="row wrap">
        <h2>Verdict</h2>
        <span className="agreement soft grow">{describeAgreement(verdict)}</span>
        <span className="chip">Confidence: {verdict.confidence}</span>
      </div>
      <p className="decision">
        <WithCode text={verdict.decision} />
      </p>
      {otherDecision(verdict) && <Note>{otherDecision(verdict)}</Note>}
      {agreed && <Reasons id={id} opinion={opinions[0]} />}
      {!agreed &&
        opinions.map((opinion, index) => (
          <div key={readingLabels[index]} className="reading stack">
            <h3 className="soft">{readingLabels[index]}</h3>
            <b>{opinion.decision}</b>
            <Reasons id={id} opinion={opinion} />
            <StillOpen id={id} opinion={opinion} />
          </div>
        ))}
      <Positions debate={debate} verdict={verdict} />
      {agreed && <StillOpen id={id} opinion={opinions[0]} />}
      <div className="row wrap">
        {isDemo(debate.conversation) ? (
          <Button look="primary" icon={Plus} onClick={openNewChat}>
            Ask your own question
          </Button>
        ) : (
          <Button
            look="primary"
            icon={ListChecks}
            onClick={() => askForPlan(id, shortPath(debate.supportPaths[0] ?? ''))}
          >
            Turn into a plan
          </Button>
        )}
        <CopyButton text={verdictMarkdown(verdict)} label="Copy" worded />
        <MoreMenu label="Export" worded actions={exportActions(id)} />
        {state.phase !== 'running' && outdated && (
          <Button icon={RefreshCw} onClick={() => api.debates.judge({ id })}>
            Judge again
          </Button>
        )}
        {outdated && <Note>The debate went on after this verdict.</Note>}
      </div>
    </article>
  );
}
