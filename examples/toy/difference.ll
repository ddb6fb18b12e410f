define i16 @difference(i16 %a, i16 %b) {
  %triple = mul i16 %a, 3
  %result = sub i16 %triple, %b
  ret i16 %result
}
