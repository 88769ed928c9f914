package toml

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// A Reader turns a node into a checked value, or says what is wrong with it.
type Reader[T any] func(*Node) (T, error)

// Optional reads a node into its place, unless the node is absent.
func Optional[T any](n *Node, into *T, read Reader[T]) error {
	if n == nil {
		return nil
	}
	value, err := read(n)
	*into = value
	return err
}

// ListOf reads each item of a list, or one value as a list. An absent node gives nil.
func ListOf[T any](read Reader[T]) Reader[[]T] {
	return func(n *Node) (values []T, err error) {
		for _, item := range n.Each() {
			value, err := read(item)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
		return values, nil
	}
}

// Count reads a whole number from 1 to limit.
func Count(limit int64) Reader[int64] {
	return func(n *Node) (int64, error) { return n.Int(1, limit) }
}

// Fraction reads a number below 1, which people also write as a percentage.
func Fraction(low, high float64) Reader[float64] {
	return func(n *Node) (float64, error) {
		x, err := n.Number(low, high)
		if err == nil {
			return x, nil
		}
		if percent, notPercent := n.Number(max(1, 100*low), 100*high); notPercent == nil {
			return 0, fmt.Errorf("%w (%v%% is written %.6g)", err, percent, percent/100)
		}
		return 0, err
	}
}

// ShortText reads a title or a label.
func ShortText(n *Node) (string, error) {
	const limit = 300
	text, err := n.Text()
	if utf8.RuneCountInString(text) > limit {
		return "", n.Errorf("this is too long; the limit is %d characters", limit)
	}
	return text, err
}

// Duration reads a number of seconds, or text such as "250ms".
func Duration(n *Node) (time.Duration, error) {
	seconds, err := n.Number(0.001, 86400)
	if err == nil {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	text, _ := n.Text()
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || d < time.Millisecond || d > 24*time.Hour {
		return 0, n.Errorf(`use seconds from 0.001 to 86400, or text such as "250ms" or "2m"`)
	}
	return d, nil
}
