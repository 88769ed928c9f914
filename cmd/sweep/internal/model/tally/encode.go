package tally

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"strconv"
)

func (m *Metric) integers() [6]*int64 {
	return [...]*int64{&m.N, &m.Min, &m.Max, &m.MinGame, &m.MaxGame, &m.Step}
}

// MarshalText writes N, Min, Max, MinGame, MaxGame, Step, Sum, Squares and the
// Histogram in base64, with a space between each. Metrics are most of a stored
// tally, and this reads several times faster than an object does.
func (m Metric) MarshalText() ([]byte, error) {
	const usualNumbers = 64 // bytes
	text := make([]byte, 0, usualNumbers+base64.StdEncoding.EncodedLen(len(m.Histogram)))
	for _, n := range m.integers() {
		text = append(strconv.AppendInt(text, *n, 10), ' ')
	}
	for _, n := range [...]*big.Int{m.Sum, m.Squares} {
		text = append(appendBig(text, n), ' ')
	}
	return base64.StdEncoding.AppendEncode(text, m.Histogram), nil
}

// UnmarshalText reads what MarshalText writes.
func (m *Metric) UnmarshalText(text []byte) (err error) {
	if fields := 1 + bytes.Count(text, []byte(" ")); fields != 9 {
		return fmt.Errorf("a metric has 9 fields, not %d", fields)
	}
	next := func() []byte {
		end := bytes.IndexByte(text, ' ')
		field := text[:end]
		text = text[end+1:]
		return field
	}
	for _, n := range m.integers() {
		*n, err = parseInt(next())
		if err != nil {
			return err
		}
	}
	sum, squares := next(), next()
	m.Moments = parseMoments(m.N, sum, squares)
	if m.Sum == nil || m.Squares == nil {
		return errors.New("a metric's sums are not whole numbers")
	}
	m.Histogram, err = base64.StdEncoding.AppendDecode(nil, text)
	return err
}

// appendBig takes nil for 0.
func appendBig(text []byte, n *big.Int) []byte {
	switch {
	case n == nil:
		return append(text, '0')
	case n.IsInt64():
		return strconv.AppendInt(text, n.Int64(), 10)
	}
	return n.Append(text, 10)
}

// parseInt tries Atoi first, which is much faster.
func parseInt(digits []byte) (int64, error) {
	if n, err := strconv.Atoi(string(digits)); err == nil {
		return int64(n), nil
	}
	return strconv.ParseInt(string(digits), 10, 64)
}

// parseMoments leaves a sum nil if it is anything but a whole number.
func parseMoments(n int64, sumDigits, squaresDigits []byte) Moments {
	sum, sumErr := parseInt(sumDigits)
	squares, squaresErr := parseInt(squaresDigits)
	if sumErr == nil && squaresErr == nil {
		return wholeMoments(n, sum, squares)
	}
	m := Moments{N: n}
	m.Sum, _ = new(big.Int).SetString(string(sumDigits), 10)
	m.Squares, _ = new(big.Int).SetString(string(squaresDigits), 10)
	return m
}
