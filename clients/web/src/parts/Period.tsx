// A span of whole days, which lives in the address.
import { useParameters } from "../shell/address";
import { midnight } from "../words/times";
import { FilterField } from "./FilterField";

/** As the service's filters take it: `to` is the midnight after the last day. */
export function usePeriod() {
  const parameter = useParameters();
  return { from: midnight(parameter("from")), to: midnight(parameter("to"), 1) };
}

export function PeriodFields() {
  return (
    <>
      <FilterField name="from" label="From" type="date" />
      <FilterField name="to" label="To" type="date" />
    </>
  );
}
