import type { Key, ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** A figure is aligned right. Neither a figure nor a tight column wraps. Paired columns are equally wide. */
  kind?: "figure" | "tight" | "paired";
  isTitleHidden?: boolean;
}

interface Props<Row> {
  rows: Row[];
  /** A column that is `false` is left out. */
  columns: (Column<Row> | false)[];
  keyOf?: (row: Row) => Key;
  classOf?: (row: Row) => string | undefined;
}

export function Table<Row>({ rows, columns, keyOf, classOf }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <table>
      <thead>
        <tr>
          {shown.map(({ title, kind, isTitleHidden }, index) => (
            <th key={index} scope="col" className={kind}>
              {isTitleHidden ? <span className="unseen">{title}</span> : title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index} className={classOf?.(row)}>
            {shown.map(({ cell, kind }, column) => (
              <td key={column} className={kind}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
