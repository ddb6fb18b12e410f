// It stands alone, so that a description that is built on LLVM's classes can include it too.
#ifndef TDGEN_CHECKS
#define TDGEN_CHECKS

// Names the findings of `tdgen check` that are meant, such as "unassigned-bits".
// As a parent of an instruction or a format, it covers that record. A def of its own covers the whole description.
class Allow<list<string> findings> { list<string> AllowedFindings = findings; }

#endif
