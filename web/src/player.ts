// The machine by itself: in play.html for embedding, and in the page that src/standalone.ts makes.

import loadModule, { identify, type Hardware } from "../wasm/breadbin";
import { example, listingAt } from "./address";
import { download, html, stem } from "./dom";
import { icon, iconButton } from "./icons";
import { asSoftware, Computer, type Software } from "./machine/computer";
import { attempt, complain, reason } from "./messages";
import { diskOf, fingerprint, type DiskChoice } from "./storage/disks";
import { Library } from "./storage/library";
import styles from "./styles/player.css?inline";

/** The build fills this in. */
declare const MODULE_PATH: string;

const packed = document.currentScript?.dataset ?? {};

async function unpack(address: string): Promise<Uint8Array> {
  const { body } = await fetch(address);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

async function packedSoftware(name: string, address: string): Promise<[Software, DiskChoice]> {
  const bytes = await unpack(address);
  const [disk = { name: `${stem(name)}.d64` }] = identify(name, bytes).disks;
  return [
    { name, bytes },
    { ...disk, id: fingerprint(bytes) },
  ];
}

function linkedSoftware(): [Software, DiskChoice] {
  const listing = listingAt(location.hash) ?? example("gravity");
  return [asSoftware(listing), diskOf(listing)];
}

async function start(): Promise<void> {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  document.adoptedStyleSheets = [sheet];
  const module = packed.module ? await unpack(packed.module) : MODULE_PATH;
  const [library] = await Promise.all([Library.open(), loadModule({ module_or_path: module })]);
  const [software, disk] = packed.software
    ? await packedSoftware(packed.name ?? "", packed.software)
    : linkedSoftware();

  const computer = new Computer(library);
  if (packed.chips) computer.emulator.configure(JSON.parse(packed.chips) as Hardware);
  const again = iconButton("again", "Start again", () => {
    attempt(() => computer.start(software, disk));
    computer.focus();
  });
  const save = iconButton("disk", "Download the disk", () => {
    const stored = library.find("disk", disk.id);
    if (stored) download(stored.name, stored.bytes);
  });
  const savePrintout = iconButton("printer", "Download the printout", () => {
    const stored = library.find("printout", disk.id);
    if (stored) download(stored.name, stored.text);
  });
  computer.listeners.add(() => {
    save.hidden = !computer.disk?.stored;
    savePrintout.hidden = !library.find("printout", disk.id);
  });
  computer.buttons.prepend(again, save, savePrintout);
  if (!packed.software) {
    const link = { class: "key", href: `./${location.hash}`, target: "_blank", title: "Open the listing in breadbin" };
    computer.buttons.prepend(html("a", link, icon("numbers"), "Edit"));
  }
  document.title = stem(software.name);
  document.body.append(html("main", {}, computer.element));
  computer.start(software, disk);
  // An embedded player must not take the keys from the page around it.
  if (window === parent) computer.focus();
}

addEventListener("hashchange", () => location.reload());
start().catch((error: unknown) => complain(reason(error)));
