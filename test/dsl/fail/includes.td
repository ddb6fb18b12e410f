#ifdef NEVER
#else
#else
#endif
#endif
include "parts/faulty.inc"
def Body { include "parts/fields.inc" }
#ifndef OPEN
