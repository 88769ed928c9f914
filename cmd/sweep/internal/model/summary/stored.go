package summary

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"sweep/stats"
)

// A stored answer holds each row as its fields in a fixed order, less what follows from the
// rest. There may be hundreds of thousands, and as JSON objects they take several times as long.
// Whole numbers are varints, others take eight bytes, and a list starts with its length.

// Encode appends the row as it is stored.
func (row *Row) Encode(data []byte) []byte {
	c := coder{data: binary.AppendVarint(data, int64(row.Index))}
	row.code(&c)
	return c.data
}

// Restore is [Summary.SetRow] for what [Row.Encode] wrote.
func (s *Summary) Restore(data []byte) error {
	errUnfit := errors.New("a row does not fit its experiment")
	e, c := s.Experiment, coder{data: data, reading: true}
	var cell int64
	c.ints(&cell)
	if cell < 0 || cell >= int64(len(e.Cells)) {
		return errUnfit
	}
	row := blankRow(e, &e.Cells[cell])
	row.Index = int(cell)
	row.code(&c)
	if c.failed || len(c.data) > 0 {
		return errUnfit
	}
	row.derive(e)
	s.byCell[cell] = row
	return nil
}

// code writes the row, or reads it into a blank one. Its order is part of the stored format.
func (row *Row) code(c *coder) {
	c.ints(&row.Games, &row.Wins, &row.Losses, &row.Draws, &row.Crashes.Games, &row.Deals.Games, &row.Deals.Last)
	c.flag(&row.Stale)
	c.sample(&row.Scores)
	c.bytes(&row.Deals.Bits)
	c.bytes((*[]byte)(&row.wonAt))
	c.text(&row.Crashes.Cause)
	for i := range codeLength(c, &row.Crashes.Numbers) {
		c.ints(&row.Crashes.Numbers[i])
	}
	for side := range row.ScoreOf {
		c.ints(&row.WinsOf[side])
		c.sample(&row.ScoreOf[side])
	}
	for i := range row.Ends {
		c.ints(&row.Ends[i].Games, &row.Ends[i].First)
	}
	for i := range row.Metrics {
		m := &row.Metrics[i]
		c.sample(&m.Sample)
		c.ints(&m.least, &m.greatest, &m.step, &m.minGame, &m.maxGame)
		c.floats(&m.median, &m.Range.Low, &m.Range.High)
		c.flag(&m.Range.Strict)
		c.bytes((*[]byte)(&m.histogram))
	}
}

// A coder appends values to its data, or if it is reading takes them from the front.
type coder struct {
	data            []byte
	reading, failed bool
}

// take returns zeros if the data is too short.
func (c *coder) take(n int) []byte {
	if n > len(c.data) {
		c.failed = true
		return make([]byte, n)
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *coder) ints(values ...*int64) {
	for _, v := range values {
		if !c.reading {
			c.data = binary.AppendVarint(c.data, *v)
			continue
		}
		var size int
		*v, size = binary.Varint(c.data)
		c.failed = c.failed || size <= 0
		c.take(max(0, size))
	}
}

func (c *coder) floats(values ...*float64) {
	for _, v := range values {
		if c.reading {
			*v = math.Float64frombits(binary.LittleEndian.Uint64(c.take(8)))
		} else {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
		}
	}
}

func (c *coder) sample(s *stats.Sample) {
	c.ints(&s.N)
	c.floats(&s.Mean, &s.Spread)
}

func (c *coder) flag(v *bool) {
	switch {
	case c.reading:
		*v = c.take(1)[0] == 1
	case *v:
		c.data = append(c.data, 1)
	default:
		c.data = append(c.data, 0)
	}
}

// codeLength returns the length of a list. In reading, it gives an empty list that length.
func codeLength[T any](c *coder, list *[]T) int {
	n := int64(len(*list))
	c.ints(&n)
	if c.reading && (n < 0 || n > int64(len(c.data))) {
		c.failed = true
	} else if c.reading {
		*list = slices.Grow(*list, int(n))[:n]
	}
	return len(*list)
}

func (c *coder) bytes(v *[]byte) {
	n := codeLength(c, v)
	if c.reading {
		copy(*v, c.take(n))
	} else {
		c.data = append(c.data, *v...)
	}
}

func (c *coder) text(v *string) {
	data := []byte(*v)
	c.bytes(&data)
	if c.reading {
		*v = string(data)
	}
}
