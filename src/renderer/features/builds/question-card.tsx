import { MessageCircleQuestion, ShieldQuestion } from 'lucide-react';
import { create } from 'zustand';
import type { Question } from '../../../core/contract/build.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { WithCode } from '../../ui/notes.tsx';

/** By build and question, since a row is unmounted when it scrolls away. */
const useTyped = create<Record<string, string>>(() => ({}));

/** Characters that are invisible, or that reorder their neighbours, could disguise a command. */
const spelledOut = (command: string) =>
  command.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);

/** A yes that runs commands is a permission. Any other is only an answer. */
const choicesFor = ({ commands }: Question) =>
  commands?.length
    ? { no: 'Refuse', yes: 'Allow', refused: 'Refused', allowed: 'Allowed' }
    : { no: 'No', yes: 'Yes', refused: 'You answered: No', allowed: 'You answered: Yes' };

function Reply({ buildID, question }: { buildID: string; question: Question }) {
  const key = `${buildID} ${question.id}`;
  const typed = useTyped((all) => all[key] ?? '');
  const send = (answer: string) => api.builds.answer({ id: buildID, questionID: question.id, answer });
  if (question.kind === 'approval') {
    return (
      <div className="row">
        <Button onClick={() => send('no')}>{choicesFor(question).no}</Button>
        <Button onClick={() => send('yes')}>{choicesFor(question).yes}</Button>
      </div>
    );
  }
  return (
    <>
      <textarea
        className="field"
        aria-label="Your answer"
        value={typed}
        onChange={(event) => useTyped.setState({ [key]: event.target.value })}
      />
      <div className="row">
        <Button look="primary" disabled={!typed.trim()} onClick={() => send(typed.trim())}>
          Answer
        </Button>
        <Button onClick={() => send('')}>Decline</Button>
      </div>
    </>
  );
}

function describeAnswer(question: Question, answer: string | undefined): string {
  if (!answer) return 'Not answered';
  if (question.kind === 'open') return `You answered: ${answer}`;
  return choicesFor(question)[answer === 'yes' ? 'allowed' : 'refused'];
}

export function QuestionCard(props: { buildID: string; question: Question; answer?: string; live: boolean }) {
  const { question, answer } = props;
  const waiting = props.live && answer === undefined;
  const [Icon, name] = question.commands?.length
    ? [ShieldQuestion, 'Permission request']
    : [MessageCircleQuestion, 'Question'];
  return (
    <article className="build-question card stack" aria-label={name} data-waiting={waiting}>
      <div className="row">
        <Icon />
        <h2>{name}</h2>
      </div>
      <p>
        <WithCode text={question.text} />
      </p>
      {question.commands?.map((command, index) => (
        <pre key={index} className="command">
          {spelledOut(command)}
        </pre>
      ))}
      {waiting ? <Reply {...props} /> : <p className="soft">{describeAnswer(question, answer)}</p>}
    </article>
  );
}
