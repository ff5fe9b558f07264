// Files, to the service and from it.
import { fromJsonString } from "@bufbuild/protobuf";
import { type FilePart, type UploadResponse, UploadResponseSchema } from "../gen/lazaret/v1/manifest_pb";
import { refusalIn, unreachable } from "./failure";

/** Posts the file as a plain body. fetch() cannot tell how much has gone, hence XMLHttpRequest. */
export async function upload(file: File, onProgress?: (bytes: number) => void): Promise<UploadResponse> {
  const request = new XMLHttpRequest();
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.upload.onprogress = (event) => onProgress?.(event.loaded);
    request.open("POST", `/upload?name=${encodeURIComponent(file.name)}`);
    request.send(file);
  });
  if (request.status === 0) throw unreachable();
  if (request.status !== 200) throw refusalIn(request.responseText);
  return fromJsonString(UploadResponseSchema, request.responseText, { ignoreUnknownFields: true });
}

export function save(name: string, content: BlobPart[]) {
  const link = document.createElement("a");
  // With this type the browser saves an HTML report, and never opens it as a page of the console's origin.
  link.href = URL.createObjectURL(new Blob(content, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves the stream as a file, and only if all of it came. */
export async function download(name: string, parts: AsyncIterable<FilePart>) {
  const content: BlobPart[] = [];
  for await (const part of parts) content.push(new Blob([part.data.slice()]));
  save(name, content);
}
