import { figure } from "../words/figures";

interface Money {
  amount: string;
  currency: string;
}

export function Amount({ amount, currency }: Money) {
  if (amount === "") return <span className="quiet">unreadable</span>;
  return (
    <span className="amount">
      {figure(amount)}
      {currency && <span className="currency"> {currency}</span>}
    </span>
  );
}

/** One line for each currency, and one for the records that are in no sum. */
export function Amounts({ amounts, unknown = 0n }: { amounts: Money[]; unknown?: bigint }) {
  if (amounts.length === 0 && unknown === 0n) return <span className="quiet">–</span>;
  return (
    <>
      {amounts.map(({ amount, currency }) => (
        <div key={currency}>
          <Amount amount={amount} currency={currency} />
        </div>
      ))}
      {unknown > 0n && <div className="quiet">{figure(unknown)} unreadable</div>}
    </>
  );
}
