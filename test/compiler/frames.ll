; Frames that grow, are realigned or are large, and arguments that go through memory.
%pair = type { i32, [3 x i16] }

define void @make(ptr sret(%pair) %result, i32 %n) {
  store %pair { i32 7, [3 x i16] [i16 1, i16 2, i16 3] }, ptr %result
  %last = getelementptr %pair, ptr %result, i32 0, i32 1, i32 2
  %short = trunc i32 %n to i16
  store i16 %short, ptr %last
  ret void
}

; It changes its own copy only.
define i32 @take(ptr byval(%pair) %pair) {
  %first = load i32, ptr %pair
  store i32 0, ptr %pair
  %last = getelementptr %pair, ptr %pair, i32 0, i32 1, i32 2
  %short = load i16, ptr %last
  %wide = sext i16 %short to i32
  %product = mul i32 %first, %wide
  ret i32 %product
}

define { i32, i64, i8 } @three(i32 %n) {
  %result = insertvalue { i32, i64, i8 } { i32 0, i64 -5, i8 9 }, i32 %n, 0
  ret { i32, i64, i8 } %result
}

define i32 @grow(i32 %count, ptr %callee) {
  %aligned = alloca %pair, align 128
  %far = alloca [5000 x i32]
  %grown = alloca i32, i32 %count
  %far.end = getelementptr i32, ptr %far, i32 4999
  store volatile i32 100, ptr %far.end
  %grown.end = getelementptr i32, ptr %grown, i32 2
  store volatile i32 20, ptr %grown.end
  call void @make(ptr sret(%pair) %aligned, i32 -3)
  %once = call i32 %callee(ptr byval(%pair) %aligned)
  %again = call i32 %callee(ptr byval(%pair) %aligned)
  %address = ptrtoint ptr %aligned to i32
  %misaligned = and i32 %address, 127
  %a = load volatile i32, ptr %far.end
  %b = load volatile i32, ptr %grown.end
  %all = add i32 %once, %again
  %all.1 = add i32 %all, %misaligned
  %all.2 = add i32 %all.1, %a
  %all.3 = mul i32 %all.2, %b
  ret i32 %all.3
}

define i32 @check() {
  %n = call i32 @grow(i32 3, ptr @take)
  %three = call { i32, i64, i8 } @three(i32 %n)
  %first = extractvalue { i32, i64, i8 } %three, 0
  %second = extractvalue { i32, i64, i8 } %three, 1
  %low = trunc i64 %second to i32
  %sum = add i32 %first, %low
  ret i32 %sum
}
