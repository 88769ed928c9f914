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
func (m Metric) MarshalText() (text []byte, err error) {
	for _, n := range m.integers() {
		text = append(strconv.AppendInt(text, *n, 10), ' ')
	}
	for _, n := range []*big.Int{m.Sum, m.Squares} {
		text = append(plus(n, new(big.Int)).Append(text, 10), ' ')
	}
	return base64.StdEncoding.AppendEncode(text, m.Histogram), nil
}

// UnmarshalText reads what MarshalText writes.
func (m *Metric) UnmarshalText(text []byte) (err error) {
	fields := bytes.Split(text, []byte(" "))
	if len(fields) != 9 {
		return fmt.Errorf("a metric has 9 fields, not %d", len(fields))
	}
	for i, n := range m.integers() {
		if *n, err = strconv.ParseInt(string(fields[i]), 10, 64); err != nil {
			return err
		}
	}
	m.Sum, m.Squares = parseBig(fields[6]), parseBig(fields[7])
	if m.Sum == nil || m.Squares == nil {
		return errors.New("a metric's sums are not whole numbers")
	}
	m.Histogram, err = base64.StdEncoding.AppendDecode(nil, fields[8])
	return err
}

// parseBig returns nil for anything but a whole number.
func parseBig(digits []byte) *big.Int {
	if n, err := strconv.ParseInt(string(digits), 10, 64); err == nil {
		return big.NewInt(n)
	}
	n, _ := new(big.Int).SetString(string(digits), 10)
	return n
}
