// Moving the lanes of a condition. No instruction does that, so it is done on a vector with a lane for each.

def is_condition       : GuardHook<"./select/conditions.ts", "isCondition">;
def gathers_condition  : GuardHook<"./select/conditions.ts", "gathersCondition">;
def shuffled_condition : NodeHook<"./select/conditions.ts", "shuffledCondition">;
def extended_condition : NodeHook<"./select/conditions.ts", "extendedCondition">;
def gathered_condition : NodeHook<"./select/conditions.ts", "gatheredCondition">;

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in {
  defvar length = (i32 bytes);
  def : Rewrite<(shufflevector:$node $q, $p), (shuffled_condition $node, length), [(is_condition $q)]>;

  // Fewer lanes than a vector has words have no register of their own.
  foreach extend = [zext, sext] in
    def : Rewrite<(extend:$node (extract:$part $q, $at)), (extended_condition $node, length),
                  [(is_condition $part), (setult (size_of $part), !div(bytes, 4)), (setule (size_of $node), !mul(bytes, 8))]>;

  def : Rewrite<(bitcast:$node $q), (gathered_condition $node, length), [(gathers_condition $node)]>;
  def : Rewrite<(extract:$node $q, $at), (gathered_condition $node, length), [(gathers_condition $node)]>;
}

// A few lanes that have been gathered are the low bits of a word.
foreach type = [i8, i16, i32] in
  def : Split<(type (zext (extract:$bits $word, 0))),
              (and (type (extract $word, 0)), (extract (i32 (add (shl 1, (size_of $bits)), -1)), 0)),
              [(setult (size_of $bits), 8), (setule 32, (size_of $word))]>;
