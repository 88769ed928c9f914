package table

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"

	"sweep/sim"
)

// A columnEncoder writes the values of one column. Numbers are most of a large table, and
// are appended without a string for each. Anything else goes to a library, unless it repeats
// the value above. With a csv.Writer and json.Marshal alone, repeating a run of 100,000 cells
// takes an eighth longer.
type columnEncoder struct {
	encode  func(sim.Value) []byte
	last    sim.Value
	encoded []byte // of last; nil at first
}

func newEncoders(columns int, encode func(sim.Value) []byte) []columnEncoder {
	encoders := make([]columnEncoder, columns)
	for i := range encoders {
		encoders[i].encode = encode
	}
	return encoders
}

func (s *columnEncoder) append(b []byte, v sim.Value) []byte {
	if x, numeric := v.Number(); numeric {
		return appendNumber(b, x)
	}
	if s.encoded == nil || v != s.last {
		s.last = v
		s.encoded = s.encode(v)
	}
	return append(b, s.encoded...)
}

// appendNumber writes a number as sim.Value.String does.
func appendNumber(b []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) <= 1<<53 {
		return strconv.AppendInt(b, int64(x), 10)
	}
	// A Statistic is a whole number of millionths. With at most 15 digits, those are its
	// shortest form, and need no search.
	if millionths := math.Round(x * 1e6); math.Abs(x) < 1e9 && millionths/1e6 == x {
		return appendMillionths(b, int64(millionths))
	}
	return strconv.AppendFloat(b, x, 'f', -1, 64)
}

// appendMillionths needs a number that is not whole.
func appendMillionths(b []byte, n int64) []byte {
	if n < 0 {
		b = append(b, '-')
		n = -n
	}
	b = strconv.AppendInt(b, n/1e6, 10)
	point := len(b)
	b = strconv.AppendInt(b, 1e6+n%1e6, 10) // the leading 1 keeps the zeros after it
	b[point] = '.'
	return bytes.TrimRight(b, "0")
}

func jsonField(v sim.Value) []byte {
	data, _ := v.MarshalJSON()
	return data
}

// csvFields returns a function that gives a value as a field of CSV, quoted if need be.
func csvFields() func(sim.Value) []byte {
	var line bytes.Buffer
	out := csv.NewWriter(&line)
	return func(v sim.Value) []byte {
		line.Reset()
		_ = out.Write([]string{Field(v)}) // a buffer takes anything
		out.Flush()
		return bytes.Clone(line.Bytes()[:line.Len()-len("\n")])
	}
}
