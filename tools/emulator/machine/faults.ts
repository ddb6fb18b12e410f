import { DiagnosticError, error } from "../../../runtime/diagnostics/index.ts";

/** A fault whose instruction is not known where it is found. */
export class UnplacedFault extends Error {}

/** Stops the run from within a host's callback. The emulator adds the instruction, its address and the lane. */
export function guestFault(message: string): never {
  throw new UnplacedFault(message);
}

export class GuestFault extends DiagnosticError {
  /** That of the instruction. */
  readonly address: number;
  readonly lane: number | undefined;

  /** `place` shows the address, its symbol and the instruction. */
  constructor(message: string, address: number, lane: number | undefined, place: string) {
    const note = { message: `${lane === undefined ? "" : `in lane ${lane}, `}at ${place}` };
    super([error(message, undefined, note)]);
    this.address = address;
    this.lane = lane;
  }
}
