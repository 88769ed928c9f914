package journal

import (
	"encoding/json"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"sweep/cmd/sweep/internal/model/tally"
)

// drawBlock returns a block's record, and whether it has the usual shape.
func drawBlock(t *rapid.T) (r *Record, usual bool) {
	shape := tally.Shape{Sides: rapid.IntRange(1, 8).Draw(t, "sides"), Ends: 6, Metrics: rapid.IntRange(1, 6).Draw(t, "metrics"), WonAt: rapid.Bool().Draw(t, "won at")}
	shape.Deals = rapid.Bool().Draw(t, "deals")
	counter := tally.NewCounter(shape)
	r = &Record{Header: Header{Kind: KindBlock, Key: "key", Code: "code"}, Prints: rapid.SliceOf(rapid.Byte()).Draw(t, "prints")}
	r.After = rapid.Int64Range(0, 1e12).Draw(t, "after")
	r.Last = r.After + rapid.Int64Range(1, 9).Draw(t, "games")
	for game := r.After + 1; game <= r.Last; game++ {
		metrics := rapid.SliceOfN(rapid.Int64Range(-tally.MaxValue, tally.MaxValue), shape.Metrics, shape.Metrics).Draw(t, "values")
		counter.Add(game, uint8(rapid.IntRange(0, 1<<shape.Sides-1).Draw(t, "winners")), rapid.IntRange(0, 5).Draw(t, "end"), metrics)
	}
	r.Tally = counter.Take()
	switch rapid.IntRange(0, 9).Draw(t, "oddity") {
	case 1:
		r.Retry = true
	case 2:
		r.Key = `a "key"`
	case 3:
		r.Tally.Teams[0] = 2
	case 4:
		r.Tally.Crashes = tally.Crashes{Games: 1, Numbers: []int64{r.Last}, Cause: "fell"}
	default:
		return r, true
	}
	return r, false
}

func TestQuickReadingAgreesWithEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written, usual := drawBlock(t)
		line, err := written.encode()
		if err != nil {
			t.Fatal(err)
		}
		want := &Record{}
		if err := json.Unmarshal(line, want); err != nil {
			t.Fatal(err)
		}
		if got, ok := quickRecord(line); ok != usual || ok && !reflect.DeepEqual(got, want) {
			t.Fatalf("%s gives %+v, %v", line, got, ok)
		}
		if got, ok := quickHeader(line); usual && !ok || ok && got != want.Header {
			t.Fatalf("%s gives the header %+v, %v", line, got, ok)
		}
		if got, err := decodeRecord(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s is decoded as %+v, %v", line, got, err)
		}
		if got, err := decodeHeader(line[:len(line)-1]); err != nil || got != want.Header {
			t.Fatalf("%s has the header %+v, %v", line, got, err)
		}
		if _, ok := quickRecord(line[:rapid.IntRange(0, len(line)-2).Draw(t, "cut")]); ok {
			t.Fatalf("a part of %s was accepted", line)
		}
	})
}
