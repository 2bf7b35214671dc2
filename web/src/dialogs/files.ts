// The user's listings, disks, tapes, saved games and printouts.

import { Cassette, Disk, identify, toPrg, type ListedFile } from "../../wasm/breadbin";
import { button, counted, download, html, part, stem } from "../dom";
import { icon } from "../icons";
import { asSoftware } from "../machine/computer";
import { attempt, reason, tell } from "../messages";
import { UNTITLED } from "../open-listing";
import { diskOf, type DiskChoice } from "../storage/disks";
import type { Listing, MediumImage, Printout, SavedGames, Stored } from "../storage/items";
import type { Studio } from "../studio";
import { dialog } from "./dialog";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function downloadListing(listing: Listing, format: "bas" | "prg" | "d64"): void {
  const { name, bytes } = asSoftware(listing);
  if (format === "bas") return download(name, bytes);
  const prg = toPrg(name, bytes);
  download(`${listing.name}.${format}`, format === "prg" ? prg : Disk.imageWith(listing.name, prg));
}

function action(label: string, of: string, act: () => void): HTMLElement {
  return button({ class: "small", "aria-label": `${label}: ${of}` }, () => attempt(act), label);
}

function row(title: Node, details: string, ...actions: HTMLElement[]): HTMLElement {
  return html(
    "li",
    {},
    html("div", {}, title, html("small", {}, details)),
    html("div", { class: "actions" }, ...actions),
  );
}

export function filesDialog(studio: Studio): HTMLDialogElement {
  const { library, computer } = studio;
  const element = dialog("files", fill);
  library.listeners.add(() => {
    if (element.open) fill();
  });

  function closing(act: () => void): () => void {
    return () => {
      element.close();
      attempt(act);
    };
  }

  function remove(item: Stored<Listing | MediumImage | SavedGames | Printout>): HTMLElement {
    return action("Delete", item.name, () => {
      if (confirm(`Delete "${item.name}" for good?`)) library.remove(item);
    });
  }

  /** Two tabs that change the same thing at once each leave their version. */
  function dated(item: Stored, all: Stored[]): string {
    const isTwin = all.some((other) => other !== item && other.id === item.id);
    return DATES.format(item.savedAt) + (isTwin ? " · changed in two tabs at once, so both versions are kept" : "");
  }

  function listingRow(listing: Stored<Listing>, _: number, all: Stored[]): HTMLElement {
    const open = closing(() => studio.open(listing));
    const title = button({ class: "title", "aria-current": String(studio.current.shows(listing)) }, open, listing.name);
    const downloads = (["bas", "prg", "d64"] as const).map((format) =>
      action(`.${format}`, listing.name, () => downloadListing(listing, format)),
    );
    const details = `${counted(listing.text.trimEnd().split("\n").length, "line")} · ${dated(listing, all)}`;
    return row(title, details, ...downloads, remove(listing));
  }

  function fileRow(file: ListedFile, read: () => Uint8Array, disk: DiskChoice): HTMLElement {
    const name = `${file.name}.${file.extension}`;
    const save = file.extension ? [action(`.${file.extension}`, file.name, () => download(name, read()))] : [];
    const details = file.blocks === undefined ? "" : counted(file.blocks, "block");
    if (file.extension !== "prg") return row(html("span", { class: "title" }, file.name), details, ...save);
    const run = closing(() => studio.runFile({ name, bytes: read(), disks: [disk] }));
    const list = action(".bas", file.name, () => {
      const { text } = identify(name, read());
      if (text === undefined) throw new Error(`${file.name} is not plain BASIC, so it has no listing.`);
      download(`${file.name}.bas`, text);
    });
    return row(button({ class: "title" }, run, file.name), details, list, ...save);
  }

  /** A disk or a tape with its files, whose programs run with `disk` in the drive. */
  function imageRow(
    image: MediumImage | Stored<MediumImage>,
    details: string,
    disk: DiskChoice,
    ...actions: HTMLElement[]
  ): HTMLElement {
    const { kind, name, bytes } = image;
    const reader = kind === "disk" ? Disk : Cassette;
    const save = action(name.slice(name.lastIndexOf(".")), name, () => download(name, bytes));
    const made = row(
      html("span", { class: "title" }, icon(kind), name),
      details,
      ...actions,
      save,
      ...("key" in image ? [remove(image)] : []),
    );
    try {
      const files = reader
        .files(name, bytes)
        .map((file, index) => fileRow(file, () => reader.read(name, bytes, index), disk));
      made.append(html("ul", {}, ...files));
    } catch (error) {
      made.append(html("ul", {}, html("li", {}, `Its files cannot be listed: ${reason(error)}`)));
    }
    return made;
  }

  function diskRow(choice: DiskChoice, details: string): HTMLElement {
    const { name, bytes = new Uint8Array(), stored = { kind: "disk" as const, name, bytes } } = choice;
    if (computer.disk?.isCurrent(choice)) return imageRow(stored, `In drive 8 · ${details}`, choice);
    const insert = action("Insert", name, () => {
      computer.insert(choice);
      fill();
      tell(`${name} is in drive 8.`);
    });
    return imageRow(stored, details, choice, insert);
  }

  function cartridgeRow(saved: Stored<SavedGames>): HTMLElement {
    const { id, name, bytes } = saved;
    const isLatest = saved === library.find("cartridge", id);
    const run = closing(() => {
      // A game carries on from its latest version, so the chosen one becomes that.
      if (!isLatest) library.save(saved, saved);
      studio.runFile({ name, bytes, savesId: id, disks: [] });
    });
    const details = `${isLatest ? "Saved games" : "Earlier saved games"} · ${DATES.format(saved.savedAt)}`;
    const save = action(".crt", name, () => download(name, bytes));
    return row(button({ class: "title" }, run, icon("chip"), name), details, save, remove(saved));
  }

  function printoutRow(printout: Stored<Printout>, _: number, all: Stored[]): HTMLElement {
    const { name, text } = printout;
    const save = action(".txt", name, () => download(name, text));
    return row(html("span", { class: "title" }, icon("printer"), name), dated(printout, all), save, remove(printout));
  }

  function fill(): void {
    const stored = library.all("disk");
    const untouched = studio.file?.disks.filter(({ id }) => !library.find("disk", id)) ?? [];
    part("listings").replaceChildren(...library.all("listing").map(listingRow));
    part("disks").replaceChildren(
      ...untouched.map((choice) => diskRow(choice, "as you opened it")),
      ...stored.map((disk) => diskRow({ id: disk.id, name: disk.name, stored: disk }, dated(disk, stored))),
      ...library
        .all("tape")
        .map((tape, _, all) =>
          imageRow(tape, dated(tape, all), diskOf({ ...UNTITLED, name: stem(tape.name), disk: tape.id })),
        ),
    );
    part("outputs").replaceChildren(
      ...library.all("cartridge").map(cartridgeRow),
      ...library.all("printout").map(printoutRow),
    );
  }

  return element;
}
