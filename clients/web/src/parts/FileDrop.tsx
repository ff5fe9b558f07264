import { useState } from "react";
import { fileSize } from "../words/figures";

interface Props {
  label: string;
  file: File | undefined;
  onChange: (file: File) => void;
}

/** An unseen file input covers the whole area, so dropping, clicking and the keyboard are the browser's own. */
export function FileDrop({ label, file, onChange }: Props) {
  const [isOver, setOver] = useState(false);
  return (
    <div className={isOver ? "drop over" : "drop"}>
      <strong>{file ? file.name : "Drop a file here, or choose one"}</strong>
      <span className="quiet">{file ? `${fileSize(file.size)} · drop another to replace it` : label}</span>
      <input
        type="file"
        aria-label={label}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onChange={({ target }) => {
          setOver(false);
          if (target.files?.[0]) onChange(target.files[0]);
          target.value = ""; // so that the same name can be chosen again, once the file is mended
        }}
      />
    </div>
  );
}
