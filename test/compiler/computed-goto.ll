; An interpreter that jumps through a table of labels.
@labels = internal constant [3 x ptr] [ptr blockaddress(@check, %double), ptr blockaddress(@check, %add), ptr blockaddress(@check, %stop)]
@code = internal constant [7 x i8] c"\01\00\00\01\00\01\02"

define i32 @check() {
entry:
  br label %next
next:
  %at = phi i32 [ 0, %entry ], [ %after, %add ], [ %after, %double ]
  %value = phi i32 [ 1, %entry ], [ %sum, %add ], [ %twice, %double ]
  %after = add i32 %at, 1
  %code = getelementptr i8, ptr @code, i32 %at
  %op = load i8, ptr %code
  %entry.at = getelementptr ptr, ptr @labels, i8 %op
  %label = load ptr, ptr %entry.at
  indirectbr ptr %label, [label %stop, label %add, label %double]
add:
  %sum = add i32 %value, 5
  br label %next
double:
  %twice = shl i32 %value, 1
  br label %next
stop:
  ret i32 %value
}
