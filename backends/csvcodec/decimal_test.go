package csvcodec_test

import (
	"errors"
	"fmt"
	"math/big"
	"testing"

	"github.com/gocodable/gocodable/backends/csvcodec"
)

// A money is an exact decimal with text methods.
type money struct{ digits string }

func (m money) MarshalText() ([]byte, error) { return []byte(m.digits), nil }

func (m *money) UnmarshalText(text []byte) error {
	if _, ok := new(big.Rat).SetString(string(text)); !ok {
		return errors.New("not a decimal")
	}
	m.digits = string(text)
	return nil
}

// A release is spelled as a decimal is, and is none.
type release struct{ Major, Minor int }

func (r release) AppendText(dst []byte) ([]byte, error) {
	return fmt.Appendf(dst, "%d.%d", r.Major, r.Minor), nil
}

func (r *release) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d.%d", &r.Major, &r.Minor)
	return err
}

func TestADecimalTypeFollowsTheRulesForNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"1.250": "1250", "1,250": "1.250", "-1.234,50": "-1234.50", "7": "7",
		"12.345.678.901.234.567.890,123456789": "12345678901234567890.123456789",
	} {
		reads(t, column(";", text), []cell[money]{{money{want}}}, csvcodec.DecimalComma())
	}
	reads(t, column(",", "1.250", "1,234.50", "(3)"), []cell[money]{{money{"1.250"}}, {money{"1234.50"}}, {money{"-3"}}})
	reads(t, column(";", "3,50"), []cell[money]{{money{"3.50"}}})
	refuses[cell[money]](t, column(";", "1.250"), "ambiguous number")
	refuses[cell[money]](t, column(",", "1,250"), "ambiguous number")
	refuses[cell[[]money]](t, column(";", "3,50"), "ambiguous list")
	refuses[cell[money]](t, column(",", "n/a"), "not a decimal")

	type row struct {
		Price   money
		Quoted  float64 `codable:",string"`
		Release release
	}
	rows := []row{{money{"-1.250"}, 1.125, release{1, 250}}}
	writes(t, rows, "Price;Quoted;Release\n-1,250;1,125;1.250\n", csvcodec.DecimalComma())
	writes(t, rows, "Price,Quoted,Release\n-1.250,1.125,1.250\n")
}
