; A loop over an array, and a cycle that has two ways in.
@table = internal global [100 x i32] zeroinitializer

define void @fill(ptr %to, i32 %count, i32 %value) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %to, i32 %i
  store i32 %value, ptr %at
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define i32 @check() {
entry:
  call void @fill(ptr @table, i32 100, i32 27)
  %first = load i32, ptr getelementptr (i32, ptr @table, i32 99)
  %isOdd = trunc i32 %first to i1
  br i1 %isOdd, label %triple, label %halve
triple:
  %odd = phi i32 [ %first, %entry ], [ %half, %choose ]
  %steps.odd = phi i32 [ 0, %entry ], [ %steps, %choose ]
  %thrice = mul i32 %odd, 3
  %more = add i32 %thrice, 1
  br label %halve
halve:
  %even = phi i32 [ %first, %entry ], [ %more, %triple ], [ %half, %choose ]
  %steps.even = phi i32 [ 0, %entry ], [ %steps.odd, %triple ], [ %steps, %choose ]
  %half = lshr i32 %even, 1
  %steps = add i32 %steps.even, 1
  %isOne = icmp eq i32 %half, 1
  br i1 %isOne, label %exit, label %choose
choose:
  %isOddNow = trunc i32 %half to i1
  br i1 %isOddNow, label %triple, label %halve
exit:
  ret i32 %steps
}
