// The numbers that Linux gives its calls on newer architectures, such as RISC-V and Hexagon.

def : SystemCall<"ioctl",           29>;
def : SystemCall<"close",           57>;
def : SystemCall<"lseek",           62>;
def : SystemCall<"read",            63>;
def : SystemCall<"write",           64>;
def : SystemCall<"writev",          66>;
def : SystemCall<"exit",            93>;
def : SystemCall<"exit_group",      94>;
def : SystemCall<"set_tid_address", 96>;
def : SystemCall<"getpid",          172>;
def : SystemCall<"brk",             214>;
def : SystemCall<"munmap",          215>;
def : SystemCall<"mmap",            222>;
