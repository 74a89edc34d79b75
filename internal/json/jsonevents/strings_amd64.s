//go:build !purego

#include "textflag.h"

// The last vector may reach beyond the string, so that a short string takes no branch on its
// length. As in package bytes, that is done only within a page, where it cannot fault.

// func copyPlain(dst mem.Ptr, s string, stops *stopSet) int
TEXT ·copyPlain(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         s_base+8(FP), SI
	MOVQ         s_len+16(FP), CX
	MOVQ         stops+24(FP), DX
	VMOVDQU      (DX), Y8
	VMOVDQU      32(DX), Y9
	VPBROADCASTB nibble<>(SB), Y10
	VPXOR        Y11, Y11, Y11
	XORL         AX, AX

next:
	CMPQ AX, CX
	JAE  whole
	LEAQ (SI)(AX*1), BX
	ANDL $4095, BX
	CMPL BX, $(4096-32)
	JA   endOfPage

load:
	VMOVDQU   (SI)(AX*1), Y0
	VMOVDQU   Y0, (DI)(AX*1)
	VPSRLW    $4, Y0, Y1
	VPAND     Y10, Y0, Y0
	VPAND     Y10, Y1, Y1
	VPSHUFB   Y0, Y8, Y0
	VPSHUFB   Y1, Y9, Y1
	VPAND     Y0, Y1, Y0
	VPCMPEQB  Y11, Y0, Y0
	VPMOVMSKB Y0, BX
	NOTL      BX
	TZCNTL    BX, BX
	ADDQ      BX, AX
	CMPQ      AX, CX
	JAE       whole
	CMPL      BX, $32
	JE        next
	JMP       done

endOfPage:
	LEAQ 32(AX), BX
	CMPQ BX, CX
	JBE  load
	JMP  done

whole:
	MOVQ CX, AX

done:
	VMOVDQU Y11, (DI)(CX*1) // wipes out whatever was copied from beyond the string
	MOVQ    AX, ret+32(FP)
	VZEROUPPER
	RET

DATA  nibble<>(SB)/1, $15
GLOBL nibble<>(SB), RODATA|NOPTR, $1
