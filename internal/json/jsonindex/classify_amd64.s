//go:build !purego

#include "textflag.h"

#define SPLAT(value, x, y) MOVL $value, AX; VMOVD AX, x; VPBROADCASTB x, y

// func classifyAVX2(bytes *byte, size int, stops, marks *byte, spaces *[16]byte, to *byte) (isASCII bool)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-49
	MOVQ to+40(FP), R8
	VPXOR Y12, Y12, Y12 // gathers the high bits of all bytes
	MOVQ bytes+0(FP), SI
	MOVQ size+8(FP), CX
	MOVQ stops+16(FP), DI
	MOVQ marks+24(FP), BX
	MOVQ spaces+32(FP), DX
	ADDQ SI, CX
	VBROADCASTI128 (DX), Y8
	SPLAT(0x22, X9, Y9)   // a quote
	SPLAT(0x5c, X10, Y10) // a backslash
	SPLAT(0x1f, X11, Y11) // the last control character

next:
	VMOVDQU   (SI), Y0
	VMOVDQU   Y0, (R8)
	VPOR      Y0, Y12, Y12
	VPCMPEQB  Y9, Y0, Y1
	VPCMPEQB  Y10, Y0, Y2
	VPMINUB   Y11, Y0, Y3
	VPCMPEQB  Y3, Y0, Y3
	VPOR      Y1, Y2, Y1
	VPOR      Y1, Y3, Y1
	VPMOVMSKB Y1, AX
	MOVL      AX, (DI)

	VPSHUFB   Y0, Y8, Y1
	VPCMPEQB  Y1, Y0, Y1
	VPMOVMSKB Y1, AX
	NOTL      AX
	MOVL      AX, (BX)

	ADDQ $32, SI
	ADDQ $32, R8
	ADDQ $4, DI
	ADDQ $4, BX
	CMPQ SI, CX
	JNE  next
	VPMOVMSKB Y12, AX
	TESTL     AX, AX
	SETEQ     isASCII+48(FP)
	VZEROUPPER
	RET
