import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { signIn } from "../api/client";
import { useModal } from "../parts/Dialog";
import { Field, Form } from "../parts/Form";
import { Failure, Notice } from "../parts/Notice";
import flag from "./flag.svg";

/** Covers the whole page. The token goes from its input to the service, and is kept nowhere. */
export function SignIn({ hasExpired, onSignedIn }: { hasExpired: boolean; onSignedIn: () => Promise<void> }) {
  const dialog = useModal();
  const token = useRef<HTMLInputElement>(null);
  const attempt = useMutation({ mutationFn: () => signIn(token.current?.value ?? "").then(onSignedIn) });
  return (
    <dialog ref={dialog} className="sign-in" aria-label="Sign in" onClose={() => dialog.current?.showModal()}>
      {!hasExpired && <title>Sign in · Lazaret</title>}
      <Form className="stack" onSubmit={attempt.mutate}>
        <img src={flag} alt="" width={36} height={36} />
        <h1>Sign in to Lazaret</h1>
        {hasExpired && <Notice tone="wait">Your sign-in has expired. What you were typing is still here.</Notice>}
        <Field
          label="Token"
          hint="From your administrator. The first one is in admin.token, in the server’s data folder."
        >
          <input ref={token} type="password" required autoComplete="off" />
        </Field>
        <Failure error={attempt.error} />
        <button className="primary" disabled={attempt.isPending}>
          Sign in
        </button>
      </Form>
    </dialog>
  );
}
