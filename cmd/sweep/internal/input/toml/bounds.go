package toml

import (
	"fmt"
	"strings"
)

// These limits are checked before decoding, because the decoder's time and
// memory grow with the square of a key's depth and with the length of the keys
// above each value.
const (
	MaxBytes     = 2 << 20
	maxDepth     = 8        // of brackets, and of the parts of one dotted key
	maxKeyLength = 200      // bytes
	maxKeyParts  = 60_000   // in the whole file
	maxKeyWork   = 24 << 20 // bytes of full key, summed over those parts
	maxValues    = 300_000  // in all lists together
)

// checkBounds scans just enough of TOML's syntax to tell keys from strings,
// comments and values. Whatever else is wrong is left to the decoder.
func checkBounds(text string) (line int, err error) {
	var (
		open                []byte // unclosed brackets
		above               []int  // for each, the length of the full key that it belongs to
		table               int    // the length of the last [header]
		length, parts       int    // of the key being read
		total, work, values int
		inKey               = true
	)
	line = 1
	for i := 0; i < len(text); i++ {
		full := table + length
		if len(above) > 0 {
			full = above[len(above)-1] + length
		}
		switch c := text[i]; c {
		case '#':
			for i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		case '"', '\'':
			end := skipString(text, i)
			line += strings.Count(text[i:end], "\n")
			if inKey {
				length += end - i
			}
			i = end - 1
		case '\n':
			if line++; len(open) == 0 {
				inKey, length, parts = true, 0, 0
			}
		case '[', '{':
			if c == '[' && inKey && len(open) == 0 {
				continue // a header
			}
			open, above = append(open, c), append(above, full)
			inKey, length, parts, work = c == '{', 0, 0, work+full
			if total++; c == '{' {
				total += len(open)
			}
		case ']', '}':
			if len(open) > 0 {
				open, above = open[:len(open)-1], above[:len(above)-1]
			} else if inKey {
				table, total = length, total+1
			}
			inKey, length = false, 0
		case ',':
			inKey, length, parts = len(open) > 0 && open[len(open)-1] == '{', 0, 0
			values++
		case '=', '.':
			if inKey {
				inKey, parts, total, work = c == '.', parts+1, total+1, work+full
				length++
			}
		case ' ', '\t', '\r':
		default:
			if inKey {
				length++
			}
		}
		switch {
		case len(open) > maxDepth || parts > maxDepth:
			return line, fmt.Errorf("this is nested too deeply; the limit is %d levels", maxDepth)
		case length > maxKeyLength:
			return line, fmt.Errorf("this key is too long, or lacks its =; the limit is %d bytes", maxKeyLength)
		case values > maxValues:
			return line, fmt.Errorf("the lists are too long; the limit is %d values in all (use a range, and sample)", maxValues)
		case total > maxKeyParts || work > maxKeyWork:
			return line, fmt.Errorf("the file has too many keys and tables; the limit is %d, and less for long nested keys", maxKeyParts)
		}
	}
	return 0, nil
}

// skipString returns the position just past the string that starts at i.
func skipString(text string, i int) int {
	quote := text[i : i+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text[i:], triple) {
		quote = triple
	}
	for i += len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote[0] == '"':
			i++
		case text[i] == '\n' && len(quote) == 1:
			return i
		case strings.HasPrefix(text[i:], quote):
			// A long string may end in quotes of its own.
			for len(quote) == 3 && strings.HasPrefix(text[i+1:], quote) {
				i++
			}
			return i + len(quote)
		}
	}
	return len(text)
}
