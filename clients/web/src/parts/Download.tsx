import { useAction } from "../api/calls";
import { download } from "../api/files";
import type { FilePart } from "../gen/lazaret/v1/manifest_pb";
import { Dialog } from "./Dialog";
import { Failure } from "./Notice";

interface Props {
  label: string;
  fileName: string;
  parts: () => AsyncIterable<FilePart>;
}

export function Download({ label, fileName, parts }: Props) {
  const saving = useAction(() => download(fileName, parts()));
  return (
    <>
      <button type="button" disabled={saving.isPending} onClick={() => saving.mutate()}>
        {saving.isPending ? "Preparing…" : label}
      </button>
      {saving.error && (
        <Dialog title={`${fileName} was not saved`} onClose={saving.reset}>
          <Failure error={saving.error} />
        </Dialog>
      )}
    </>
  );
}
