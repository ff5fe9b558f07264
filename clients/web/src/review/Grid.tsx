// The rejections as a spreadsheet, beside the details of the one under the cursor.
import { type KeyboardEvent, useEffect, useState } from "react";
import type { Report } from "../gen/lazaret/v1/manifest_pb";
import type { Rejection } from "../gen/lazaret/v1/rejection_pb";
import { fieldsOf } from "../manifest/standing";
import { Empty, Loading } from "../parts/Loaded";
import { Failure } from "../parts/Notice";
import { cellOf } from "./cells";
import { type Column, useCursor } from "./cursor";
import { Details } from "./Details";
import type { Editing } from "./editing";
import type { Filter } from "./filter";
import { CURSOR_ID, GridHead, GridRow } from "./GridRow";
import { useRows } from "./rows";
import { useViewport } from "./viewport";

/** As in review.css. The line and its state stay put, and must not cover the cursor. */
const FIXED_COLUMNS_PX = 88 + 118;

interface Props {
  report: Report;
  filter: Filter;
  total: bigint | undefined;
  editing: Editing;
  mayEdit: boolean;
  ticked: bigint[];
  onTick: (line: bigint) => void;
}

export function Grid({ report, filter, total, editing, mayEdit, ticked, onTick }: Props) {
  const fields = fieldsOf(report);
  const { scroller, first, size, over } = useViewport();
  const rows = useRows(report.manifestId, filter, total, first, first + size);
  const scroll = over(rows.count);

  const shown = Array.from({ length: Math.max(0, Math.min(size, rows.count - first)) }, (_, index) => first + index);
  const cursor = useCursor(rows, shown, fields, editing.drafts);
  const { row, column, current, detailed } = cursor;
  const [editor, setEditor] = useState<{ line: bigint; field: string }>();

  useEffect(() => {
    const [element, cell] = [scroller.current, document.getElementById(CURSOR_ID)];
    if (!element || !cell) return;
    const left = Math.min(
      cell.offsetLeft - FIXED_COLUMNS_PX,
      Math.max(element.scrollLeft, cell.offsetLeft + cell.offsetWidth - element.clientWidth),
    );
    element.scrollTo({ left });
  }, [scroller, column]);

  function moveTo(toRow: number, toColumn?: Column) {
    setEditor(undefined);
    scroll.reveal(cursor.moveTo(toRow, toColumn));
  }

  function edit(typed?: string) {
    const field = fields[column];
    if (!mayEdit || !current || field === undefined) return;
    moveTo(row);
    setEditor({ line: current.line, field });
    if (typed !== undefined) editing.type(current, field, typed);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    // Windows reports AltGr, which types € on many keyboards, as Ctrl and Alt.
    const isAltGr = event.getModifierState("AltGraph");
    const isCommand = (event.ctrlKey || event.metaKey) && !isAltGr;
    // The browser goes on to paste into the editor that this opens.
    if (isCommand && event.key === "v") return edit("");
    const keys: Record<string, () => void> = {
      ArrowUp: () => moveTo(row - 1),
      ArrowDown: () => moveTo(row + 1),
      ArrowLeft: () => moveTo(row, column - 1),
      ArrowRight: () => moveTo(row, column + 1),
      PageUp: () => moveTo(row - size),
      PageDown: () => moveTo(row + size),
      Home: () => (isCommand ? moveTo(0) : moveTo(row, 0)),
      End: () => (isCommand ? moveTo(rows.count) : moveTo(row, fields.length)),
      Enter: () => edit(),
      F2: () => edit(),
      Delete: () => edit(""),
      Backspace: () => edit(""),
      " ": () => current && onTick(current.line),
    };
    const isTyping = event.key.length === 1 && !isCommand && (isAltGr || !event.altKey);
    const act = keys[event.key] ?? (isTyping ? () => edit(event.key) : undefined);
    if (!act) return;
    event.preventDefault();
    act();
  }

  function onEditorKey(event: KeyboardEvent, rejection: Rejection, field: string) {
    if (!["Enter", "Escape", "Tab"].includes(event.key) || event.nativeEvent.isComposing) return;
    event.preventDefault();
    editing.grid.current?.focus();
    moveTo(row, event.key === "Tab" ? column + (event.shiftKey ? -1 : 1) : undefined);
    if (event.key === "Escape") editing.type(rejection, field, undefined);
    if (event.key === "Enter") editing.propose(rejection.line);
  }

  function editorIn(rejection: Rejection, field: string) {
    if (editor?.line !== rejection.line || editor.field !== field) return undefined;
    const { corrected, received, problem } = cellOf(rejection, field);
    return (
      <input
        autoFocus
        aria-label={`${field}, line ${rejection.line}`}
        value={editing.drafts.of(rejection.line)?.values.get(field) ?? (problem ? received : corrected || received)}
        onChange={(event) => editing.type(rejection, field, event.target.value)}
        onFocus={({ target }) => editing.drafts.of(rejection.line)?.values.has(field) || target.select()}
        onBlur={({ relatedTarget }) => relatedTarget && setEditor(undefined)}
        onKeyDown={(event) => onEditorKey(event, rejection, field)}
      />
    );
  }

  return (
    <div className="workbench">
      <div className="scroller" ref={scroller} onScroll={scroll.onScroll}>
        <div style={{ height: scroll.height }}>
          <table
            ref={editing.grid}
            role="grid"
            tabIndex={0}
            aria-label="Rejections"
            aria-rowcount={rows.count + 1}
            aria-readonly={!mayEdit}
            aria-activedescendant={current && shown.includes(row) ? CURSOR_ID : undefined}
            onKeyDown={onKeyDown}
          >
            <GridHead report={report} rows={shown.flatMap((index) => rows.at(index) ?? [])} />
            <tbody>
              {shown.map((index) => (
                <GridRow
                  key={rows.at(index)?.line ?? `unloaded ${index}`}
                  report={report}
                  index={index}
                  rejection={rows.at(index)}
                  drafts={editing.drafts}
                  cursor={index === row ? column : undefined}
                  ticked={ticked}
                  editorIn={editorIn}
                  onTick={onTick}
                  onPoint={(toColumn) => moveTo(index, toColumn)}
                  onEdit={edit}
                />
              ))}
            </tbody>
          </table>
          {rows.count === 0 && !rows.error && (rows.isLoading ? <Loading /> : <Empty>No rejection matches.</Empty>)}
        </div>
      </div>
      <aside className="details stack" aria-label="The line under the cursor" tabIndex={0}>
        <Failure error={rows.error} />
        {detailed && <Details key={detailed.line} report={report} row={detailed} editing={editing} mayEdit={mayEdit} />}
      </aside>
    </div>
  );
}
