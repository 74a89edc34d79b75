package packed

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Time returns the time that lies a number of seconds after an epoch, which is
// in Unix seconds. It fails for NaN, and for more seconds than a float counts
// one by one.
func Time(seconds float64, epoch int64) (t time.Time, ok bool) {
	if math.IsNaN(seconds) || math.Abs(seconds) > 1<<53 {
		return t, false
	}
	// The shortest decimal is what the writer meant: .1, not .099999904.
	_, fraction, _ := strings.Cut(strconv.FormatFloat(seconds, 'f', -1, 64), ".")
	nanos, _ := strconv.ParseInt((fraction + "000000000")[:9], 10, 64)
	if seconds < 0 {
		nanos = -nanos
	}
	return time.Unix(epoch+int64(seconds), nanos).UTC(), true
}
