// Keeps the disk in drive 8, and the tape that goes with it, in step with their stored images.

import { Cassette, Disk, checksum } from "../../wasm/breadbin";
import { stem } from "../dom";
import { attempt } from "../messages";
import type { MediumImage, Listing, Stored } from "./items";
import type { Library } from "./library";

/** The id of the disk that the user's own programs and the examples share. */
export const OWN_DISK = "mine";

/** The id for a disk that belongs with these bytes, so that it is found again when they are next opened. */
export function fingerprint(bytes: Uint8Array): string {
  return `${checksum(bytes).toString(36)}-${bytes.length.toString(36)}`;
}

/** Which disk to use, and what it is until something has been stored under its id: blank, without `bytes`. */
export interface DiskChoice {
  id: string;
  name: string;
  bytes?: Uint8Array;
  /** The very version to use, where two tabs have each left one. */
  stored?: Stored<MediumImage>;
}

/** The disk that a listing runs with. */
export function diskOf({ disk, name }: Listing): DiskChoice {
  return { id: disk, name: disk === OWN_DISK ? "my disk.d64" : `${name}.d64` };
}

class Kept<Medium extends Disk | Cassette> {
  stored: Stored<MediumImage> | undefined;

  constructor(
    private readonly library: Library,
    private readonly kind: MediumImage["kind"],
    readonly choice: DiskChoice,
    readonly medium: Medium,
  ) {
    this.stored = choice.stored ?? library.find(kind, choice.id);
    const image = this.stored ?? choice;
    if (image.bytes) medium.replace(image.name, image.bytes);
    library.followers.add(this.follow);
  }

  get id(): string {
    return this.choice.id;
  }

  get isDeleted(): boolean {
    return this.stored !== undefined && this.library.state(this.stored) === "removed";
  }

  keep(): void {
    const bytes = this.medium.takeChange();
    const { name } = this.stored ?? this.choice;
    if (bytes) this.stored = this.library.save({ kind: this.kind, name, bytes }, this.stored, this.choice.id);
  }

  close(): void {
    this.keep();
    this.library.followers.delete(this.follow);
    this.medium.free();
  }

  private readonly follow = (key: string | undefined, next: Stored): void => {
    if (next.kind !== this.kind || next.id !== this.choice.id || key !== this.stored?.key) return;
    this.stored = next;
    attempt(() => this.medium.replace(next.name, next.bytes));
  };
}

export class KeptDisk extends Kept<Disk> {
  constructor(library: Library, choice: DiskChoice) {
    super(library, "disk", choice, Disk.blank());
  }

  /** Whether this is the disk that `choice` means, and the user has not deleted it. */
  isCurrent({ id, stored = this.stored }: DiskChoice): boolean {
    return id === this.id && stored?.key === this.stored?.key && !this.isDeleted;
  }
}

/** Each disk has a tape of the same id, so that a stranger's program is kept from the user's tape too. */
export class KeptTape extends Kept<Cassette> {
  constructor(library: Library, { id, name }: DiskChoice) {
    super(library, "tape", { id, name: `${id === OWN_DISK ? "my tape" : stem(name)}.tap` }, Cassette.blank());
  }

  isCurrent({ id }: DiskChoice): boolean {
    return id === this.id && !this.isDeleted;
  }
}
