// A C64 on the page: its case, screen, speaker, controls and drive. The studio and the player each have one.

import { Emulator, type Status } from "../../wasm/breadbin";
import { html, setPressed, setText, stem } from "../dom";
import { iconButton } from "../icons";
import { attempt, complain, reason } from "../messages";
import { fingerprint, KeptDisk, KeptTape, type DiskChoice } from "../storage/disks";
import { Drafts } from "../storage/drafts";
import type { Listing } from "../storage/items";
import type { Library } from "../storage/library";
import { addToPrintout } from "../storage/printouts";
import { GameSaver } from "../storage/saved-games";
import { startClock } from "./clock";
import { Display } from "./display";
import { readGamepads } from "./gamepads";
import { listenToKeys } from "./keyboard";
import { Speaker } from "./speaker";
import { touchJoystick, touchKeyboard } from "./touch";

/** How often the words and figures around the picture are brought up to date. */
const REFRESH_MS = 80;
const HURRIED_REFRESH_MS = 120;
/** How long the screen must stay the same before a screen reader is told what is new on it. */
const SETTLE_MS = 700;

/** A file for the machine. A listing's bytes are its text. */
export interface Software {
  name: string;
  bytes: Uint8Array;
  /** Where its cartridge's saved games are stored, if not under the fingerprint of `bytes`. */
  savesId?: string;
}

export function asSoftware({ name, text }: Listing): Software {
  return { name: `${name}.bas`, bytes: new TextEncoder().encode(text) };
}

export class Computer {
  readonly emulator = new Emulator();
  readonly element: HTMLElement;
  /** Where a page may add buttons of its own. */
  readonly buttons = html("div", { class: "case-buttons" });
  /** Called about twelve times a second. */
  readonly listeners = new Set<(status: Status) => void>();

