// Stores a cartridge whenever a game has saved to its flash memory or EEPROM.

import type { SavedCartridge } from "../../wasm/breadbin";
import type { SavedGames, Stored } from "./items";
import type { Library } from "./library";

/**
 * The saves of one run of a game.
 *
 * A running game cannot take up what another tab saves. So each run replaces only the version that it came from.
 */
export class GameSaver {
  constructor(
    private readonly library: Library,
    private readonly id: string,
    private readonly name: string,
    private previous: Stored<SavedGames> | undefined,
  ) {}

  keep({ bytes, lacksHistory }: SavedCartridge): void {
    const replaced = lacksHistory ? undefined : this.previous;
    this.previous = this.library.save({ kind: "cartridge", name: this.name, bytes }, replaced, this.id);
  }
}
