// Stores what the printer prints, as a text that is only ever added to.

import { stem } from "../dom";
import { complain } from "../messages";
import { OWN_DISK, type DiskChoice } from "./disks";
import type { Library } from "./library";

/** A program that prints for ever must not fill the browser's storage. */
const MAX_CHARACTERS = 1_000_000;

/** Each disk has a printout of the same id. */
export function addToPrintout(library: Library, disk: DiskChoice, printed: string): void {
  const old = library.find("printout", disk.id);
  const name = old?.name ?? `${disk.id === OWN_DISK ? "my" : stem(disk.name)} printout.txt`;
  const text = old?.text ?? "";
  // The piece that crosses the limit is kept, or a shorter one after it would leave a gap.
  if (text.length < MAX_CHARACTERS) library.save({ kind: "printout", name, text: text + printed }, old, disk.id);
  else complain(`${name} is full, so no more is printed. Download it and delete it in Files.`, "printer");
}
