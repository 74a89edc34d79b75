package cborcodec

import (
	"testing"

	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
)

func TestFastPathAgreesWithTheReader(t *testing.T) {
	packedtest.SyntaxAgrees(t, Backend(), &syntax)
}

func TestPreparedKeys(t *testing.T) { packedtest.WritesMembers(t, Backend()) }
