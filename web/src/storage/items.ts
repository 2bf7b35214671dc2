// Version 1 of what is stored in the browser. Every later release must read it: see docs/browser.md.

export interface Listing {
  kind: "listing";
  name: string;
  text: string;
  /** The id of the disk that is in the drive when it runs. */
  disk: string;
}

export interface MediumImage {
  kind: "disk" | "tape";
  /** With the extension of its format. */
  name: string;
  bytes: Uint8Array;
}

/** A cartridge with the games that have been saved to it. */
export interface SavedGames {
  kind: "cartridge";
  name: string;
  /** As a `.crt`. */
  bytes: Uint8Array;
}

export interface Printout {
  kind: "printout";
  name: string;
  text: string;
}

export interface Hardware {
  kind: "hardware";
  ntsc: boolean;
  c64c: boolean;
  kernal?: Uint8Array;
  basic?: Uint8Array;
  chargen?: Uint8Array;
  dos?: Uint8Array;
}

export type Item =
  Listing | (MediumImage & { kind: "disk" }) | (MediumImage & { kind: "tape" }) | SavedGames | Printout | Hardware;
export type Kind = Item["kind"];

/** One version of an item. It is never changed, only replaced by another. */
export type Stored<T extends Item = Item> = T & {
  /** Different for each version. */
  key: string;
  /** The same for every version. */
  id: string;
  /** Milliseconds since 1970. */
  savedAt: number;
};

export function isStored(value: unknown): value is Stored {
  const { kind, key, id, savedAt, name, text, disk, bytes } = Object(value) as Record<string, unknown>;
  const areTexts = (...fields: unknown[]): boolean => fields.every((field) => typeof field === "string");
  const isWhole =
    (kind === "listing" && areTexts(name, text, disk)) ||
    ((kind === "disk" || kind === "tape" || kind === "cartridge") && areTexts(name) && bytes instanceof Uint8Array) ||
    (kind === "printout" && areTexts(name, text)) ||
    kind === "hardware";
  return isWhole && areTexts(key, id) && typeof savedAt === "number";
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
}
