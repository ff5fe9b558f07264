// The stream of record ids behind a count: its start for the page, or all of it as a file.
import { client } from "../api/client";
import { save } from "../api/files";
import { ListIdsRequest_Set as IdSet, type RecordId } from "../gen/lazaret/v1/manifest_pb";

export async function firstIds(manifestId: string, set: IdSet, count: number) {
  const stream = new AbortController();
  let ids: RecordId[] = [];
  for await (const part of client.listIds({ manifestId, set }, { signal: stream.signal })) {
    ids = ids.concat(part.ids);
    if (ids.length >= count) break;
  }
  stream.abort();
  return ids.slice(0, count);
}

// The apostrophe keeps a spreadsheet from running a key as a formula.
const csvText = (text: string) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
const csvLine = (id: RecordId) => `${id.line},${csvText(id.key)},${id.amount},${csvText(id.currency)},${id.note}\r\n`;

export async function saveIds(manifestId: string, set: IdSet) {
  const content = ["\uFEFFline,key,amount,currency,note\r\n"];
  for await (const { ids } of client.listIds({ manifestId, set })) content.push(ids.map(csvLine).join(""));
  save(`manifest-${manifestId}-${IdSet[set].toLowerCase()}.csv`, content);
}
