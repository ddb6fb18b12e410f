// The words that semantics have besides those of patterns. docs/semantics.md explains them.

foreach size = [2, 4, 24, 48] in def i#size : ValueType<"i" # size>;
def bf16 : ValueType<"bf16">;

// Statements. `set`, `when` and (trap "message") are among them.
def var;          // (var $name, value)
def do;           // (do statement, ...), which may end in a value.
def cond;         // (cond condition, result, ..., otherwise), of statements or of values.
def each;         // (each $index, count, statement, ...)
def lanes;        // (lanes statement, ...), for each active lane,
def all_lanes;    // or for each lane.
def jump;         // (jump address)
def halt;
def pause;        // (pause "why"): the thread stops after this instruction, and can go on.
def notify;       // (notify "name", value, ...) tells the host something.
def forward;      // (forward $vector): the packet's other instructions read its new value.
def discard;      // (discard $vector): it has its old value again after the packet.
def instruction;  // In an Enclosing, what it encloses.
def meaning;      // (meaning) is what the instruction's Meaning states, and (meaning OTHER) what another's does.

// Places and values.
def element;      // (element place, index), whose size is that of its type. The first is the lowest.
def in_lane;      // (in_lane value, lane)
def in_space;     // (in_space number, address, load) or (in_space number, address, value, store), for checking patterns.
def new;          // (new value), with registers as this instruction or packet has set them.
def written;      // (written register): whether it has been set so far in this packet.
def system_call;  // (system_call number, argument, ...)
def ask;          // (ask "name", value, ...): a value from the host.
def this_pc;
def next_pc;
def this_lane;
def own_lane : SDNode<i32, []>;  // The same, in a `Definition`.

// What is known before the instruction runs.
def has;             // (has $operand), (has $operand, "tag or part")
def is;              // (is $operand, "name or register file")
def part;            // (part $operand, "name"), which is an operand too.
def encoded;         // (encoded "field"): its bits.
def is_variant;      // (is_variant "end of its record's name")
def has_mark;        // (has_mark "a mark of its packet")
def on;              // (on Predicate)
def register_index;
def register_bits;
def lane_count;
def is_float;

// Operators, besides those of patterns.
foreach name = ["trunc", "fflush"] in def "" # name;
