import { type ReactNode, type SyntheticEvent, useId, useLayoutEffect, useRef } from "react";
import { Form } from "./Form";
import { Failure } from "./Notice";

/** Keeps a <dialog> modal while it is mounted. The browser holds the focus in it, and gives it back afterwards. */
export function useModal() {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return ref;
}

interface Props {
  title: string;
  onClose: () => void;
  /** What the dialog asks to do. Without it, the dialog only informs. */
  confirm?: {
    label: string;
    action: { mutate: () => void; isPending: boolean; error: Error | null };
    isReady?: boolean;
  };
  isWide?: boolean;
  children: ReactNode;
}

export function Dialog({ title, onClose, confirm, isWide, children }: Props) {
  const dialog = useModal();
  const id = useId();
  // A file input sends "cancel" too, when its chooser is dismissed.
  const onCancel = ({ target }: SyntheticEvent) => target === dialog.current && onClose();
  return (
    <dialog ref={dialog} className={isWide ? "wide" : undefined} aria-labelledby={id} onCancel={onCancel}>
      <Form onSubmit={() => confirm?.action.mutate()}>
        <h2 id={id}>{title}</h2>
        <div className="stack">{children}</div>
        <Failure error={confirm?.action.error} />
        <div className="row end">
          <button type="button" onClick={onClose}>
            {confirm ? "Cancel" : "Close"}
          </button>
          {confirm && (
            <button className="primary" disabled={confirm.action.isPending || confirm.isReady === false}>
              {confirm.action.isPending ? "Working…" : confirm.label}
            </button>
          )}
        </div>
      </Form>
    </dialog>
  );
}