  readonly display = new Display();
  private readonly speaker = new Speaker();
  private readonly drafts: Drafts;
  private readonly field = html("textarea", {
    id: "screen",
    "aria-label": "C64 keyboard. Tab leaves it.",
    "aria-describedby": "screen-text",
    inputmode: "none",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  private readonly text = html("pre", {
    id: "screen-text",
    class: "unseen",
    role: "region",
    "aria-label": "C64 screen",
  });
  private readonly news = html("div", { class: "unseen", "aria-live": "polite" });
  private readonly notice = html("div", { class: "notice", role: "status" });
  private readonly hint = html("span", { class: "case-hint" });
  private readonly driveLight = html("span", { class: "light drive", title: "Drive 8" });
  private inDrive: KeptDisk | undefined;
  private inDeck: KeptTape | undefined;
  private gameSaver: GameSaver | undefined;
  private isHurried = false;
  private refreshedAt = 0;
  private settling: number | undefined;
  private announced: string[] = [];

  constructor(private readonly library: Library) {
    this.drafts = new Drafts(library);
    const screen = html("div", { class: "tube" }, this.display.canvas, this.field, this.notice);
    const controls = { joystick: touchJoystick(this.emulator), keyboard: touchKeyboard(this.emulator) };
    const lights = html("span", { class: "lights" }, html("span", { class: "light power" }), this.driveLight);
    this.element = html(
      "section",
      { class: "computer", "aria-label": "Commodore 64" },
      screen,
      html("div", { class: "chin" }, lights, this.hint, this.buttons),
      controls.joystick,
      controls.keyboard,
      this.text,
      this.news,
    );
    this.addButtons(controls);
    listenToKeys(this.field, this.emulator);
    addEventListener("pagehide", ({ persisted }) => {
      try {
        // A page that the browser keeps for Back carries on from here, with its files still open.
        if (!persisted) this.emulator.close();
        this.keepWork();
      } finally {
        library.close();
      }
    });
    startClock(
      {
        periodMs: () => this.emulator.frameMilliseconds() * this.speaker.stretch,
        run: (frames, deadline) => this.run(frames, deadline),
        present: (now) => this.present(now),
      },
      (error) => complain(`The emulator has stopped (${reason(error)}). Reload the page to carry on.`, "emulator"),
    );
  }

  /** The disk that is in drive 8. */
  get disk(): KeptDisk | undefined {
    return this.inDrive;
  }

  /** Powers a fresh machine on. If that fails, the old one carries on. */
  start(software: Software | undefined, choice: DiskChoice, how: "run" | "load" = "run"): void {
    // The old machine closes its files as it goes, so a disk or tape that stays must be the same object for both.
    const disk = this.inDrive?.isCurrent(choice) ? this.inDrive : new KeptDisk(this.library, choice);
    const tape = this.inDeck?.isCurrent(choice) ? this.inDeck : new KeptTape(this.library, choice);
    const all = new Set([this.inDrive, this.inDeck, disk, tape]);
    try {
      let gameSaver: GameSaver | undefined;
      if (software && how === "run") gameSaver = this.launch(software, disk, tape);
      else this.emulator.load(software?.name ?? "", software?.bytes, disk.medium, tape.medium);
      this.keepWork();
      [this.inDrive, this.inDeck, this.gameSaver] = [disk, tape, gameSaver];
    } finally {
      for (const kept of all) if (kept !== this.inDrive && kept !== this.inDeck) kept?.close();
    }
  }

  /** Puts another disk in the drive of the machine that is running. */
  insert(choice: DiskChoice): void {
    if (this.emulator.status().loading) throw new Error("The drive is at work. Change the disk when its light is out.");
    const disk = new KeptDisk(this.library, choice);
    this.emulator.insert(disk.medium);
    this.inDrive?.close();
    this.inDrive = disk;
  }

  focus(): void {
    this.field.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Runs a file with any games that were saved to its cartridge, and gives what stores the next ones. */
  private launch({ name, bytes, savesId = fingerprint(bytes) }: Software, disk: KeptDisk, tape: KeptTape): GameSaver {
    const saved = this.library.find("cartridge", savesId);
    const carriesOn = this.emulator.run(name, bytes, disk.medium, tape.medium, saved?.bytes);
    const savesName = saved?.name ?? `${stem(name)}.saved.crt`;
    return new GameSaver(this.library, savesId, savesName, carriesOn ? saved : undefined);
  }

  private addButtons(controls: Record<"joystick" | "keyboard", HTMLElement>): void {
    const toggle = (name: "joystick" | "keyboard", isShown: boolean): HTMLElement => {
      const show = (wanted: boolean): void => {
        controls[name].hidden = !wanted;
        setPressed(made, wanted);
      };
      const made = iconButton(name, `On-screen ${name}`, () => show(Boolean(controls[name].hidden)));
      show(isShown);
      return made;
    };
    const sound = iconButton("sound", "Sound", () => setPressed(sound, this.speaker.toggle()));
    setPressed(sound, true);
    const full = iconButton("full", "Full screen", () => attempt(() => this.toggleFullScreen()));
    full.hidden = !document.fullscreenEnabled;
    this.buttons.append(
      toggle("joystick", matchMedia("(pointer: coarse)").matches),
      toggle("keyboard", false),
      sound,
      full,
    );
  }

  private async toggleFullScreen(): Promise<void> {
    await (document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen());
    this.focus();
  }

  private run(frames: number, deadline: number): boolean {
    this.emulator.setGamepads(...readGamepads());
    this.isHurried = this.emulator.advance(frames, deadline, this.speaker.rate);
    this.speaker.play(this.emulator.takeSamples());
    this.keepWork();
    return this.isHurried;
  }

  /** The disk and tape come first, since a draft is discarded once it has been saved there. */
  private keepWork(): void {
    if (!this.inDrive) return;
    this.inDrive.keep();
    this.inDeck?.keep();
    for (const news of this.emulator.takeDraftNews()) this.drafts.hear(news, this.inDrive.id);
    for (const cartridge of this.emulator.takeSavedGames()) this.gameSaver?.keep(cartridge);
    const printed = this.emulator.takePrinted();
    if (printed !== "") addToPrintout(this.library, this.inDrive.choice, printed);
  }

  private present(now: number): void {
    const isDue = now - this.refreshedAt >= (this.isHurried ? HURRIED_REFRESH_MS : REFRESH_MS);
    // In a hurry, time is better spent on the machine than on pictures that nobody can follow.
    const picture = isDue || !this.isHurried ? this.emulator.takePicture() : undefined;
    if (picture) this.display.show(picture);
    if (!isDue) return;
    this.refreshedAt = now;
    const status = this.emulator.status();
    this.showText(this.emulator.screenText());
    setText(this.notice, status.notice ?? "");
    setText(this.hint, this.hintFor(status));
    this.driveLight.classList.toggle("on", status.loading);
    for (const listener of this.listeners) listener(status);
  }

  private hintFor({ paused, playing }: Status): string {
    if (paused) return "Paused";
    if (document.activeElement !== this.field) return playing ? "Click the screen to play" : "Click the screen to type";
    return playing ? "Arrows move, space fires" : "Esc is RUN/STOP";
  }

  private showText(text: string): void {
    if (this.text.textContent === text) return;
    this.text.textContent = text;
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => {
      const lines = text.split("\n");
      const fresh = lines.filter((line) => line !== "" && !this.announced.includes(line));
      if (document.activeElement === this.field) this.news.textContent = fresh.join("\n");
      this.announced = lines;
    }, SETTLE_MS);
  }
}
