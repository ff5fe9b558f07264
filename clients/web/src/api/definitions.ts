// The definitions, which several views offer as a choice.
import type { Definition } from "../gen/lazaret/v1/definition_pb";
import { useList } from "./calls";

/** The newest version of each. */
export const useDefinitions = () => useList("listDefinitions", {}, (page) => page.definitions, { readsAll: true });

export const newsOfSaving = ({ name, version, notes }: Definition) =>
  [`Saved ${name}, version ${version}.`, ...notes].join(" ");
