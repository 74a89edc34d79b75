package codable_test

import "testing"

type appendedByte uint8

func (appendedByte) AppendText(text []byte) ([]byte, error) { return append(text, 'x'), nil }

func TestListOfBytesWithOnlyAppendTextStaysBytes(t *testing.T) {
	type record struct {
		Plain []appendedByte
		Hex   []appendedByte `codable:",format=hex"`
	}
	roundTrip(t, record{[]appendedByte{1, 2}, []appendedByte{255}}, `{"Plain":"AQI=","Hex":"ff"}`)
}
