	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 5
	.text
	.protected first
	.globl first
	.p2align 8
	.type first,@function
first:
	s_getpc_b64 s[4:5]
	s_add_u32 s4, s4, table@rel32@lo+4
	s_addc_u32 s5, s5, table@rel32@hi+12
	s_add_u32 s4, s4, outside@gotpcrel32@lo+4
	s_mov_b32 s6, "odd name"@abs32@hi
	s_cbranch_scc0 .Lback
	s_cbranch_scc1 cold
	s_branch second
.Lback:
	s_mov_b32 s7, (.Lend-.Lback)&4294967295
	s_endpgm
.Lend:
	.size first, .Lend-first
	.set first.registers, max(3, second.registers, 1) + or(1, 2)

	.weak second
	.p2align 6
	.type second,@function
second:
	s_branch .Lback
	.size second, .-second
	.set second.registers, 40
	.p2alignl 5, 3214868480
	.fill 3, 4, 3214868480

	.section .text.cold,"axG",@progbits,cold,comdat
	.globl cold
	.p2align 2
cold:
	s_branch .Lback

	.section .rodata,"a",@progbits
	.hidden table
	.globl table
	.type table,@object
	.byte 1
	.p2align 3, 0x0
table:
	.long .Lback-table, first-table, 7
	.quad .Lend, outside+16, text+1
	.short -2
	.zero 3
	.space 2, 0xee
	.size table, .-table

	.section .rodata.str1.1,"aMS",@progbits,1
text:
	.asciz "a;b\n\"\\\101\x42", ""
	.ascii "end"
	.byte 0

	.section .bss,"aw",@nobits
	.globl "odd name"
"odd name":
	.long 0
	.zero 3000000000
	.comm shared, 24, 3
	.local own
	.comm own, 12, 4
	.globl alias
	.set alias, table+4
	.ident "a compiler"
	.section ".note.GNU-stack","",@progbits
