package journal

import (
	"bytes"
	"encoding/base64"

	"sweep/cmd/sweep/internal/model/tally"
)

// A large run is mostly lines of one shape: a block with no crashes, teams or story.
// The functions here read just that shape, exactly as [Record.encode] writes it. They
// report false for any other line, which is then left to the JSON library. With that
// alone, repeating a run of 100,000 cells takes a fifth longer; see BenchmarkReopen.

// quickHeader reads a line that has passed its checksum.
func quickHeader(line []byte) (Header, bool) {
	c := cursor{rest: line[checksumLength:]}
	h := c.header()
	if c.failed {
		return Header{}, false
	}
	return h, true
}

func quickRecord(line []byte) (*Record, bool) {
	if len(line) < checksumLength {
		return nil, false
	}
	c := cursor{rest: line[checksumLength:]}
	r := &Record{Header: c.header(), Tally: c.tally()}
	if c.skip(`,"prints":`) {
		r.Prints = c.base64()
	}
	c.expect("}")
	return r, !c.failed && len(bytes.TrimRight(c.rest, "\r\n")) == 0
}

// A cursor reads a line from left to right. Once it has failed it matches nothing.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) header() Header {
	h := Header{Version: 1, Kind: KindBlock}
	c.expect(`"v":1,"kind":"block","key":`)
	h.Key = string(c.text())
	c.expect(`,"code":`)
	h.Code = string(c.text())
	c.expect(`,"after":`)
	h.After = c.number()
	c.expect(`,"last":`)
	h.Last = c.number()
	c.expect(`,"tally":`)
	return h
}

func (c *cursor) tally() *tally.Tally {
	const usual = 4 // ends and metrics
	t := &tally.Tally{Winners: map[uint8]int64{}, Ends: make([]tally.End, 0, usual), Metrics: make([]tally.Metric, 0, usual)}
	c.expect(`{"games":`)
	t.Games = c.number()
	c.list(`,"winners":{`, "}", func() {
		c.expect(`"`)
		winners := c.number()
		c.require(winners <= 0xff)
		c.expect(`":`)
		t.Winners[uint8(winners)] = c.number()
	})
	c.list(`,"ends":[`, "]", func() { t.Ends = append(t.Ends, c.end()) })
	c.list(`,"metrics":[`, "]", func() {
		t.Metrics = append(t.Metrics, tally.Metric{})
		c.require(t.Metrics[len(t.Metrics)-1].UnmarshalText(c.text()) == nil)
	})
	if c.skip(`,"won_at":`) {
		c.list("[", "]", func() {
			var lengths tally.Histogram
			if !c.skip("null") {
				lengths = c.base64()
			}
			t.WonAt = append(t.WonAt, lengths)
		})
	}
	if c.skip(`,"won_by":`) {
		c.list("[", "]", func() { t.WonBy = append(t.WonBy, c.number()) })
	}
	if c.skip(`,"deals":{"games":`) {
		t.Deals.Games = c.number()
		c.expect(`,"last":`)
		t.Deals.Last = c.number()
		c.expect(`,"skipped":`)
		t.Deals.Skipped = int(c.number())
		c.expect(`,"bits":`)
		t.Deals.Bits = c.base64()
		c.expect("}")
	}
	c.expect("}")
	return t
}

func (c *cursor) end() (end tally.End) {
	if c.skip("{}") {
		return end
	}
	c.expect(`{"games":`)
	end.Games = c.number()
	c.expect(`,"first":`)
	end.First = c.number()
	c.expect("}")
	return end
}

// list reads one or more items, with commas between them.
func (c *cursor) list(opening, closing string, item func()) {
	c.expect(opening)
	item()
	for c.skip(",") {
		item()
	}
	c.expect(closing)
}

func (c *cursor) require(ok bool) {
	if !ok {
		c.rest, c.failed = nil, true
	}
}

// skip passes over some text if it comes next, and reports whether it did.
func (c *cursor) skip(text string) bool {
	if len(c.rest) < len(text) || string(c.rest[:len(text)]) != text {
		return false
	}
	c.rest = c.rest[len(text):]
	return true
}

func (c *cursor) expect(text string) { c.require(c.skip(text)) }

// number reads a whole number with no sign.
func (c *cursor) number() (n int64) {
	digits := 0
	for digits < len(c.rest) && '0' <= c.rest[digits] && c.rest[digits] <= '9' {
		n = 10*n + int64(c.rest[digits]-'0')
		digits++
	}
	c.rest = c.rest[digits:]
	const mostDigits = 18 // that cannot overflow
	c.require(digits > 0 && digits <= mostDigits)
	return n
}

// text reads a string that has no escapes.
func (c *cursor) text() []byte {
	c.expect(`"`)
	text, rest, closed := bytes.Cut(c.rest, []byte(`"`))
	c.rest = rest
	c.require(closed && bytes.IndexByte(text, '\\') < 0)
	return text
}

func (c *cursor) base64() []byte {
	data, err := base64.StdEncoding.AppendDecode(nil, c.text())
	c.require(err == nil)
	return data
}
