// A big-endian target with a record of its own.
include "sparc.td"

def : AsmFunction<"pages", ["bytes"], "(bytes + 255) / 256">;

def Task : RecordDirective<".task", 4, ".task_", ".info">;
def : RecordSetting<Task, "priority", "3">, RecordBits<0, 2, 3, 0>;
def : RecordSetting<Task, "stack", "">;
def : RecordField<Task, "stack_pages", "pages(stack)">, RecordBits<0, 2, 15, 8>;
def : RecordField<Task, "urgent", "if(priority, 0, 1)">, RecordBits<3, 1, 7>;
def : RecordLimit<Task, "stack", "16", "">;
