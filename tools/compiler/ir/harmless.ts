// What LLVM IR may say that cannot make the code wrong, on any target. Most are promises, which a
// compiler need not use, or requests to other passes. The reader refuses whatever it neither honours nor finds here.

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Of a parameter, an argument or a result. */
export const VALUE_ATTRIBUTES =
  words(`align allocalign allocptr byref captures dead_on_return dead_on_unwind dereferenceable
  dereferenceable_or_null elementtype immarg initializes noalias nocapture noext nofpclass nofree nonnull noundef range
  readnone readonly returned sret writable writeonly`);

/** Of a function or a call. Those that guard the stack are refused in a function that has variables on it. */
export const FUNCTION_ATTRIBUTES = words(`allockind allocsize alwaysinline argmemonly builtin cold convergent
  coro_elide_safe coro_only_destroy_when_complete disable_sanitizer_instrumentation hot inaccessiblemem_or_argmemonly
  inaccessiblememonly inlinehint memory minsize mustprogress nobuiltin nocallback nocf_check nocreateundeforpoison
  nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone
  noreturn nosanitize_bounds nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone
  optsize readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress
  sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
  sanitize_thread sanitize_type skipprofile speculatable ssp sspstrong uwtable vscale_range willreturn writeonly
  "alloc-family" "alloc-variant-zeroed" "approx-func-fp-math" "correctly-rounded-divide-sqrt-fp-math"
  "disable-tail-calls" "dontcall-error" "dontcall-warn" "frame-pointer" "function-inline-cost-multiplier"
  "less-precise-fpmad" "min-legal-vector-width"
  "no-builtins" "no-frame-pointer-elim" "no-frame-pointer-elim-non-leaf" "no-infs-fp-math" "no-inline-line-tables"
  "no-jump-tables" "no-nans-fp-math" "no-realign-stack" "no-signed-zeros-fp-math" "no-stack-arg-probe"
  "no-trapping-math" "nooutline" "prefer-vector-width" "probe-stack" "profile-sample-accurate" "stack-probe-size"
  "stack-protector-buffer-size" "tune-cpu" "uniform-work-group-size" "unsafe-fp-math" "use-sample-profile"
  "use-soft-float"="false" "warn-stack-size"`);

export const STACK_GUARDS = words('safestack ssp sspstrong "probe-stack"');

/** Attached to an instruction or a function. */
export const METADATA_KINDS = words(`DIAssignID alias.scope align alloc_token annotation callback callee_type callees
  callsite captures dbg dereferenceable dereferenceable_or_null fpmath heapallocsite invariant.group invariant.load
  irr_loop kernel_arg_access_qual kernel_arg_addr_space kernel_arg_base_type kernel_arg_name kernel_arg_type
  kernel_arg_type_qual llvm.access.group llvm.loop llvm.mem.parallel_loop_access make.implicit memprof mmra noalias
  noalias.addrspace nofree nonnull nontemporal nosanitize noundef prof range srcloc tbaa tbaa.struct type unpredictable`);

export const NAMED_METADATA = words(`llvm.dbg.cu llvm.errno.tbaa llvm.ident opencl.compiler.options opencl.ocl.version
  opencl.spir.version opencl.used.extensions opencl.used.optional.core.features`);

export const MODULE_FLAGS: ReadonlySet<string> = new Set([
  ...words(`debug-info-assignment-tracking direct-access-external-data EnableSplitLTOUnit frame-pointer min_enum_size
    openmp openmp-device ProfileSummary ThinLTO UnifiedLTO uwtable wchar_size`),
  "Debug Info Version",
  "Dwarf Version",
  "PIC Level",
  "PIE Level",
]);

const FAST_MATH = "fast nnan ninf nsz arcp contract afn reassoc";

/** The flags that each instruction may have. All but `atomic` and `volatile` only allow more results. */
export const INSTRUCTION_FLAGS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  [
    ["add sub mul shl trunc", "nuw nsw"],
    ["lshr ashr udiv sdiv", "exact"],
    ["or", "disjoint"],
    ["zext uitofp", "nneg"],
    ["icmp", "samesign"],
    ["getelementptr", "inbounds nusw nuw"],
    ["load store", "atomic volatile"],
    ["atomicrmw cmpxchg", "weak volatile"],
    ["fadd fsub fmul fdiv frem fneg fcmp fpext fptrunc phi select call", FAST_MATH],
  ].flatMap(([instructions, flags]) => instructions.split(" ").map((name) => [name, words(flags)] as const)),
);
