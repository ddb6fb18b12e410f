// GFX90A gets a 64-bit shift wrong if the amount is in the last register of a block of eight, and the next block is
// not allocated. How many blocks there will be is not known here, so such an amount is always copied elsewhere.
import { isRegisters, type MachineFunction, OutOfRegisters, type Patterns, Unit } from "tdgen/runtime/isel";

const WIDE_SHIFT = /^V_(LSHL|LSHR|ASHR)REV_[BI]64/;
const endsBlock = (register: number): boolean => register % 8 === 7;

export function moveShiftAmounts(machine: MachineFunction, patterns: Patterns): void {
  let spare: Unit | undefined;
  machine.code = machine.code.flatMap((each) => {
    const [amount, ...others] = each.inputs;
    if (!WIDE_SHIFT.test(each.instruction.name) || !isRegisters(amount)) return each;
    const [{ bank, register }] = amount;
    if (!patterns.table.banks[bank].perThread || !endsBlock(register)) return each;
    spare ??= unusedRegister(machine, bank);
    const instruction = patterns.instruction("V_MOV_B32_e32");
    const copy = { instruction, outputs: [[spare]], inputs: [amount], origin: "avoids a fault in 64-bit shifts" };
    return [copy, { ...each, inputs: [[spare], ...others] }];
  });
}

function unusedRegister({ code, convention, patterns, results }: MachineFunction, bank: number): Unit {
  const operands = code.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]).filter(isRegisters);
  const used = new Set([...operands.flat(), ...results].flatMap((unit) => (unit.bank === bank ? unit.register : [])));
  const scratch = convention.scratch.flatMap((set) => (set.bank === bank ? set.registers : []));
  const register = scratch.find((each) => !used.has(each) && !endsBlock(each));
  if (register === undefined) throw new OutOfRegisters(patterns.table.banks[bank].name);
  return new Unit(bank, register);
}
