; Variables with first values, addresses among them, and neighbours that share a base.
@a = internal global i32 3
@b = internal global i16 -4
@c = internal global [2 x i32] [i32 50, i32 600]
@zero = global i32 0
@pointer = internal constant { i8, ptr } { i8 1, ptr getelementptr (i32, ptr @c, i32 1) }
@other = alias i32, ptr @zero

define i32 @check() {
  %a = load i32, ptr @a
  %b = load i16, ptr @b
  %b.wide = sext i16 %b to i32
  %pointer = load ptr, ptr getelementptr ({ i8, ptr }, ptr @pointer, i32 0, i32 1)
  store i32 7000, ptr %pointer
  %c = load i32, ptr getelementptr (i32, ptr @c, i32 1)
  store i32 %c, ptr @other
  %zero = load volatile i32, ptr @zero
  %product = mul i32 %a, %b.wide
  %sum = add i32 %product, %zero
  ret i32 %sum
}
