// llc makes an atomic on one address into a scan across the wave, of DPP, lane permutes and reads of single lanes.
kernel void scan(global uint *out, global uint *in, global uint *total) {
  uint at = get_global_id(0);
  if (in[at] % 5 != 0) out[at] = __sync_fetch_and_add(total, in[at]);
}

kernel void shuffle(global uint *out, global uint *in) {
  uint at = get_global_id(0);
  out[at] = __builtin_amdgcn_ds_bpermute((at & 32 | in[at] & 31) * 4, in[at]);
}

kernel void histogram(global uint *out, global uint *in) {
  local uint counts[128];
  uint at = get_local_id(0);
  counts[at] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counts[in[get_global_id(0)] % 128]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&out[at], counts[at]);
}
