// The note that tells a runtime each kernel's name, arguments and needs.

defvar HiddenArguments = !foreach(name, [
  "block_count_x", "block_count_y", "block_count_z", "group_size_x", "group_size_y", "group_size_z",
  "remainder_x", "remainder_y", "remainder_z", "global_offset_x", "global_offset_y", "global_offset_z",
  "grid_dims", "none", "printf_buffer", "hostcall_buffer", "heap_v1", "default_queue", "completion_action",
  "multigrid_sync_arg", "dynamic_lds_size", "private_base", "shared_base", "queue_ptr"], "hidden_" # name);
defvar OwnArguments = ["by_value", "global_buffer", "dynamic_shared_pointer", "sampler", "image", "pipe", "queue"];

def ArgumentMetadata : AMap<
  [Keys<[".size", ".offset"], AnInteger>,
   Keys<[".value_kind"], AString<!listconcat(OwnArguments, HiddenArguments)>>],
  [Keys<[".name", ".type_name"], AString<>>,
   Keys<[".pointee_align"], AnInteger>,
   Keys<[".address_space"], AString<["private", "global", "constant", "local", "generic", "region"]>>,
   Keys<[".access", ".actual_access"], AString<["read_only", "write_only", "read_write"]>>,
   Keys<[".is_const", ".is_restrict", ".is_volatile", ".is_pipe"], ABoolean>]>;

def KernelMetadata : AMap<
  [Keys<[".name", ".symbol"], AString<>>,
   Keys<[".kernarg_segment_size", ".kernarg_segment_align", ".group_segment_fixed_size", ".private_segment_fixed_size",
         ".wavefront_size", ".sgpr_count", ".vgpr_count", ".max_flat_workgroup_size"], AnInteger>],
  [Keys<[".args"], AList<ArgumentMetadata>>,
   Keys<[".language"], AString<["OpenCL C", "OpenCL C++", "HCC", "HIP", "OpenMP", "Assembler"]>>,
   Keys<[".language_version"], AList<AnInteger, 2>>,
   Keys<[".reqd_workgroup_size", ".workgroup_size_hint"], AList<AnInteger, 3>>,
   Keys<[".vec_type_hint", ".device_enqueue_symbol"], AString<>>,
   Keys<[".uses_dynamic_stack"], ABoolean>,
   Keys<[".workgroup_processor_mode", ".sgpr_spill_count", ".vgpr_spill_count", ".uniform_work_group_size"], AnInteger>]>;

def : NoteDirective<".amdgpu_metadata", "AMDGPU", 32, AMap<
  [Keys<["amdhsa.version"], AList<AnInteger, 2>>, Keys<["amdhsa.kernels"], AList<KernelMetadata>>],
  [Keys<["amdhsa.printf"], AList<AString<>>>]>>;
