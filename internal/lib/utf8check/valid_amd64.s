//go:build !purego

#include "textflag.h"

#define SPLAT(value, x, y) MOVL $value, AX; VMOVD AX, x; VPBROADCASTB x, y

// func validBlocks(text *byte, size int, tables *[3][16]byte) bool
TEXT ·validBlocks(SB), NOSPLIT, $0-25
	MOVQ text+0(FP), SI
	MOVQ size+8(FP), CX
	MOVQ tables+16(FP), DX
	ADDQ SI, CX
	VBROADCASTI128 (DX), Y8
	VBROADCASTI128 16(DX), Y9
	VBROADCASTI128 32(DX), Y10
	SPLAT(0x0f, X11, Y11)
	SPLAT(0x60, X12, Y12) // leaves the top bit in a lead of three or four bytes
	SPLAT(0x70, X13, Y13) // leaves it in a lead of four
	SPLAT(0x80, X14, Y14)
	VPXOR Y0, Y0, Y0      // this block
	VPXOR Y7, Y7, Y7      // the faults so far

next:
	CMPQ    SI, CX
	JEQ     done
	VMOVDQA Y0, Y1        // the block before
	VMOVDQU (SI), Y0
	ADDQ    $32, SI
	VPOR    Y0, Y1, Y2
	VPMOVMSKB Y2, AX
	TESTL   AX, AX
	JEQ     next          // both are ASCII

	// Y2, Y3 and Y4 are the bytes one, two and three places back.
	VPERM2I128 $0x21, Y0, Y1, Y1
	VPALIGNR $15, Y1, Y0, Y2
	VPALIGNR $14, Y1, Y0, Y3
	VPALIGNR $13, Y1, Y0, Y4

	// Y5 has the bits of the wrong pairs that all three nibbles agree on.
	VPSRLW  $4, Y2, Y5
	VPAND   Y11, Y5, Y5
	VPSHUFB Y5, Y8, Y5
	VPAND   Y11, Y2, Y2
	VPSHUFB Y2, Y9, Y2
	VPAND   Y2, Y5, Y5
	VPSRLW  $4, Y0, Y2
	VPAND   Y11, Y2, Y2
	VPSHUFB Y2, Y10, Y2
	VPAND   Y2, Y5, Y5

	// Two continuations must stand exactly where a long lead calls for them.
	VPSUBUSB Y12, Y3, Y3
	VPSUBUSB Y13, Y4, Y4
	VPOR    Y3, Y4, Y3
	VPAND   Y14, Y3, Y3
	VPXOR   Y3, Y5, Y5
	VPOR    Y5, Y7, Y7
	JMP     next

done:
	VPTEST Y7, Y7
	SETEQ  ret+24(FP)
	VZEROUPPER
	RET
