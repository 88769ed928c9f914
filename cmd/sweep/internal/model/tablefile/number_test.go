package tablefile

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAColumnSettlesWhatItsMarksMean(t *testing.T) {
	for _, c := range []struct {
		fields    string // between bars
		separator rune
		mark      byte
		want      string
	}{
		{"2|2.0|2,0|+2|2.|２", ',', 0, "[2 2 2 2 2 2] to 0 decimals"},
		{"−1,5|.25|1e3|1,5E-2", ';', 0, "[-1.5 0.25 1000 0.015] to 3 decimals"},
		{"1,234.5|1.234,5|1 234,5|1'234.5|1\u202f234", ',', 0, "[1234.5 1234.5 1234.5 1234.5 1234] to 1 decimals"},
		{"1.234|0.1234567", ';', 0, "[1.234 0.1234567] to 6 decimals"},
		{"1.234|7", ',', 0, "[1.234 7] to 3 decimals"},
		{"1,234|0,5", ';', 0, "[1.234 0.5] to 3 decimals"},
		{"1,234|1,234,567", ',', 0, "[1234 1.234567e+06] to 0 decimals"},
		{"1.234|2.500,5", ';', 0, "[1234 2500.5] to 1 decimals"},
		{"0,125|1234,567", ',', 0, "[0.125 1234.567] to 3 decimals"},
		{"1,234|1.234", ',', '.', "[1234 1.234] to 3 decimals"},
		{"1,234|1.234", ',', ',', "[1.234 1234] to 3 decimals"},
		{"7|1,234", ',', 0, `f.csv:1: gold is "1,234", which could be 1.234 or 1234;`},
		{"1.200|950", ',', 0, `f.csv:0: gold is "1.200", which could be`},
		{"1.234|5.678", '\t', 0, `f.csv:0: gold is "1.234", which could be`},
		{"1.200|3.456", ',', 0, "[1.2 3.456] to 3 decimals"},
		{"1.200|950", 0, 0, "[1.2 950] to 1 decimals"},
		{"1.234|7", ';', 0, `f.csv:0: gold is "1.234", which could be`},
		{"1.234|2,5", ',', 0, `f.csv:0: gold is "1.234", which could be`},
	} {
		numbers, fields := Numbers{Mark: c.mark}, strings.Split(c.fields, "|")
		for line, field := range fields {
			if !numbers.See(line, field) {
				t.Errorf("%q is no number", field)
			}
		}
		err := numbers.Settle(&Table{Path: "f.csv", Header: []string{"gold"}, Separator: c.separator}, 0)
		var values []float64
		for _, field := range fields {
			x, _ := numbers.Read(field)
			values = append(values, x)
		}
		got := fmt.Sprintf("%v to %d decimals", values, numbers.Decimals)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s gives %s, not %s", c.fields, got, c.want)
		}
	}
}

func TestWordsAreNotNumbers(t *testing.T) {
	for _, field := range []string{"", "-", ".", "inf", "NaN", "0x10", "1_000", "1e999", "1,2,3", "1.2.3", "1,234,5", "12%", "1-0", "3 4", "1,234.567.890"} {
		if new(Numbers).See(1, field) {
			t.Errorf("%q is taken for a number", field)
		}
	}
}

func TestUsualNumbersAreReadAsAnyOthersAre(t *testing.T) {
	random, usual := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		field := make([]byte, random.IntN(18))
		for i := range field {
			field[i] = "01234567890123456789.-"[random.IntN(22)]
		}
		x, pointed, ok := scanUsual(string(field))
		if !ok {
			continue
		}
		usual++
		n, isNumber := scanAny(string(field))
		if want, _ := n.parse(); !isNumber || x != want || pointed != (n.decimal == '.') || n.doubtful != 0 {
			t.Fatalf("%s gives %v, not %+v", field, x, n)
		}
	}
	if usual < 5000 {
		t.Errorf("only %d were usual", usual)
	}
}
