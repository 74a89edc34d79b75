package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStrainsGiveTheRightResult(t *testing.T) {
	for _, s := range strains {
		t.Run(s.name, func(t *testing.T) { require.NoError(t, s.op(100)()) })
	}
}
