import { questionIn } from "../api/failure";
import { Failure, Notice } from "../parts/Notice";

/** Why a file was refused. What the file left open is put as a question, and the answer is a setting. */
export function Refusal({ error, onAnswer }: { error: Error | null; onAnswer: (setting: string) => void }) {
  if (!error) return null;
  const question = questionIn(error);
  if (!question) return <Failure error={error} />;
  return (
    <Notice tone="wait">
      <div className="stack" role="alert">
        <strong>{question.text}</strong>
        <pre>{question.examples.join("\n")}</pre>
        <div className="row">
          Which is meant?
          {question.answers.map(({ meaning, setting }) => (
            <button key={setting} type="button" onClick={() => onAnswer(setting)}>
              {meaning}
            </button>
          ))}
        </div>
      </div>
    </Notice>
  );
}
