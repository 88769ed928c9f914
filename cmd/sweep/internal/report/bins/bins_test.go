package bins

import (
	"fmt"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/summary"
)

func at(value float64, games int64) summary.Bin {
	return summary.Bin{Low: value, High: value, Games: games}
}

func TestBinsKeepToTheValues(t *testing.T) {
	for name, c := range map[string]struct {
		stored []summary.Bin
		step   float64
		want   string
	}{
		"busy top":    {[]summary.Bin{at(93, 1), at(98, 20), at(99, 30), at(100, 40)}, 1, "93-94:1 95-97:0 98-100:90"},
		"busy bottom": {[]summary.Bin{at(3, 40), at(5, 20), at(10, 1)}, 1, "3-5:60 6-8:0 9-10:1"},
		"one value":   {[]summary.Bin{at(7, 5)}, 7, "7-7:5"},
		"negative":    {[]summary.Bin{at(-10, 2), at(0, 1)}, 5, "-10--10:2 -5--5:0 0-0:1"},
		"straddled":   {[]summary.Bin{at(10, 9), {Low: 13, High: 16, Games: 8}, at(24, 5)}, 1, "10-14:13 15-19:4 20-24:5"},
		"fine":        {[]summary.Bin{at(3.25, 1), at(50, 2), at(150, 3)}, 0.01, "3.25-49.99:1 50-99.99:2 100-150:3"},
	} {
		b := cut(c.stored, c.stored[0].Low, c.stored[len(c.stored)-1].High, c.step, 3)
		var got []string
		for i, games := range b.Count(c.stored) {
			got = append(got, fmt.Sprintf("%.6g-%.6g:%d", b.Start(i), b.Last(i), games))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
